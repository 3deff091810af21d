#include "core/edits/project/mesh_project.h"

#include "core/base/files/folders.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/project/project_reader.h"
#include "core/model/class_names.h"
#include "core/sensors/kinds.h"
#include "core/sensors/presets/presets.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string pathFrom(const fs::path& folder, const fs::path& path) {
    return canonicalPath(path).lexically_relative(canonicalPath(folder / "."));
}

std::string poseText(const Pose& pose) {
    return formatNumbers(xyzRpyOf(pose), 7);
}

std::string modelNameOf(const SurveyedMesh& mesh, UniqueFileNames& names) {
    std::string name = mesh.className;
    std::ranges::replace_if(
        name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; }, '_');
    return names.take(name.starts_with("__") ? "m" + name : name);
}

/// Numbers the classes in the order of their meshes. A class named like a BOP model gets that model's id.
std::map<std::string, int> labelsOfClasses(const MeshSurvey& survey) {
    std::map<std::string, int> labels;
    std::set<int> taken;
    for (const SurveyedMesh& mesh : survey.meshes)
        if (const auto id = bopIdIn(mesh.className))
            taken.insert(labels[mesh.className] = *id);
    int next = 1;
    for (const SurveyedMesh& mesh : survey.meshes) {
        while (taken.contains(next))
            ++next;
        taken.insert(labels.try_emplace(mesh.className, next).first->second);
    }
    return labels;
}

struct CameraSpec {
    int width = 640, height = 480;
    double horizontalFov = 1.047;
};

CameraSpec cameraSpecOf(const std::string& presetName) {
    if (presetName.empty())
        return {};
    const Preset preset = findPreset(presetName);
    for (const Preset::Imager& imager : preset.imagers)
        if (const Config config(*imager.kind, imager.settings);
            imager.isEnabled && config.has("camera/imager/aperture"))
            return {config.integer("camera/image/width"), config.integer("camera/image/height"),
                    config.number("camera/horizontal_fov")};
    throw Failure({preset.file.string()}, "value-invalid",
                  "the preset " + inQuotes(presetName) + " has no colour camera");
}

/// A mesh's model in the world. A distractor has no label.
struct MeshModel {
    const MeshSurvey* survey;
    const SurveyedMesh* mesh;
    std::string name, unit;
    std::optional<int> label;
};

/// Returns the world's SDF. The meshes are laid out in a grid, where the camera sees them all until a
/// recording scatters them.
std::string meshWorldOf(const std::vector<MeshModel>& all, const MeshProjectOptions& options,
                        const fs::path& folder) {
    const CameraSpec camera = cameraSpecOf(options.camera);
    std::vector<Vec3> sizes(all.size());
    std::ranges::transform(all, sizes.begin(),
                           [](const MeshModel& each) { return each.survey->sizeOf(*each.mesh, each.unit); });
    const double pitch =
        1.3 * std::ranges::max(sizes, {}, [](const Vec3& size) { return size.maxCoeff(); }).maxCoeff();
    const auto columns = static_cast<size_t>(std::ceil(std::sqrt(sizes.size())));
    const size_t rows = (sizes.size() + columns - 1) / columns;
    const double span = pitch * static_cast<double>(columns + 1);
    const auto number = [](double value) { return formatNumber(value, 3); };

    std::string models;

    for (size_t i = 0; i < sizes.size(); ++i) {
        const SurveyedMesh& mesh = *all[i].mesh;
        const double scale = sizes[i].maxCoeff() / mesh.bounds.sizes().maxCoeff();
        const Affine uprightFromFile = all[i].survey->uprightFromFile(mesh, all[i].unit, options.up);
        const std::string plugin =
            all[i].label ? fmt::format("\n      <plugin filename=\"gz-sim-label-system\" "
                                       "name=\"gz::sim::systems::Label\"><label>{}</label></plugin>",
                                       *all[i].label)
                         : "";
        const Pose upright(uprightFromFile.rotation());
        const Bounds bounds = transformed(uprightFromFile, mesh.bounds);
        const Vec3 shift = options.recentres ? Vec3(-bounds.center()) : Vec3::Zero();
        const size_t row = i / columns;
        const Vec3 middle(pitch * (static_cast<double>(rows - 1) / 2 - static_cast<double>(row)),
                          pitch * (static_cast<double>(columns - 1) / 2 - static_cast<double>(i % columns)),
                          bounds.sizes().z() / 2);
        const std::string geometry =
            fmt::format("<pose>{0}</pose>\n          <geometry><mesh><uri>{1}</uri><scale>{2} {2} "
                        "{2}</scale></mesh></geometry>",
                        poseText(Eigen::Translation3d(shift) * upright),
                        escapeXml(pathFrom(folder, mesh.file)), formatNumber(scale, 7));
        models +=
            fmt::format(R"(
    <model name="{0}">
      <static>true</static>
      <pose>{1}</pose>
      <link name="link">
        <visual name="visual">
          {2}
        </visual>
        <collision name="collision">
          {2}
        </collision>
      </link>{3}
    </model>
)",
                        all[i].name, poseText(poseAt(middle - bounds.center() - shift)), geometry, plugin);
    }
    return fmt::format(
        R"(<?xml version="1.0"?>
<sdf version="1.9">
  <world name="default">
    <plugin filename="gz-sim-physics-system" name="gz::sim::systems::Physics"/>
    <plugin filename="gz-sim-scene-broadcaster-system" name="gz::sim::systems::SceneBroadcaster"/>
    <plugin filename="gz-sim-sensors-system" name="gz::sim::systems::Sensors">
      <render_engine>ogre2</render_engine>
    </plugin>

    <scene>
      <ambient>0.9 0.9 0.95 1</ambient>
      <background>0.55 0.6 0.66 1</background>
    </scene>
    <light name="sun" type="directional">
      <cast_shadows>true</cast_shadows>
      <diffuse>1 0.97 0.92 1</diffuse>
      <direction>0.4 0.5 -0.75</direction>
    </light>

    <model name="ground">
      <static>true</static>
      <link name="link">
        <visual name="visual">
          <geometry><plane><normal>0 0 1</normal><size>{0} {0}</size></plane></geometry>
          <material><ambient>0.2 0.22 0.25 1</ambient><diffuse>0.2 0.22 0.25 1</diffuse></material>
        </visual>
      </link>
    </model>

    <model name="camera">
      <static>true</static>
      <pose>{1} 0 {2} 0 0.785 0</pose>
      <link name="link">
        <sensor name="camera" type="camera">
          <topic>camera/image</topic>
          <update_rate>30</update_rate>
          <camera>
            <horizontal_fov>{5}</horizontal_fov>
            <image><width>{6}</width><height>{7}</height></image>
            <clip><near>{3}</near><far>{0}</far></clip>
            <optical_frame_id>camera_optical_frame</optical_frame_id>
          </camera>
          <gz_frame_id>camera_optical_frame</gz_frame_id>
        </sensor>
      </link>
      <frame name="camera_optical_frame" attached_to="link">
        <pose>0 0 0 -1.57079633 0 -1.57079633</pose>
      </frame>
    </model>
{4}  </world>
</sdf>
)",
        number(std::max(span * 20, pitch * 200)), number(-span * 0.75), number(span * 0.75),
        number(std::ranges::min(sizes, {}, [](const Vec3& size) { return size.maxCoeff(); }).maxCoeff() / 4),
        models, formatNumber(camera.horizontalFov, 5), camera.width, camera.height);
}

/// Meshes with their own colours keep them. The others get random ones, so that a network does not learn to
/// rely on white.
std::vector<ConfigChange> colourChangesFor(const std::vector<MeshModel>& models) {
    std::vector<std::string> plain;
    for (const MeshModel& model : models)
        if (!model.mesh->hasMaterials)
            plain.push_back(model.name);
    if (plain.empty())
        return {};
    std::vector<ConfigChange> changes{{"randomise/colours/material", "mixed"}};
    if (std::ranges::any_of(models,
                            [](const MeshModel& model) { return model.mesh->hasMaterials || !model.label; }))
        changes.emplace_back("randomise/colours/models", yamlList(plain));
    if (std::ranges::none_of(models,
                             [](const MeshModel& model) { return model.mesh->hasMaterials && model.label; }))
        changes.emplace_back("randomise/gloss", "false"); // the material has its own
    return changes;
}

/// Refuses a distance from which no object could be labelled. Most often it is in the wrong unit.
void checkDistance(std::pair<double, double> distances, const std::vector<MeshModel>& models,
                   const CameraSpec& camera) {
    constexpr double fewestPixels = 4;
    std::vector<double> lengths;
    for (const MeshModel& model : models)
        if (model.label)
            lengths.push_back(model.survey->sizeOf(*model.mesh, model.unit).maxCoeff());
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    const double focalLength = camera.width / 2.0 / std::tan(camera.horizontalFov / 2);
    if (longest * focalLength / distances.first < fewestPixels)
        throw Failure({}, "value-invalid",
                      fmt::format("from {}, an object of {} is under {} pixels long; give the distance in "
                                  "metres, and check the meshes' unit",
                                  lengthText(distances.first), lengthText(longest), fewestPixels));
    if (distances.second < shortest / 2)
        throw Failure({}, "value-invalid",
                      fmt::format("at {}, the camera is inside an object of {}; give the distance in metres, "
                                  "and check the meshes' unit",
                                  lengthText(distances.second), lengthText(shortest)));
}

/// The usual number of distractors would hide most of a few objects, so it falls in proportion.
void thinDistractors(DatasetConfig& datasetConfig, const DatasetConfig& usual) {
    constexpr const char* objects = "randomise/scatter/count";
    const double share = datasetConfig.range(objects).second / usual.range(objects).second;
    for (const char* path : {"randomise/distractors/count", "randomise/distractors/floating"})
        if (const auto counts = usual.range(path);
            share < 1 && datasetConfig.has(path) && datasetConfig.range(path) == counts)
            datasetConfig.change(
                {path, fmt::format("[{:.0f}, {:.0f}]", counts.first * share, counts.second * share)});
}

DatasetConfig meshConfigOf(const std::vector<MeshModel>& models, const MeshProjectOptions& options,
                           const fs::path& folder) {
    std::vector<ConfigChange> changes =
        options.site.empty() ? std::vector<ConfigChange>() : changesForSite(options.site);
    if (!options.camera.empty())
        changes.emplace_back("randomise/lens/zoom", "[0.97, 1.03]");
    std::vector<std::string> distractors;
    for (const MeshModel& model : models)
        if (!model.label)
            distractors.push_back(model.name);
    if (!distractors.empty())
        changes.emplace_back("randomise/distractors/models", yamlList(distractors));
    std::ranges::move(colourChangesFor(models), std::back_inserter(changes));
    for (const auto& [name, photos] :
         {std::pair{"backdrops", options.backgrounds}, {"textures", options.textures}}) {
        if (photos.empty())
            continue;
        if (std::ranges::none_of(filesBelow(photos), isImageFile))
            throw Failure({photos.string()}, "resource-not-found",
                          isFolder(photos) ? "the folder holds no JPEG, PNG, BMP, TIFF or WebP image"
                                           : "there is no such folder");
        changes.emplace_back(fmt::format("randomise/{}/folder", name), yamlWord(pathFrom(folder, photos)));
    }
    if (!options.backgrounds.empty() && !options.textures.empty())
        changes.emplace_back("randomise/backdrops/share", "0.5");
    changes.insert(changes.end(), options.changes.begin(), options.changes.end());
    DatasetConfig datasetConfig = defaultDatasetConfig(options.scene);
    for (const ConfigChange& change : changes)
        datasetConfig.change(change);
    if (datasetConfig.has("randomise/scatter/count"))
        thinDistractors(datasetConfig, defaultDatasetConfig(options.scene));
    if (datasetConfig.has("randomise/viewpoint/distance")) {
        checkDistance(datasetConfig.range("randomise/viewpoint/distance"), models,
                      cameraSpecOf(options.camera));
        datasetConfig.change({"randomise/viewpoint/object_size", std::nullopt}); // the distance overrides it
    }
    for (const char* path : {"randomise/lights/folder", "randomise/textures/folder", "randomise/textures/pbr",
                             "randomise/backdrops/folder"})
        if (datasetConfig.has(path) && !isFolder(folder / datasetConfig.folder(path)))
            throw Failure({(folder / datasetConfig.folder(path)).string()}, "resource-not-found",
                          fmt::format("there is no such folder; {} is relative to the project", path));
    return datasetConfig;
}

std::string yamlOf(const DatasetConfig& datasetConfig) {
    std::string render;
    std::string text;
    for (const ConfigSection& section : configSections()) {
        std::string keys;
        for (const ConfigKey& key : section.keys)
            if (datasetConfig.has(section.pathOf(key)))
                keys += fmt::format("\n{}{}: {}", section.isOptional() ? "    " : "  ", key.name,
                                    datasetConfig.value(section.pathOf(key)).yaml);
        const bool isRender = section.path.starts_with("render/");
        if (!section.isOptional())
            text += "record:" + keys + "\nrandomise:\n";
        else if (datasetConfig.has(section.path) && (isRender || section.path.starts_with("randomise/")))
            (isRender ? render : text) += fmt::format("  {}:{}\n", fs::path(section.path).filename().string(),
                                                      keys.empty() ? " true" : keys);
    }
    return text + (render.empty() ? "" : "render:\n" + render);
}

} // namespace

fs::path meshProjectPath(const fs::path& meshes, const fs::path& out) {
    if (isProjectFile(out))
        return out;
    const fs::path own = canonicalPath(meshes);
    return out / (UniqueFileNames().take((own.has_filename() ? own : own.parent_path()).filename().string()) +
                  std::string(projectEnding));
}

Diagnostics writeMeshProject(const MeshSurvey& survey, const MeshProjectOptions& options,
                             const fs::path& project) {
    const fs::path folder = fs::absolute(project).parent_path();
    const std::string name = project.filename();
    const fs::path world = project.parent_path() / ((name.ends_with(projectEnding)
                                                         ? name.substr(0, name.size() - projectEnding.size())
                                                         : project.stem().string()) +
                                                    ".sdf");
    for (const fs::path& file : {project, world})
        if (std::error_code ignored; fs::exists(file, ignored))
            throw Failure({file.string()}, "file-exists",
                          "this file is there already, and is not replaced; choose another name or folder");
    const std::map<std::string, int> labels = labelsOfClasses(survey);
    std::map<int, std::string> classes;
    for (const auto& [className, label] : labels)
        classes[label] = className;
    UniqueFileNames names({"ground", "camera", "sun", "world", "objects"});
    Diagnostics problems;
    const MeshSurvey distractors =
        options.distractors.empty() ? MeshSurvey() : surveyMeshes(options.distractors, problems);
    if (!distractors.meshes.empty())
        problems.note({options.distractors.string()}, "distractor-sizes",
                      "the distractors are " + distractors.summary("auto"));
    std::vector<MeshModel> models;
    models.reserve(survey.meshes.size() + distractors.meshes.size());
    for (const SurveyedMesh& mesh : survey.meshes)
        models.push_back({&survey, &mesh, modelNameOf(mesh, names), options.unit, labels.at(mesh.className)});
    for (const SurveyedMesh& mesh : distractors.meshes)
        models.push_back({&distractors, &mesh, modelNameOf(mesh, names), "auto"});
    std::string listing;
    for (const auto& [label, className] : classes)
        listing += fmt::format("  {}: {}\n", label, yamlWord(className));
    const std::string text =
        fmt::format("version: {}\nmodel: {}\n{}classes:\n{}", projectVersion, yamlWord(world.filename()),
                    yamlOf(meshConfigOf(models, options, folder)), listing);
    const std::string worldText = meshWorldOf(models, options, folder);
    createFolder(folder);
    replaceFiles({{world, worldText}, {project, text}});
    return problems;
}

} // namespace rigsight
