#include "core/datasets/recording/manifest.h"

#include "core/base/files/digest.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/recording/plan.h"
#include "core/edits/project/project_edits.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"
#include "core/sensors/kinds.h"
#include "core/text/json.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr int manifestVersion = 1;

Json settingOf(const ConfigKey& key, const ConfigValue& value) {
    using enum ConfigKey::Type;
    Json byName;
    switch (key.type) {
    case Whole: return std::stoull(value.words[0]);
    case Number: return value.numbers[0];
    case Range:
    case WholeRange:
    case Numbers: return value.numbers;
    case Choice:
    case Name:
    case Folder: return value.words[0];
    case Names: return value.words;
    case NumberByName:
    case RangeByName: break;
    }
    const size_t each = value.numbers.size() / value.words.size();
    for (size_t i = 0; i < value.words.size(); ++i)
        byName[value.words[i]] =
            each == 1 ? Json(value.numbers[i]) : Json(std::span(value.numbers).subspan(i * each, each));
    return byName;
}

/// Returns all settings, including defaults, in the structure of a project file.
Json settingsOf(const DatasetConfig& datasetConfig) {
    Json settings;
    for (const ConfigSection& section : configSections())
        for (const ConfigKey& key : section.keys)
            if (const std::string path = section.pathOf(key);
                (datasetConfig.has(section.path) || !section.isOptional()) &&
                !datasetConfig.value(path).empty())
                settings[Json::json_pointer("/" + path)] = settingOf(key, datasetConfig.value(path));
    return settings;
}

Json valueAt(const Json& settings, const std::string& path) {
    const Json::json_pointer pointer("/" + path);
    return settings.contains(pointer) ? settings[pointer] : Json();
}

/// Whether an earlier manifest predates a key that is now at its default, which keeps the earlier behaviour.
bool hasGainedDefault(const Json& before, const Json& now, const ConfigSection& section,
                      const ConfigKey& key) {
    const std::string path = section.pathOf(key);
    const DatasetConfig defaults;
    return !key.initial.empty() && !valueAt(before, "settings/" + section.path).is_null() &&
           valueAt(before, "settings/" + path).is_null() &&
           valueAt(now, "settings/" + path) == settingOf(key, defaults.value(path));
}

std::string changeOf(const std::string& what, const Json& before, const Json& now) {
    const auto shown = [](const Json& value) { return value.is_null() ? "not set" : textOf(value); };
    return before == now ? "" : fmt::format("{} was {} and is now {}", what, shown(before), shown(now));
}

/// Returns the scale of the values in a camera's images, if a format stores its depth or temperature as
/// integers.
Json encodingJsonOf(const RecordedSensor& recorded, const std::vector<const DatasetFormat*>& formats) {
    const PixelEncoding& encoding = recorded.encoding;
    Json json = Json::object();
    if (recorded.forTraining && std::ranges::count(formats, "bop", &DatasetFormat::name) > 0)
        json["bop_depth_scale"] = encoding.depthScale(finestBopDepthScale);
    if (std::ranges::all_of(formats, [](const DatasetFormat* format) {
            return format->holds == DatasetFormat::Holds::Everything;
        }))
        return json;
    if (const Sensor& sensor = *recorded.sensor; sensor.kind == "depth_camera") {
        const bool inMetres =
            Config(kindOf(sensor), sensor.settings).text("camera/depth/encoding") == "32FC1";
        json["depth_scale"] = inMetres ? encoding.depthScale(finestCocoDepthScale) : 1;
        json["grey_range"] = {0, encoding.farthest};
    } else if (sensor.kind == "thermal_camera") {
        json["grey_range"] = encoding.temperatureRange;
    }
    return json;
}

std::vector<std::string> digestsOf(const std::vector<fs::path>& files) {
    std::vector<std::string> digests(files.size());
    parallelFor(files.size(), [&](size_t i) { digests[i] = Digest().addFile(files[i]).text(); });
    return digests;
}

std::vector<fs::path> assetFilesOf(const Document& document) {
    const World& world = document.world();
    std::set<fs::path> files;
    for (const Reference& reference : world.references)
        files.insert(reference.file);
    for (const Sensor& sensor : world.sensors)
        files.insert(libraryOfKind(sensor.kind));
    for (const Link& link : world.links)
        for (const Visual& visual :
             world.models[link.model].onStage ? std::span<const Visual>() : link.visuals)
            for (const std::string& texture : document.assets()->texturesOf(visual))
                files.insert(texture);
    std::set<fs::path> distinct;
    for (const fs::path& file : files)
        if (isFile(file) && document.sources().idOf(file) == noFile)
            distinct.insert(canonicalPath(file));
    return {distinct.begin(), distinct.end()};
}

/// Returns a list of `{file, sha256}` for the source texts as they are in memory, the meshes, the textures
/// and the folders of photos. Paths are relative to the opened file's folder. Throws Failure.
Json inputsOf(const RecordingPlan& plan) {
    const Document& document = plan.document();
    const fs::path home =
        canonicalPath(isFolder(document.file()) ? document.file() / "model" : document.file()).parent_path();
    std::map<std::string, Json> inputs;
    const auto add = [&](const fs::path& file, const std::string& digest) -> Json& {
        const std::string name = canonicalPath(file).lexically_relative(home);
        return inputs[name] = {{"file", name}, {"sha256", digest}};
    };
    for (FileId id = 0; id < document.sources().size(); ++id)
        if (const SourceFile& source = document.sources().file(id); !source.text().empty())
            add(source.path(), Digest().add(encodeText(source.text(), source.encoding())).text());
    const std::vector<fs::path> assets = assetFilesOf(document);
    for (size_t i = 0; const std::string& digest : digestsOf(assets))
        add(assets[i++], digest);
    if (const DatasetConfig& config = plan.datasetConfig();
        config.has("render/photo") && config.has("render/environment/file"))
        add(config.folder("render/environment/file"),
            digestsOf({config.folder("render/environment/file")}).at(0));
    if (plan.randomiser()) {
        for (const auto& [key, photos] : plan.randomiser()->imageFiles()) {
            Digest all;
            for (const std::string& digest : digestsOf(photos))
                all.add(digest + "\n");
            add(plan.datasetConfig().folder(key), all.text())["photos"] = photos.size();
        }
    }
    Json list = Json::array();
    for (auto& entry : inputs)
        list.push_back(std::move(entry.second));
    return list;
}

/// Returns a hash of the shapes and materials as loaded. This covers the files that a mesh loads itself,
/// which `inputsOf` does not list.
std::string sceneDigestOf(const RecordingPlan& plan) {
    Digest digest;
    std::set<const void*> seen;
    for (const Instance& instance : plan.setup().scene->instances()) {
        const Material& material = instance.material;
        for (const Colour& colour :
             {material.diffuse, material.specular, material.emissive, material.ambient})
            digest.addValues(colour.data(), 3);
        digest.addValues(&material.opacity, 1);
        if (!instance.part || !seen.insert(instance.part.get()).second)
            continue;
        const TriangleMesh& mesh = instance.part->mesh;
        digest.addValues(mesh.positions.data(), mesh.positions.size())
            .addValues(mesh.uvs.data(), mesh.uvs.size())
            .addValues(mesh.triangles.data(), mesh.triangles.size())
            .addValues(mesh.colours.data(), mesh.colours.size());
    }
    return digest.text();
}

/// Describes an input that has changed; empty if none has. Inputs are compared by content, so that a project
/// can be moved.
std::string changedInput(const Json& before, const Json& now) {
    const auto firstMissing = [](const Json& from, const Json& in) -> std::string {
        std::multiset<std::string> digests;
        for (const Json& input : in)
            digests.insert(input.value("sha256", ""));
        for (const Json& input : from)
            if (digests.extract(input.value("sha256", "")).empty())
                return input.value("file", "");
        return "";
    };
    if (const std::string file = firstMissing(now, before); !file.empty())
        return inQuotes(file) + " has changed, or is new";
    const std::string file = firstMissing(before, now);
    return file.empty() ? "" : inQuotes(file) + " is no longer used, or is not found";
}

} // namespace

Manifest::Manifest(const RecordingPlan& plan, std::optional<Shard> shard) {
    const DatasetSetup& setup = plan.setup();
    const fs::path source = plan.document().file().lexically_normal();
    Json json{{"version", manifestVersion},
              {"rigsight", programVersion()},
              {"source", (source.has_filename() ? source : source.parent_path()).filename().string()},
              {"formats", Json::array()},
              {"seed", plan.datasetConfig().whole("record/seed")},
              {"frames", 0},
              {"frames_requested", shard.value_or(Shard()).shareOf(plan.frames())},
              {"complete", false}};
    for (const DatasetFormat* format : plan.formats())
        json["formats"].push_back(format->name);
    for (const RecordedSensor& recorded : setup.sensors)
        json["sensors"].push_back({{"name", recorded.name},
                                   {"id", recorded.sensor->id},
                                   {"type", recorded.sensor->type},
                                   {"rate", recorded.rate}});
    json["classes"] = Json::object();
    for (const auto& [label, name] : setup.facts.classes)
        json["classes"][std::to_string(label)] = name;
    json["splits"] = setup.facts.splits;
    json["ros"] = setup.facts.ros == Ros::Humble ? "humble" : "jazzy";
    json["encodings"] = Json::object();
    for (const RecordedSensor& recorded : setup.sensors)
        if (const Json encoding = encodingJsonOf(recorded, plan.formats()); !encoding.empty())
            json["encodings"][recorded.name] = encoding;
    json["missing"] = Json::array();
    for (const Diagnostic& problem : plan.missing())
        json["missing"].push_back(
            {{"file", fs::path(problem.where.file).filename().string()},
             {"line", problem.where.line},
             {"code", problem.code},
             {"message",
              replaceAll(problem.message, fs::absolute(source).parent_path().string() + "/", "")}});
    json["settings"] = settingsOf(plan.datasetConfig());
    const ReadOptions options = optionsInForce(plan.document());
    json["options"] = {{"arguments", options.arguments},
                       {"macro", options.macro},
                       {"stage", plan.document().world().staged}};
    json["inputs"] = inputsOf(plan);
    json["scene_sha256"] = sceneDigestOf(plan);
    if (shard)
        json["shard"] = {{"index", shard->index}, {"count", shard->count}, {"frames_of_all", plan.frames()}};
    // round-tripped, to equal what is read back
    json_ = std::make_shared<const Json>(Json::parse(textOf(json)));
}

Manifest::Manifest(const fs::path& file)
    : json_(std::make_shared<const Json>(parseJson(readFile(file), file))) {
    const auto refuse = [&](const std::string& code, const std::string& reason) {
        throw Failure({file.string()}, code, reason);
    };
    try {
        if (json_->at("version") > manifestVersion)
            refuse("version-unknown", "this recording is from a later Rigsight; update Rigsight to use it");
        if (!json_->contains("settings") && json_->contains("rigsight"))
            refuse(
                "version-unknown",
                "this recording is from a Rigsight that could not resume or merge; record into a new folder");
        const Shard own = shard().value_or(Shard());
        if (std::ranges::count(formats(), nullptr) > 0 || own.index >= own.count ||
            !json_->at("inputs").is_array())
            refuse("dataset-damaged",
                   "the manifest has an unknown format, or invalid inputs or shard numbers");
        facts();
        isComplete();
        totalFrames();
        settings();
        for (const Json& input : json_->at("inputs"))
            for (const char* key : {"file", "sha256"})
                input.value(key, ""); // throws unless it is text
    } catch (const Failure&) {
        throw;
    } catch (const std::exception&) {
        refuse("dataset-damaged", "this file is not the manifest of a Rigsight recording");
    }
}

std::optional<Shard> Manifest::shard() const {
    if (!json_->contains("shard"))
        return std::nullopt;
    return Shard{json_->at("shard").at("index"), json_->at("shard").at("count")};
}

uint64_t Manifest::totalFrames() const {
    return shard() ? json_->at("shard").at("frames_of_all") : json_->at("frames_requested");
}

bool Manifest::isComplete() const {
    return json_->at("complete");
}

DatasetMetadata Manifest::facts() const {
    DatasetMetadata facts{.splits = json_->at("splits"),
                          .ros = json_->value("ros", "") == "humble" ? Ros::Humble : Ros::Jazzy};
    for (const auto& entry : json_->at("classes").items())
        facts.classes[static_cast<ClassId>(std::stoul(entry.key()))] = entry.value();
    std::erase_if(facts.splits,
                  [](const std::string& name) { return name != "train" && name != "val" && name != "test"; });
    return facts;
}

std::vector<const DatasetFormat*> Manifest::formats() const {
    std::vector<const DatasetFormat*> formats;
    for (const Json& name : json_->at("formats"))
        formats.push_back(findDatasetFormat(name));
    return formats;
}

std::vector<ConfigChange> Manifest::settings() const {
    std::vector<ConfigChange> changes;
    for (const ConfigSection& section : configSections()) {
        if (section.isOptional())
            changes.emplace_back(section.path, "false");
        for (const ConfigKey& key : section.keys)
            if (const Json value = valueAt(json_->at("settings"), section.pathOf(key));
                !value.is_null() || !section.isOptional())
                changes.emplace_back(section.pathOf(key),
                                     value.is_null() ? std::nullopt : std::optional(textOf(value)));
    }
    return changes;
}

std::string Manifest::differenceFrom(const Manifest& earlier) const {
    const Json& before = *earlier.json_;
    const auto changeAt = [&](const std::string& what, const std::string& path) {
        return changeOf(what, valueAt(before, path), valueAt(*json_, path));
    };
    std::vector<std::string> changes{changeAt("Rigsight's version", "rigsight")};
    for (const ConfigSection& section : configSections())
        for (const ConfigKey& key : section.keys)
            // `record/missing` affects no frame. For a manifest that predates `record/ros`, `outdates`
            // decides instead.
            if (section.pathOf(key) != "record/missing" && !hasGainedDefault(before, *json_, section, key) &&
                (section.pathOf(key) != "record/ros" || before.contains("ros")))
                changes.push_back(changeAt(section.pathOf(key), "settings/" + section.pathOf(key)));
    changes.insert(changes.end(),
                   {changedInput(before["inputs"], json_->at("inputs")),
                    changeAt("the list of arguments", "options/arguments"),
                    changeAt("the macro", "options/macro"), changeAt("the use of the stage", "options/stage"),
                    valueAt(before, "scene_sha256") == valueAt(*json_, "scene_sha256") || outdates(earlier)
                        ? ""
                        : "a mesh or one of its materials has changed"});
    std::erase(changes, "");
    return changes.empty() ? "" : changes.front();
}

bool Manifest::outdates(const Manifest& earlier) const {
    const auto isBag = [](const DatasetFormat* format) { return format->needs.transforms; };
    if (json_->contains("ros") && !earlier.json_->contains("ros") && std::ranges::any_of(formats(), isBag))
        return true;
    if (earlier.json_->contains("encodings") || !json_->contains("encodings"))
        return false;
    const bool hasSplits = !json_->at("splits").empty();
    const auto isRewritten = [&](const DatasetFormat* format) {
        return format->needsPinholes || (format->needsValidation && !hasSplits);
    };
    return !json_->at("encodings").empty() || std::ranges::any_of(formats(), isRewritten) ||
           (hasSplits && !json_->at("settings").contains("randomise")) ||
           valueAt(*earlier.json_, "scene_sha256") != valueAt(*json_, "scene_sha256");
}

Manifest Manifest::ofWholeDataset() const {
    Json json = *json_;
    json["frames_requested"] = totalFrames();
    json.erase("shard");
    Manifest whole;
    whole.json_ = std::make_shared<const Json>(std::move(json));
    return whole;
}

void Manifest::write(const fs::path& file, uint64_t framesDone, bool complete) const {
    Json json = *json_;
    json["frames"] = framesDone;
    json["complete"] = complete;
    writeFile(file, textOf(json, 2) + "\n");
}

} // namespace rigsight
