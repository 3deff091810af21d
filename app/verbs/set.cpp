// `rigsight set`: changes the values of a device, sensor, light, object, plugin or project in place.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/api/named_parts.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/edits/sensors/plugin_edits.h"

namespace rigsight {

ExitStatus setVerb(const CommandLine& line) {
    EditArguments edit;
    std::vector<std::string> assignments;
    std::vector<std::string> removals;
    std::string calibration;
    std::string camera;
    std::string plugin;
    bool matchesLens = false;
    line.parse("rigsight set robot.sdf --sensor front camera/image/width=848 camera/horizontal_fov=87deg",
               edit.around(
                   {{"PATH=VALUE", "", &assignments,
                     "Values to set; numbers may carry a unit such as deg, mm or C. Those below record/ and "
                     "randomise/ go into the project. A --device takes STREAM=on, off or a mode such as "
                     "640x480@30, and a --model, "
                     "--link or --visual takes size, scale, colour, material, texture and the like"},
                    {"--unset", "PATH", &removals, "Remove a value, so that its default applies; repeatable"},
                    {"--calibration", "FILE", &calibration,
                     "Take a camera's size and lens from a ROS, OpenCV or Kalibr calibration, a lidar's "
                     "beams from Ouster's JSON or Velodyne's YAML, or an IMU's noise from Kalibr's YAML"},
                    {"--plugin", "NAME", &plugin, "Instead of a --sensor: a plugin, by its name or its type"},
                    {"--match-lens", "", &matchesLens,
                     "Make the camera info of a Gazebo Classic plugin describe the image"},
                    {"--camera", "NAME", &camera,
                     "Which camera: Kalibr's cam1, 2 for OpenCV's M2 and D2, or the name of a "
                     "multicamera's own"}},
                   {Entity::Kind::Sensor, Entity::Kind::Device, Entity::Kind::Light, Entity::Kind::Model,
                    Entity::Kind::Link, Entity::Kind::Visual}));

    std::vector<Assignment> changes;
    changes.reserve(removals.size() + assignments.size());
    for (const std::string& key : removals)
        changes.push_back({key, std::nullopt});
    for (const std::string& assignment : assignments) {
        auto [key, text] = splitAssignment(assignment, "PATH=VALUE");
        changes.push_back({std::move(key), std::move(text)});
    }
    if (changes.empty() && calibration.empty() && !matchesLens)
        throw UsageError{"set needs at least one PATH=VALUE, --unset PATH or --calibration FILE"};
    return edit.run([&](const Document& document, EditConsent consent) {
        if (!changes.empty() && isConfigPath(changes.front().key) && !edit.hasSubject()) {
            std::vector<ConfigChange> settings(changes.size());
            std::ranges::transform(changes, settings.begin(), [](const Assignment& change) {
                return ConfigChange{change.key, change.text};
            });
            return changeDatasetConfig(document, settings);
        }
        if (const World& world = document.world(); !plugin.empty())
            return editPlugin(document,
                              indexOfPlugin(world, *pluginNamed(world, plugin, edit.model().file()).element),
                              changes, consent);
        const Entity subject = edit.subjectIn(document);
        if (subject.kind == Entity::Kind::Device &&
            (!removals.empty() || !calibration.empty() || matchesLens))
            throw UsageError{
                "a --device takes only STREAM=VALUE; name one of its sensors with --sensor for the rest"};
        if (subject.kind != Entity::Kind::Sensor && (!calibration.empty() || matchesLens))
            throw UsageError{"--calibration and --match-lens go with --sensor"};
        const EditMaker assign = [&](const Document& now, EditConsent given) {
            return setValues(now, subject, changes, given);
        };
        const EditMaker calibrate = [&](const Document& now, EditConsent given) {
            return applyCalibrationFile(now, *now.world().findSensor(subject.id), calibration, camera, given);
        };
        std::vector<EditMaker> steps{assign};
        if (!calibration.empty())
            steps.insert(steps.begin(), calibrate);
        if (matchesLens)
            steps.emplace_back(
                [&](const Document& now, EditConsent given) { return matchLens(now, subject.id, given); });
        return steps.size() == 1 ? assign(document, consent) : chainEdits(document, steps, consent);
    });
}

} // namespace rigsight
