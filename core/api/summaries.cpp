#include "core/api/summaries.h"

#include "core/analysis/requirements/coverage_result.h"
#include "core/edits/devices/streams.h"
#include "core/model/world.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

Json cameraOf(const Config& config) {
    if (!config.has("camera/image/width"))
        return {{"width", nullptr},
                {"height", nullptr},
                {"hfov", config.has("logical_camera/horizontal_fov")
                             ? Json(config.number("logical_camera/horizontal_fov"))
                             : Json()}};
    return {{"width", config.integer("camera/image/width")},
            {"height", config.integer("camera/image/height")},
            {"hfov", config.number("camera/horizontal_fov")}};
}

Json describe(const World& world, const Sensor& sensor) {
    const Config config(kindOf(sensor), sensor.settings);
    const bool onJoint = sensor.joint != none;
    const int model = onJoint ? world.joints[sensor.joint].model : world.links[sensor.link].model;
    Json json{{"name", sensor.name},
              {"type", sensor.type},
              {"link", onJoint ? Json() : Json(world.links[sensor.link].name)},
              {"model", model == none ? Json() : Json(world.models[model].id)}};
    if (onJoint)
        json["joint"] = world.joints[sensor.joint].name;
    json.update(cameraOf(config));
    json["update_rate"] = config.number("update_rate");
    if (config.has("lidar/scan/horizontal/samples"))
        json["samples"] = {config.integer("lidar/scan/horizontal/samples"),
                           config.integer("lidar/scan/vertical/samples")};
    if (config.has("lidar/scan/horizontal/samples"))
        json["beams"] = {std::lround(Sweep(config, "horizontal").count),
                         std::lround(Sweep(config, "vertical").count)};
    if (!onJoint && world.links[sensor.link].lumpedInto != none) {
        const Link& link = world.links[sensor.link];
        const Link& survivor = world.links[link.lumpedInto];
        json["lumped"] = {{"link", survivor.name},
                          {"pose", xyzRpyOf(survivor.modelFromLink.inverse() * link.modelFromLink *
                                            sensor.linkFromMount * config.pose("pose"))}};
    }
    for (int repeat = 0; repeat < sensor.repeats && config.has("camera/@name"); ++repeat) {
        json["cameras"].push_back({{"name", config.forRepeat(repeat).text("camera/@name")}});
        json["cameras"].back().update(cameraOf(config.forRepeat(repeat)));
    }
    return json;
}

} // namespace

Json jsonOf(const Diagnostic& problem) {
    return {{"code", problem.code},
            {"severity", nameOf(problem.severity)},
            {"file", problem.where.file},
            {"line", problem.where.line},
            {"message", problem.message}};
}

Json jsonOf(const Diagnostics& problems) {
    Json list = Json::array();
    for (const Diagnostic& problem : problems)
        list.push_back(jsonOf(problem));
    return list;
}

Json sensorsJsonOf(const World& world) {
    Json sensors = Json::array();
    for (const Sensor& sensor : world.sensors)
        if (!sensor.isPlugin())
            sensors.push_back(describe(world, sensor));
    return sensors;
}

Json devicesJsonOf(const World& world) {
    Json devices = Json::array();
    for (const Device& device : world.devices) {
        Json links = Json::array();
        for (const int link : device.links)
            links.push_back(world.links[link].name);
        Json streams = Json::array();
        for (const Stream& stream : streamsOf(world, device))
            streams.push_back({{"name", stream.name},
                               {"sensor", stream.sensor ? Json(stream.sensor->name) : Json()},
                               {"mode", stream.mode.empty() ? Json() : Json(stream.mode)}});
        devices.push_back({{"name", device.name},
                           {"preset", device.preset.empty() ? Json() : Json(device.preset)},
                           {"parent", world.links[world.joints[device.joint].parent].name},
                           {"links", links},
                           {"streams", streams}});
    }
    return devices;
}

Json jsonOf(const CoverageResult& result) {
    const std::string size = result.grid->isVolume ? "volume" : "area";
    Json json{{"name", result.requirement.name},  {"text", result.requirement.text()},
              {"covered", result.covered},        {"pass", result.passes()},
              {size, jsonNumber(result.size, 6)}, {"largest_gap", nullptr},
              {"gaps", result.gaps.size()},       {"missing_meshes", result.missingMeshes},
              {"places", result.counts.size()},   {"spacing", jsonNumber(result.grid->spacing, 6)},
              {"devices", Json::array()}};
    if (!result.gaps.empty())
        json["largest_gap"] = {
            {size, jsonNumber(result.gaps[0].size, 6)},
            {"centre", jsonNumbers({result.gaps[0].centre.data(), 3}, 4)},
            {"bearings",
             jsonNumbers(std::array{result.gaps[0].bearings.first, result.gaps[0].bearings.second}, 4)}};
    for (const CoverageResult::DeviceShare& device : result.devices)
        json["devices"].push_back({{"name", device.name},
                                   {"detects", jsonNumber(device.detects, 6)},
                                   {"needed_for", jsonNumber(device.neededFor, 6)}});
    return json;
}

} // namespace rigsight
