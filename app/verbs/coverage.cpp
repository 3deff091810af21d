// `rigsight coverage`: reports each sensor's self-occlusion, blind areas and resolution on a target.

#include "app/arguments/model_arguments.h"
#include "app/arguments/pattern_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/render_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/analysis/coverage/coverage_report.h"
#include "core/base/files/input_guard.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Json linksJsonOf(const std::vector<std::pair<std::string, double>>& byLink) {
    Json list = Json::array();
    for (const auto& [link, share] : byLink)
        list.push_back({{"link", link}, {"share", jsonNumber(share, 6)}});
    return list;
}

Json sensorJsonOf(const SensorCoverage& sensor) {
    Json json{{"name", sensor.name},
              {"blocked", jsonNumber(sensor.blocked, 6)},
              {"blocked_by", linksJsonOf(sensor.byLink)},
              {"worst_blocked", jsonNumber(sensor.worstBlocked, 6)},
              {"worst_blocked_by", linksJsonOf(sensor.worstByLink)},
              {"worst_joints", Json::object()},
              {"area", jsonNumber(sensor.area, 6)},
              {"on_target", Json::array()},
              {"marker_range", numberOrNull(sensor.markerRange)}};
    for (const SensorCoverage::JointPosition& joint : sensor.worstJoints)
        json["worst_joints"][joint.name] = jsonNumber(joint.position, 6);
    for (const auto& [distance, samples] : sensor.onTarget)
        json["on_target"].push_back({{"distance", jsonNumber(distance)},
                                     {"across", jsonNumber(samples.x(), 3)},
                                     {"down", jsonNumber(samples.y(), 3)}});
    return json;
}

Json coverageJsonOf(const Coverage& coverage, Json json) {
    for (const SensorCoverage& sensor : coverage.sensors)
        json["sensors"].push_back(sensorJsonOf(sensor));
    const VisibilityMap& map = coverage.map;
    json["map"] = {{"centre", jsonNumbers({map.centre.data(), 2})},
                   {"radius", jsonNumber(map.radius)},
                   {"height", jsonNumber(map.height)},
                   {"seen_area", jsonNumber(map.seenArea, 6)},
                   {"overlap_area", jsonNumber(map.overlapArea, 6)},
                   {"blind_area", jsonNumber(map.blindArea, 6)},
                   {"blind_sectors", Json::array()}};
    for (const auto& [from, to] : map.blindSectors)
        json["map"]["blind_sectors"].push_back(jsonNumbers(std::array{from, to}, 4));
    return json;
}

} // namespace

ExitStatus coverageVerb(const CommandLine& line) {
    ModelArguments model;
    RenderArguments render;
    PatternArguments pattern;
    CoverageRequest request;
    std::string height;
    std::string radius;
    std::string target;
    std::string distance;
    std::string time = "0";
    std::string sweep;
    std::string reportFile;
    std::string mapFile;
    bool asJson = false;
    std::vector<Option> options = pattern.after(
        {{"--height", "METRES", &height, "Of the map. By default a planar lidar's own, or 0.1"},
         {"--radius", "METRES", &radius,
          "Half the map's side. By default as far as the sensors see, up to 10"},
         {"--target", "WxH", &target, "The size of what pixels are counted on. Default: 0.5x1.7, a person"},
         {"--distance", "METRES", &distance, "Of the target, in a sweep or a comparison. Default: 5"},
         {"--time", "SECONDS", &time, "The instant, along a project's motion. Default: 0"},
         {"--sweep", "KEY=VALUES", &sweep,
          "Vary one sensor's setting or its x, y, z, roll, pitch or yaw, as in pitch=0:30deg:4 or "
          "z=0.2,0.5"},
         {"--compare", "PRESET", &request.candidates, "Try this device in one sensor's place; repeatable"},
         {"--out", "HTML", &reportFile, "Write it all as one page"},
         {"--map", "PNG", &mapFile, "Write the map"},
         {"--json", "", &asJson, "Print JSON"}},
        request.marker);
    std::erase_if(options, [](const Option& option) { return option.name == "--squares"; });
    line.parse("rigsight coverage robot.urdf --sensor front --sweep pitch=0:30deg:4 --out report.html",
               model.around(render.after(std::move(options), "all cameras, lidars and sonars")));

    const InputGuard guard;
    const ThreadLimit limit(static_cast<int>(render.threads));
    requireEnding("--out", reportFile, ".html .htm");
    requireEnding("--map", mapFile, ".png .jpg .jpeg");
    request.sensors = render.sensors;
    request.marker = pattern.specOf("marker");
    request.overrides.time = quantityOf("--time", time, Unit::Second, 0, 1e9);
    if (!height.empty())
        request.height = quantityOf("--height", height, Unit::Metre, -1e4, 1e4);
    if (!radius.empty())
        request.radius = quantityOf("--radius", radius, Unit::Metre, 0.01, 1e4);
    if (!target.empty())
        request.target = pairOf("--target", target, Unit::Metre, 1e-4, 1e3);
    if (!distance.empty())
        request.distance = quantityOf("--distance", distance, Unit::Metre, 0.01, 1e4);
    if (!sweep.empty())
        std::tie(request.sweepKey, request.sweepValues) =
            splitAssignment(sweep, "KEY=FROM:TO:COUNT or KEY=A,B,C");

    const Document document = model.openToRender();
    const ExitStatus status = report(document.snapshot().problems);
    const CoverageStudy study = studyCoverage(document, request);
    if (!reportFile.empty())
        writeFile(reportFile, htmlOf(study, document.file().filename()));
    if (!mapFile.empty())
        writeFile(mapFile, encodeAsNamed({.pixels = share(colourImageOf(study.current.map))}, mapFile));
    Json json = coverageJsonOf(study.current, Json::object());
    json.update({{"target", jsonNumbers({request.target.data(), 2})},
                 {"marker",
                  {{"dictionary", request.marker.dictionary},
                   {"id", request.marker.id},
                   {"size", request.marker.size}}},
                 {"sweep", Json::array()},
                 {"candidates", Json::array()}});
    for (const Coverage& coverage : study.sweep)
        json["sweep"].push_back(
            coverageJsonOf(coverage, {{"key", request.sweepKey}, {"value", numberOrNull(coverage.value)}}));
    for (const Coverage& coverage : study.candidates)
        json["candidates"].push_back(coverageJsonOf(coverage, {{"device", coverage.label}}));
    fmt::print("{}", asJson ? textOf(json, 2) + "\n" : plainTextOf(tablesOf(study)));
    return status;
}

} // namespace rigsight
