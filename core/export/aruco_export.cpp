#include "core/export/aruco_export.h"

#include "core/base/text.h"
#include "core/edits/project/project_edits.h"
#include "core/export/export_files.h"
#include "core/model/ros_names.h"
#include "core/perception/markers/markers.h"
#include "core/render/scene.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/format.h>

#include <utility>

namespace rigsight {
namespace {

/// The aruco_ros nodes to start: one `marker_publisher` if all markers have the same `size`, or else one
/// `single` node for each marker id in `ownSizes`. Sizes are in metres.
struct ArucoPlan {
    double size;
    std::map<int, double> ownSizes;
};

ArucoPlan arucoPlanOf(const MarkerSettings& settings, const std::vector<GroundTruthMarker>& truth) {
    std::map<int, double> sizes = settings.sizes;
    for (const GroundTruthMarker& marker : truth)
        if (!marker.dictionary.isChessboard())
            sizes.emplace(marker.id, settings.size.value_or(std::round(marker.size * 1e4) / 1e4));
    for (const int id : settings.ids)
        sizes.emplace(id, settings.size.value_or(0.05));
    std::erase_if(sizes, [&](const auto& entry) { return !settings.seeks(entry.first); });
    const double size = sizes.empty() ? settings.size.value_or(0.05) : sizes.begin()->second;
    const bool alike = settings.sizes.empty() &&
                       std::ranges::all_of(sizes, [&](const auto& entry) { return entry.second == size; });
    return {size, alike ? std::map<int, double>() : sizes};
}

bool needsRectifying(const Sensor& sensor) {
    for (int repeat = 0; repeat < sensor.repeats; ++repeat)
        if (const Config config(kindOf(sensor), sensor.settings, repeat);
            !lensOf(config)->keepsLinesStraight() || config.stated("camera/projection") ||
            config.stated("camera/rectification"))
            return true;
    return false;
}

/// Adds an image_proc rectifier to the launch file, and returns the topic of the rectified images. aruco_ros
/// ignores a distortion vector D unless it has four coefficients, and ROS's have five.
Topic addRectifier(const Target& target, const std::string& camera, Topic image, const Topic& info,
                   Element& launch) {
    const bool ros1 = target.generation == Generation::Ros1;
    Element& node = launch.add("node");
    if (ros1)
        node.set("pkg", "nodelet").set("type", "nodelet").set("args", "standalone image_proc/rectify");
    else
        node.set("pkg", "image_proc").set("exec", "rectify_node");
    node.set("name", "rectify_" + camera);
    const std::string space = image.name.substr(0, image.name.rfind('/') + 1);
    const std::string raw = std::exchange(image.name, replaceAll(image.name + "_rect", "_raw_rect", "_rect"));
    // image_transport looks for camera_info in the image's namespace. Humble does so before remapping the
    // image topic and other releases after, so both names are remapped.
    for (const auto& [from, to] : {std::pair<std::string, std::string>{ros1 ? "image_mono" : "image", raw},
                                   {"camera_info", info.name},
                                   {space + "camera_info", info.name},
                                   {"image_rect", image.name}})
        if (from != to)
            node.add("remap").set("from", from).set("to", to);
    return image;
}

void addArucoNodes(const ArucoPlan& plan, const MarkerSettings& settings, const Target& target,
                   const std::string& camera, const Topic& image, const Topic& info, Element& launch) {
    const bool ros1 = target.generation == Generation::Ros1;
    using Parameters = std::vector<std::pair<std::string, std::string>>;
    const auto addNode = [&](const std::string& program, const std::string& name, double size,
                             Parameters parameters) {
        Element node{.name = "node"};
        node.set("pkg", "aruco_ros").set(ros1 ? "type" : "exec", program).set("name", name);
        for (const auto& [from, to] : {std::pair{"/image", image.name}, {"/camera_info", info.name}})
            node.children.push_back(Element{.name = "remap"}.set("from", from).set("to", to));
        // ROS 2 rejects an integer for a double parameter, so the size always has a decimal point.
        parameters.insert(parameters.end(),
                          {{"marker_size", fmt::format("{:#.6g}", size)},
                           {"camera_frame", image.frame},
                           {"reference_frame", settings.reference.empty() ? image.frame : settings.reference},
                           {"image_is_rectified", "true"}});
        for (const auto& [key, value] : parameters)
            node.children.push_back(named("param", key).set("value", value));
        launch.children.push_back(std::move(node));
    };
    if (plan.ownSizes.empty())
        addNode("marker_publisher", "aruco_" + camera, plan.size, {{"use_camera_info", "true"}});
    for (const auto& [id, size] : plan.ownSizes)
        addNode("single", fmt::format("aruco_{}_{}", camera, id), size,
                {{"marker_id", std::to_string(id)},
                 {"marker_frame", settings.frameOf(markerDictionaries().front(), id)}});
}

} // namespace

std::vector<FileContent> arucoFilesOf(const Document& document, const Target& target,
                                      const std::vector<std::string>& sensors, Diagnostics& notes) {
    const World& world = document.world();
    const SourceLocation where{document.file().string()};
    const MarkerSettings settings(datasetConfigOf(document));
    const std::vector<GroundTruthMarker> truth =
        groundTruthMarkersIn(Scene(document.snapshot().world, place(world), *document.assets()));
    const ArucoPlan plan = arucoPlanOf(settings, truth);
    if (!settings.offsets.empty())
        notes.note(where, "aruco-unsupported",
                   "aruco_ros has no offsets, so its poses are those of the markers themselves");
    for (const Dictionary& dictionary : settings.dictionariesFor(truth, false))
        if (dictionary.name != "aruco_original" && !dictionary.name.starts_with("apriltag"))
            notes.warning(where, "aruco-unsupported", "aruco_ros does not read " + dictionary.name);

    std::vector<const Sensor*> chosen(sensors.size());
    std::ranges::transform(sensors, chosen.begin(),
                           [&](const std::string& name) { return &world.sensorNamed(name, where.file); });
    Element launch{.name = "launch"};
    std::vector<FileContent> files(1);
    UniqueFileNames names;
    for (const Sensor& sensor : world.sensors) {
        if (!kindOf(sensor).findParam("camera/imager/exposure") || !kindOf(sensor).givesImages ||
            (!chosen.empty() && std::ranges::count(chosen, &sensor) == 0))
            continue;
        const std::vector<Topic> topics =
            exportOf(document, {.target = &target, .sensors = {sensor.id}}).topics;
        for (const Topic& image : topics) {
            const auto info =
                std::ranges::find(topics, replaceAll(image.role, "image", "info"), &Topic::role);
            if (info == topics.end() || (image.role != "image" && !image.role.ends_with("/image")))
                continue;
            const std::string eye =
                image.role == "image" ? "" : "_" + image.role.substr(0, image.role.find('/'));
            const std::string camera = names.take(identifierFor(sensor.name + eye));
            addArucoNodes(plan, settings, target, camera,
                          needsRectifying(sensor) ? addRectifier(target, camera, image, *info, launch)
                                                  : image,
                          *info, launch);
            if (plan.ownSizes.empty())
                files.push_back(
                    {"aruco_broadcaster_" + camera + ".yaml",
                     fmt::format("markerList: [{}]\ncamera_frame: {}\naruco_frame: {}\n",
                                 fmt::join(settings.ids, ", "),
                                 yamlWord(settings.reference.empty() ? image.frame : settings.reference),
                                 yamlWord(settings.prefix))});
        }
    }
    if (launch.children.empty())
        throw Failure(where, "sensor-unknown", "no colour camera publishes an image and its camera info");
    files.front() = {target.generation == Generation::Ros1 ? "aruco.launch" : "aruco.launch.xml",
                     printXmlDocument(launch)};
    return files;
}

} // namespace rigsight
