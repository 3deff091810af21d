// `rigsight new`: creates a dataset project, model, world, road or sensor plugin, or copies the samples.

#include "app/arguments/dataset_config_arguments.h"
#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "core/edits/scene/templates.h"
#include "core/roads/road_reader.h"

#include "core/api/plugin_project.h"
#include "core/api/samples.h"
#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "core/edits/project/mesh_project.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::vector<std::string> sceneNames() {
    std::vector<std::string> names(startingPoints().size());
    std::ranges::transform(startingPoints(), names.begin(), &StartingPoint::name);
    return names;
}

class NewVerb {
public:
    explicit NewVerb(const CommandLine& line) {
        line.parse(
            "rigsight new --meshes parts --backgrounds photos --unit mm",
            datasetConfig_.after(
                {{"--meshes", "DIR", &meshes_, "Each file is a class, or each folder of files"},
                 {"--sensor-plugin", "NAME", &plugin_,
                  "Instead of meshes: write a working plugin for a kind of sensor with that name"},
                 {"--empty",
                  "KIND",
                  &empty_,
                  "Instead of meshes: start a file, as the File menu does",
                  false,
                  {"model", "world", "road"}},
                 {"--target", "T", &target_, "For an empty world. Default: harmonic. One of", false,
                  targetNames()},
                 {"--samples", "", &samples_,
                  "Instead of meshes: copy the samples into ./samples or --out, keeping any that are there"},
                 {"--backgrounds", "DIR", &backgrounds_, "Photos to put behind the objects"},
                 {"--textures", "DIR", &textures_, "Photos to cover the ground with"},
                 {"--distractors", "DIR", &distractors_, "Meshes of other things, which get no labels"},
                 {"--scene", "S", &options_.scene, "The starting point. By default the first of", false,
                  sceneNames()},
                 {"--distance", "M[-M]", &distance_,
                  "From the camera to the objects, in metres. By default it follows their size"},
                 {"--camera", "PRESET", &options_.camera,
                  "The device whose resolution and field of view to use"},
                 {"--site", "DIR", &site_, "A few photos of the real place, to match the exposure to"},
                 {"--material", "M", &material_,
                  "For the plain meshes, or for all if none is plain. Default: mixed. One of", false,
                  findConfigKey("randomise/colours/material")->choices},
                 {"--out", "DIR|FILE", &out_,
                  "Where to write. By default here, and for meshes named after their folder"},
                 {"--unit", "U", &options_.unit, "Of the meshes; by default guessed from their size", false,
                  meshUnits()},
                 {"--up",
                  "AXIS",
                  &options_.up,
                  "Of the meshes; by default y for glTF and z for the others",
                  false,
                  {"auto", "y", "z"}},
                 {"--no-recentre", "", &keepsOrigins_,
                  "Keep each mesh's origin, instead of the middle of its box"},
                 {"--objects", "N[-M]", &objects_, "In each frame. The default depends on --scene"},
                 {"--pose", "P", &pose_, "How they lie", false,
                  findConfigKey("randomise/scatter/pose")->choices},
                 {"--balance", "B", &balance_, "What comes equally often", false,
                  findConfigKey("randomise/scatter/balance")->choices}}));
    }

    ExitStatus run() {
        if (std::ranges::count(std::array{!meshes_.empty(), !plugin_.empty(), !empty_.empty(), samples_},
                               true) != 1)
            throw UsageError{"new needs one of --meshes, --sensor-plugin, --empty and --samples"};
        if (samples_)
            return writeSamples();
        if (!empty_.empty())
            return writeEmpty();
        if (!plugin_.empty()) {
            const std::string folder = out_.empty() ? plugin_ : out_;
            const std::string commands = writeSensorPlugin(plugin_, folder);
            fmt::print("Wrote {}. Next:\n{}", folder, commands);
            return Done;
        }
        options_.changes = datasetConfig_.changes();
        const auto rangeOf = [](const std::string& text) {
            return text.find_first_of("-,") == std::string::npos ? text
                                                                 : "[" + replaceAll(text, "-", ",") + "]";
        };
        for (const auto& [name, value] : {std::pair{"scatter/count", rangeOf(objects_)},
                                          {"scatter/pose", pose_},
                                          {"scatter/balance", balance_},
                                          {"viewpoint/distance", rangeOf(distance_)},
                                          {"colours/material", material_}})
            if (!value.empty())
                options_.changes.emplace_back(fmt::format("randomise/{}", name), value);
        // A stated pose holds in every frame.
        if (!pose_.empty())
            options_.changes.insert(options_.changes.begin(),
                                    {{"randomise/scatter/piles", "0"}, {"randomise/scatter/airborne", "0"}});
        options_.site = site_;
        options_.distractors = distractors_;
        options_.recentres = !keepsOrigins_;
        options_.backgrounds = backgrounds_;
        options_.textures = textures_;
        const MeshSurvey survey = surveyAndReport();
        const fs::path project = meshProjectPath(meshes_, out_);
        report(writeMeshProject(survey, options_, project));
        fmt::print("Wrote {}: {}\n", project.string(), survey.summary(options_.unit));
        std::vector<std::string> classes;
        for (const SurveyedMesh& mesh : survey.meshes)
            if (std::ranges::count(classes, mesh.className) == 0)
                classes.push_back(mesh.className);
        fmt::print("The {} {}.\n", classes.size() == 1 ? "class is" : "classes are", listed(classes));
        if (options_.unit == "auto" && !survey.allStateUnits)
            fmt::print(
                "The unit was guessed to be {}; if those sizes are wrong, make it again with --unit.\n",
                survey.likelyUnit);
        fmt::print("Next: rigsight record {} --out dataset\n", shellQuoted(project));
        return Done;
    }

private:
    ExitStatus writeEmpty() const {
        const fs::path file = out_.empty() || isFolder(out_) || out_.ends_with('/')
                                  ? fs::path(out_) / templateFileName(empty_)
                                  : fs::path(out_);
        if (empty_ == "road" ? !isRoadFile(file) : file.extension() != ".sdf" && file.extension() != ".world")
            throw UsageError{
                "the name of a road ends in .road.yaml, and that of a model or a world in .sdf or .world"};
        if (isFile(file))
            throw Failure({file.string()}, "file-exists", "there is a file of that name already");
        createFolder(fs::absolute(file).parent_path());
        replaceFiles({{file, templateText(empty_, *findTarget(target_))}});
        fmt::print("Wrote {}\n", file.string());
        return Done;
    }

    ExitStatus writeSamples() const {
        const fs::path folder = out_.empty() ? "samples" : out_;
        fmt::print("Wrote {} into {}. The samples are:\n", counted(copySamples(folder), "file"),
                   folder.string());
        for (const Sample& sample : bundledSamples())
            fmt::print("  {:<{}}  {}\n", (folder / sample.file).string(), folder.string().size() + 28,
                       sample.summary);
        return Done;
    }

    MeshSurvey surveyAndReport() const {
        Diagnostics problems;
        try {
            MeshSurvey survey = surveyMeshes(meshes_, problems);
            report(problems);
            return survey;
        } catch (const Failure&) {
            report(problems);
            throw;
        }
    }

    DatasetConfigArguments datasetConfig_;
    MeshProjectOptions options_;
    std::string distractors_, distance_, site_, material_;
    std::string meshes_, plugin_, empty_, backgrounds_, textures_, out_, objects_, pose_, balance_;
    bool keepsOrigins_ = false;
    std::string target_ = "harmonic";
    bool samples_ = false;
};

} // namespace

ExitStatus newVerb(const CommandLine& line) {
    return NewVerb(line).run();
}

} // namespace rigsight
