#include "tests/fuzz/parsers.h"

#include "core/analysis/fit/real_recording.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/datasets/readers/playback.h"
#include "core/datasets/readers/ros_images.h"
#include "core/datasets/readers/sources.h"
#include "core/datasets/recording/manifest.h"
#include "core/datasets/spool.h"
#include "core/document/journal.h"
#include "core/edits/scene/paste_edits.h"
#include "core/io/project/trajectory_file.h"
#include "core/io/sdf/ogre_script.h"
#include "core/io/world_reader.h"
#include "core/live/topics/commands.h"
#include "core/model/world.h"
#include "core/optics/calibration_files.h"
#include "core/perception/networks/onnx_graph.h"
#include "core/render/assets/image_decoding.h"
#include "core/render/assets/meshes/normalised_file.h"
#include "core/resources/fuel/archive.h"
#include "core/roads/road_reader.h"
#include "core/ros/messages/message_type.h"
#include "core/sensors/device_files.h"
#include "core/sensors/kinds.h"
#include "core/sensors/presets/presets.h"
#include "core/text/encoding.h"
#include "core/text/source_set.h"
#include "core/text/xml/element_path.h"
#include "core/text/yaml/yaml_edits.h"
#include "core/text/yaml/yaml_reader.h"
#include "tests/fuzz/properties.h"

#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using Path = const fs::path&;

void readAsWorld(Path file) {
    SourceSet sources;
    Diagnostics problems;
    readWorld(sources, file, {}, problems);
}

void playFirstFrames(const PlayedStream& stream) {
    for (size_t i = 0; i < std::min<size_t>(stream.size(), 3); ++i) {
        stream.timeOf(i);
        if (stream.kind == PlayedStream::Kind::Values) {
            stream.values(i);
        } else if (stream.kind == PlayedStream::Kind::Transforms) {
            stream.transforms(i);
        } else {
            stream.boxes(i);
            stream.facts(i);
            shownFrame(stream.frame(i), {});
        }
    }
}

void play(Path path) {
    Diagnostics problems;
    for (const auto& stream : openAllStreams(path, problems))
        playFirstFrames(*stream);
}

/// The file is named after a message type. It holds a definition, a zero byte and a message.
void decodeMessage(Path file) {
    const std::string bytes = readFile(file);
    const size_t end = std::min(bytes.find('\0'), bytes.size());
    const std::string name = file.stem().string();
    const MessageType type("sensor_msgs/" + name, bytes.substr(0, end),
                           file.extension() == ".ros1" ? Ros::Noetic : Ros::Jazzy);
    type.md5();
    const Json message = type.decode(std::string_view(bytes).substr(std::min(end + 1, bytes.size())));
    expectingFields({file.string()}, [&] {
        if (name == "Image")
            imageOfMessage(message);
        else
            pointsOfMessage(message);
    });
}

/// Sets and removes each of the first few entries of each collection.
void editEntries(const std::string& text, const Yaml& node, const YamlPath& path) {
    std::vector<std::pair<YamlPath::value_type, Yaml>> children;
    if (node.isMap())
        std::ranges::copy(node.entries(), std::back_inserter(children));
    else if (node.isList())
        for (const Yaml& item : node.items())
            children.emplace_back(children.size(), item);
    for (const auto& [step, child] :
         std::span(children).first(path.size() < 4 ? std::min<size_t>(children.size(), 2) : 0)) {
        YamlPath own = path;
        own.push_back(step);
        editYaml(text, own, YamlChange::Set, "7");
        editYaml(text, own, YamlChange::Remove);
        editEntries(text, child, own);
    }
}

/// The file holds what `rigsight set` takes: a path, `=` and a value. The path's length picks the parameter.
void readAssignment(Path file) {
    const std::string text = readFile(file);
    ElementPath::parse(std::string_view(text).substr(0, text.find('=')));
    const std::string_view value = std::string_view(text).substr(text.find('=') + 1);
    for (const Unit unit : {Unit::Metre, Unit::Radian, Unit::Kelvin})
        parseQuantity(value, unit);
    for (const SensorKind& kind : sensorKinds()) {
        const Param& param = kind.params[(text.size() - value.size()) % kind.params.size()];
        parseSetting(param, withoutUnits(param, value));
    }
}

/// Uses a recording's manifest as `--resume` and `merge` do, beside the intact one.
void readManifest(Path folder, Path file) {
    const Manifest read(file);
    const Manifest intact(folder / (file.filename() == "shard.json" ? "whole.json" : "shard.json"));
    read.settings();
    read.shard().value_or(Shard()).shareOf(read.totalFrames());
    for (const auto& [one, other] : {std::pair{&read, &intact}, {&intact, &read}}) {
        one->differenceFrom(*other);
        one->outdates(*other);
    }
    read.ofWholeDataset().write(folder / "written", 1, true);
}

/// A `.cdr` file is named after its message type. It is sent to the robot in `cart.urdf`.
void sendCommand(Path folder, Path file) {
    if (file.extension() != ".cdr")
        return;
    static const auto world = [&] {
        SourceSet sources;
        Diagnostics problems;
        return readWorld(sources, folder / "cart.urdf", {}, problems);
    }();
    Overrides overrides;
    Diagnostics problems;
    applyCommand(world, {"/command", replaceAll(file.stem().string(), "-", "/"), world.models[0].id},
                 readFile(file), overrides, problems);
    overrides.time = 1;
    place(world, overrides);
}

void unpack(Path folder, Path file) {
    fs::remove_all(folder / "unpacked");
    unpackZip(file, folder / "unpacked", {.maxUnpackedBytes = size_t{1} << 20U, .maxEntries = 20});
}

void readSpool(Path file) {
    for (SpoolReader spool(file); spool.next();)
        for (size_t i = 0; i < spool.receipt().parts.size(); ++i)
            spool.part(i);
}

void readImageHeader(Path file) {
    const std::string bytes = readFile(file);
    statedSizeOf(bytes);
    isStoredSideways(bytes);
}

void readDeviceFile(Path file) {
    if (file.stem() == "imu")
        readImuFigures(file);
    else
        readBeamTable(file);
}

} // namespace

const std::vector<FuzzedParser>& fuzzedParsers() {
    static const std::vector<FuzzedParser> parsers{
        {"splice", [](Path, Path file) { checkSplice(readFile(file)); }},
        {"expression", [](Path, Path file) { checkExpression(readFile(file)); }},
        {"yaml",
         [](Path, Path file) {
             const std::string text = decodeText(readFile(file), file).text;
             editEntries(text, Yaml::parseForeign(text, file.string()), {});
         }},
        {"setting", [](Path, Path file) { readAssignment(file); }},
        {"xacro", [](Path folder, Path) { readAsWorld(folder / "robot.urdf.xacro"); }},
        {"model", [](Path, Path file) { readAsWorld(file); }},
        {"project", [](Path folder, Path) { readAsWorld(folder / "cart.rigsight.yaml"); }},
        {"road",
         [](Path, Path file) {
             Diagnostics problems;
             readRoad(readFile(file), file.string(), problems);
         }},
        {"preset", [](Path, Path file) { findPreset(file.string()); }},
        {"trajectory",
         [](Path, Path file) {
             SourceSet sources;
             parseTrajectory(sources.file(sources.open(file)));
         }},
        {"ogre", [](Path, Path file) { ogreDefinitionsAt({file}); }},
        {"obj", [](Path folder, Path) { normalisedObj(folder / "wedge.obj"); }},
        {"stl", [](Path, Path file) { normalisedStl(file); }},
        {"ply", [](Path, Path file) { normalisedPly(file); }},
        {"collada", [](Path, Path file) { normalisedCollada(file); }},
        {"gltf", [](Path, Path file) { normalisedGltf(file); }},
        {"image", [](Path, Path file) { readImageHeader(file); }},
        {"onnx", [](Path, Path file) { plainGraphOf(readFile(file), 64); }},
        {"calibration", [](Path, Path file) { readIntrinsics(file); }},
        {"device", [](Path, Path file) { readDeviceFile(file); }},
        {"imu",
         [](Path, Path file) {
             Diagnostics problems;
             if (const auto log = readImuLog(file, problems))
                 playFirstFrames(*log);
         }},
        {"bag", [](Path, Path file) { play(file); }},
        {"message", [](Path, Path file) { decodeMessage(file); }},
        // Each subfolder is a dataset in one format.
        {"dataset", [](Path folder, Path file) { play(folder / *file.lexically_relative(folder).begin()); }},
        {"spool", [](Path, Path file) { readSpool(file); }},
        {"manifest", readManifest},
        {"command", sendCommand},
        {"paste", [](Path, Path file) { readPasted("clipboard", readFile(file), {}); }},

        {"zip", unpack},

        {"journal", [](Path, Path file) { readJournal(file); }}};
    return parsers;
}

} // namespace rigsight
