// `rigsight set`: changes the values of a sensor, light, plugin or project in place.

#include "app/arguments/edit_arguments.h"
#include "app/verbs.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/light_edits.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/edits/sensors/plugin_edits.h"
#include "core/optics/calibration_files.h"

namespace rigsight {
namespace {

class SetVerb final : public Verb {
    Usage usage() override {
        return {
            "set", "Change a sensor's or a light's values in place, leaving the rest of the file as it is",
            "rigsight set robot.sdf --sensor front camera/image/width=848 camera/horizontal_fov=87deg",
            edit_.around(
                {{"PATH=VALUE", "", &assignments_,
                  "Values to set; numbers may carry a unit such as deg, mm or C. Those below record/ and "
                  "randomise/ go into the project"},
                 {"--unset", "PATH", &removals_, "Remove a value, so that its default applies; repeatable"},
                 {"--calibration", "FILE", &calibration_,
                  "Take the size and lens from a ROS, OpenCV or Kalibr calibration"},
                 {"--plugin", "NAME", &plugin_, "Instead of a --sensor: a plugin, by its name or its type"},
                 {"--match-lens", "", &matchLens_,
                  "Make the camera info of a Gazebo Classic plugin describe the image"},
                 {"--camera", "NAME", &camera_,
                  "Which camera: Kalibr's cam1, 2 for OpenCV's M2 and D2, or the name of a "
                  "multicamera's own"}},
                {Entity::Kind::Sensor, Entity::Kind::Light})};
    }

    ExitStatus run() override {
        std::vector<Assignment> changes;
        changes.reserve(removals_.size() + assignments_.size());
        for (const std::string& key : removals_)
            changes.push_back({key, std::nullopt});
        for (const std::string& assignment : assignments_) {
            auto [key, text] = splitAssignment(assignment, "PATH=VALUE");
            changes.push_back({std::move(key), std::move(text)});
        }
        if (changes.empty() && calibration_.empty() && !matchLens_)
            throw UsageError{"set needs at least one PATH=VALUE, --unset PATH or --calibration FILE"};
        return edit_.run([&](const Document& document, EditConsent consent) {
            if (!changes.empty() && isConfigPath(changes.front().key) && !edit_.hasSubject()) {
                std::vector<ConfigChange> settings(changes.size());
                std::ranges::transform(changes, settings.begin(), [](const Assignment& change) {
                    return ConfigChange{change.key, change.text};
                });
                return changeDatasetConfig(document, settings);
            }
            if (const World& world = document.world(); !plugin_.empty())
                return editPlugin(
                    document,
                    indexOfPlugin(world, *pluginNamed(world, plugin_, edit_.model().file()).element), changes,
                    consent);
            const Entity subject = edit_.subjectIn(document);
            if (subject.kind == Entity::Kind::Light)
                return editLight(document, subject, changes, consent);
            const EditMaker assign = [&](const Document& now, EditConsent given) {
                return editSensor(now, subject.id, changes, given);
            };
            const EditMaker calibrate = [&](const Document& now, EditConsent given) {
                return applyCalibrationFile(now, *now.world().findSensor(subject.id), calibration_, camera_,
                                            given);
            };
            std::vector<EditMaker> steps{assign};
            if (!calibration_.empty())
                steps.insert(steps.begin(), calibrate);
            if (matchLens_)
                steps.emplace_back([&](const Document& now, EditConsent given) {
                    return matchLens(now, subject.id, given);
                });
            return steps.size() == 1 ? assign(document, consent) : chainEdits(document, steps, consent);
        });
    }

    EditArguments edit_;
    std::vector<std::string> assignments_;
    std::vector<std::string> removals_;
    std::string calibration_;
    std::string camera_;
    std::string plugin_;
    bool matchLens_ = false;
};

} // namespace

std::unique_ptr<Verb> setVerb() {
    return std::make_unique<SetVerb>();
}

} // namespace rigsight
