#include "core/export/export_files.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/migration/fixes.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/export/whole/whole_writer.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/sdf_document.h"
#include "core/gazebo/world_systems.h"
#include "core/io/geometry_writer.h"
#include "core/io/project/project_reader.h"
#include "core/porting/sensor_writer.h"
#include "core/render/assets/assets.h"
#include "core/ros/launch_files.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/gazebo_imitation.h"
#include "core/sensors/hector/hector_thermal.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_printer.h"

namespace rigsight {
namespace {

/// Returns an example SDF model whose visual has the elements that the label and thermal cameras among
/// `sensors` need to see it. Returns an empty string if none are needed.
std::string objectExample(const std::vector<const Sensor*>& sensors, const Target& target) {
    const auto has = [&](std::string_view kind) {
        return std::ranges::count(sensors, kind, &Sensor::kind) > 0;
    };
    Element visual = named("visual", "visual");
    putValue(visual, pathOf("geometry/box/size"), "1 1 1");
    visual.add(xmlComment(
        "Copy what follows into each visual; in URDF, into a <visual> in the link's <gazebo> block."));
    if (target.dialect == Dialect::Gz && (has("segmentation_camera") || has("boundingbox_camera")))
        visual.add(gzSystemElement("Label", target.release)).add("label", "1");
    if (target.dialect == Dialect::Gz && has("thermal_camera"))
        visual.add(gzSystemElement("Thermal", target.release))
            .add("temperature", formatNumber(bodyTemperature));
    if (target.generation == Generation::Ros1 && has("thermal_camera"))
        visual.add(sdfMaterialElement(hectorHotMaterial()));
    if (visual.children.back().isComment())
        return "";
    Element root = sdfRoot(target);
    root.add(named("model", "object")).add(named("link", "link")).add(visual);
    return printXmlDocument(root);
}

/// Fixes the stereo baselines in an exported model. Gazebo Sim derives a baseline from the other cameras on a
/// link, so this can be done only once the model is complete.
void fixStereoBaselines(FileContent& model, const Target& target, Diagnostics& notes) {
    const fs::path file = "/" / model.path;
    SourceSet sources;
    sources.add(file, model.bytes);
    Document exported(file, {}, nullptr, std::move(sources));
    if (std::ranges::count(exported.world().sensors, "camera", &Sensor::kind) < 2)
        return;
    Diagnostics report;
    exported.apply(fixAll(
        exported, target, [](const Problem& problem) { return problem.code == "stereo-baseline"; },
        {.shared = true}, report));
    model.bytes = exported.sources().file(exported.mainFile()).text();
    for (const Diagnostic& note : report)
        notes.add({note.severity, "export-caveat", {model.path.string()}, note.message});
}

/// Returns the document without its meshes and stage. A robot in a world keeps the pose at which it stands,
/// or, since URDF has no worlds, leaves the world behind.
Document subjectOfWholeExport(const Document& document, const ExportRequest& request) {
    const int robot = document.world().standaloneModel();
    if (robot == none || !document.world().declared)
        return document.textOnly();
    ReadOptions options = optionsInForce(document);
    if (request.format != SnippetFormat::Sdf) {
        options.surroundings = ReadOptions::Surroundings::Nothing;
        options.overlay.clear();
        SourceSet sources = document.sources();
        if (isProjectFile(document.entryFile())) // it may name parts of the world
            sources.replaceText(sources.idOf(document.entryFile()), "");
        return {sources.file(document.mainFile()).path(), options, nullptr, sources};
    }
    const Document loaded = document.assets() ? document
                                              : Document(document.file(), document.options(),
                                                         std::make_shared<Assets>(), document.sources());
    Document placed = document.textOnly();
    if (const auto& placements = loaded.world().motion.placements; placements.contains(robot))
        placed.apply(placeStandaloneModel(placed, placements.at(robot)));
    return placed;
}

class Exporter {
public:
    Exporter(const Document& document, const ExportRequest& request)
        : document_(document), world_(document.world()), request_(request), target_(*request.target) {}

    Export run() {
        choose();
        if (request_.otherFormat)
            return inOtherFormat(*request_.otherFormat);
        if (request_.whole)
            addWhole();
        else
            addSnippets();
        const TfPlan tf = export_.topics.empty() ? TfPlan() : planTf();
        if (target_.dialect == Dialect::Gz && !export_.topics.empty()) {
            export_.files.push_back({"bridge.yaml", bridgeYaml(export_.topics, target_)});
            if (!request_.whole || !world_.declared)
                export_.files.push_back({"world_systems.sdf",
                                         worldSystemsDocument(target_, systems_, sharedGpsOriginOf(world_))});
            export_.files.push_back({"bridge.launch.py", launchFile("bridge.yaml", export_.topics, tf)});
        } else if (!tf.root.empty()) {
            export_.files.push_back(target_.generation == Generation::Ros1
                                        ? FileContent{"tf.launch", ros1LaunchFile(tf)}
                                        : FileContent{"tf.launch.py", launchFile("", {}, tf)});
        }
        if (!tf.description.empty())
            export_.files.push_back({robotDescriptionFile, tf.description});
        if (const std::string example = objectExample(sensors_, target_);
            !example.empty() && (!request_.whole || !world_.declared))
            export_.files.push_back({"object_example.sdf", example});
        addCalibrations();
        if (!export_.topics.empty())
            export_.files.push_back(
                {"sensors.rviz", rvizConfig(export_.topics, tf.root.empty() ? "world" : tf.root, target_)});
        return std::move(export_);
    }

private:
    void choose() {
        const std::string file = document_.file();
        const bool all = request_.sensors.empty() && request_.plugins.empty();
        std::vector<const Sensor*> wanted;
        wanted.reserve(request_.sensors.size());
        for (const std::string& name : request_.sensors)
            wanted.push_back(&world_.sensorNamed(name, file));
        std::set<const Element*> plugins;
        for (const std::string& name : request_.plugins) {
            const PluginSite site = pluginNamed(world_, name, file);
            plugins.insert(site.element);
            if (site.host == PluginHost::Sensor)
                wanted.push_back(world_.findSensor(site.owner.id));
        }
        for (const Sensor& sensor : world_.sensors) {
            if (!all && std::ranges::count(wanted, &sensor) == 0)
                continue;
            if (sensor.isPlugin())
                plugins.insert(sensor.element.get());
            else if (const std::string why = whyNotWritable(sensor);
                     all && !why.empty() && (!request_.otherFormat || sensor.link == none))
                export_.notes.warning(sensor.where, "export-unsupported", why);
            else
                sensors_.push_back(&sensor);
        }
        for (const PluginSite& site : pluginSitesOf(world_))
            if (const bool ofRobot = site.type || (!world_.declared && site.host != PluginHost::Link);
                site.host != PluginHost::Sensor && site.model != none &&
                (all ? ofRobot : plugins.contains(site.element)))
                plugins_[site.model].push_back(site);
        if (sensors_.empty() && plugins_.empty() && !request_.whole)
            throw Failure({file}, "sensor-unknown", "the file has no sensor or plugin that can be exported");
    }

    Export inOtherFormat(const ModelFormat::SensorExport& format) {
        std::erase_if(sensors_, [](const Sensor* sensor) { return sensor->link == none; });
        const fs::path file = document_.sources().file(document_.mainFile()).path();
        export_.text = printXmlDocument(
            format.write(world_, sensors_, world_.fromUrdf ? file.filename().string() : "", export_.notes));
        export_.files = {{format.fileName, export_.text}};
        return std::move(export_);
    }

    void addWhole() {
        const ReadOptions& options = document_.options();
        Whole whole =
            writeWhole(world_, document_.sources(),
                       ResourceFinder(options.searchPaths, options.folders, options.rememberedFolders),
                       target_, request_.format != SnippetFormat::Sdf, export_.notes);
        if (target_.dialect == Dialect::Gz)
            fixStereoBaselines(whole.files.front(), target_, export_.notes);
        export_.text = whole.files.front().bytes;
        export_.files = std::move(whole.files);
        export_.topics = std::move(whole.topics);
        frames_ = std::move(whole.frames);
        systems_ = std::move(whole.systems);
    }

    void addSnippets() {
        const std::string ending =
            std::array{".sdf", ".urdf", ".xacro"}.at(static_cast<size_t>(request_.format));
        const auto add = [&](const std::string& name, const auto& make) {
            const std::string stem = stems_.take(name);
            const Snippet snippet = make(stem + ending);
            export_.files.push_back({stem + ending, snippet.document});
            if (!snippet.example.empty())
                export_.files.push_back({stems_.take(stem + "_example") + ".urdf.xacro", snippet.example});
            export_.text += snippet.fragment;
            export_.notes.add(snippet.notes);
            std::ranges::copy(snippet.topics, std::back_inserter(export_.topics));
            std::ranges::copy(snippet.frames, std::back_inserter(frames_));
            std::ranges::copy(snippet.systems, std::back_inserter(systems_));
        };
        const TopicPublishers publishers = topicPublishersOf(world_, target_);
        for (const Sensor* sensor : sensors_)
            add(world_.shortName(*sensor), [&](const std::string& file) {
                return makeSnippet(world_, *sensor, target_, request_.format, file, publishers);
            });
        for (const auto& entry : plugins_)
            add(world_.models[entry.first].name + "_plugins", [&](const std::string& file) {
                return makeSnippet(world_, document_.sources(), entry.second, target_, request_.format, file);
            });
    }

    void addCalibrations() {
        for (const Sensor* sensor : sensors_) {
            try {
                for (const FileContent& file : hasLens(kindOf(*sensor))
                                                   ? calibrationFilesOf(world_, *sensor, "ros")
                                                   : std::vector<FileContent>())
                    export_.files.push_back({stems_.take(file.path.stem().string()) + ".yaml", file.bytes});
            } catch (const Failure& failure) {
                export_.notes.note(sensor->where, "export-dropped",
                                   "there is no calibration file: " + failure.diagnostic().message);
            }
        }
    }

    /// Plans TF for the models that carry the exported sensors, plugins and frames.
    TfPlan planTf() const {
        std::set<int> models;
        for (const Link& link : world_.links)
            if (plugins_.contains(link.model))
                models.insert(world_.outermost(link.model));
        for (const Sensor* sensor : sensors_)
            models.insert(world_.outermost(world_.links[sensor->link].model));
        for (const StaticFrame& frame : frames_)
            models.insert(world_.outermost(world_.links[frame.link].model));
        return models.empty() ? TfPlan()
                              : tfPlanOf(world_, models, frames_, export_.topics, target_,
                                         request_.format != SnippetFormat::Sdf);
    }

    const Document& document_;
    const World& world_;
    const ExportRequest& request_;
    const Target& target_;
    std::vector<const Sensor*> sensors_;
    std::map<int, std::vector<PluginSite>> plugins_; ///< The plugins to export, by model index.
    UniqueFileNames stems_{{"world_systems", "object_example", "bridge"}};
    std::vector<StaticFrame> frames_;
    std::vector<std::string> systems_;
    Export export_;
};

} // namespace

std::vector<std::string> exportFormatLabels() {
    std::vector<std::string> labels{"SDF", "URDF", "xacro"};
    for (const ModelFormat& format : modelFormats())
        if (format.sensorExport)
            labels.emplace_back(format.sensorExport->label);
    return labels;
}

void ExportRequest::setFormat(std::string_view label) {
    const std::string name = toLower(label);
    format = name == "urdf" ? SnippetFormat::Urdf : SnippetFormat::Sdf;
    if (name == "xacro")
        format = SnippetFormat::Xacro;
    for (const ModelFormat& each : modelFormats())
        if (each.sensorExport && toLower(each.sensorExport->label) == name)
            otherFormat = &*each.sensorExport;
}

Export exportOf(const Document& document, const ExportRequest& request) {
    if (!request.whole)
        return Exporter(document, request).run();
    Document kept = subjectOfWholeExport(document, request);
    Diagnostics ignored;
    // A joint with a sensor must survive fixed-joint lumping.
    kept.apply(fixAll(
        kept, *request.target, [](const Problem& problem) { return problem.code == "joint-merged"; }, {},
        ignored));
    return Exporter(kept, request).run();
}

std::vector<Calibration> exportedCameraInfos(const World& world, const Sensor& sensor, const Target& target) {
    std::vector<Calibration> infos;
    if (!hasLens(kindOf(sensor)))
        return infos;
    SourceSet sources;
    sources.add("/snippet.sdf", makeSnippet(world, sensor, target, SnippetFormat::Sdf).document);
    Diagnostics ignored;
    const World exported = readWorld(sources, "/snippet.sdf", {}, ignored);
    const Placement placement = place(exported);
    for (const Sensor& camera : exported.sensors)
        for (int repeat = 0; repeat < camera.repeats; ++repeat)
            infos.push_back(imitatedCameraInfo(exported, placement, camera,
                                               {kindOf(camera), camera.settings, repeat}, target));
    return infos;
}

} // namespace rigsight
