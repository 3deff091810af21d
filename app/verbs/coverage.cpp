// `rigsight coverage`: reports each sensor's self-occlusion, blind areas and resolution on a target.

#include "app/arguments/model_arguments.h"
#include "app/arguments/pattern_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/render_arguments.h"
#include "app/json/json_numbers.h"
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

class CoverageVerb final : public Verb {
    Usage usage() override {
        std::vector<Option> options = pattern_.after(
            {{"--height", "METRES", &height_, "Of the map. By default a planar lidar's own, or 0.1"},
             {"--radius", "METRES", &radius_,
              "Half the map's side. By default as far as the sensors see, up to 10"},
             {"--target", "WxH", &target_,
              "The size of what pixels are counted on. Default: 0.5x1.7, a person"},
             {"--distance", "METRES", &distance_, "Of the target, in a sweep or a comparison. Default: 5"},
             {"--time", "SECONDS", &time_, "The instant, along a project's motion. Default: 0"},
             {"--sweep", "KEY=VALUES", &sweep_,
              "Vary one sensor's setting or its x, y, z, roll, pitch or yaw, as in pitch=0:30deg:4 or "
              "z=0.2,0.5"},
             {"--compare", "PRESET", &request_.candidates,
              "Try this device in one sensor's place; repeatable"},
             {"--out", "HTML", &report_, "Write it all as one page"},
             {"--map", "PNG", &map_, "Write the map"},
             {"--json", "", &json_, "Print JSON"}},
            request_.marker);
        std::erase_if(options, [](const Option& option) { return option.name == "--squares"; });
        return {"coverage",
                "Say what each sensor sees: what blocks it, where it is blind, and how far it resolves",
                "rigsight coverage robot.urdf --sensor front --sweep pitch=0:30deg:4 --out report.html",
                model_.around(render_.after(std::move(options), "all cameras, lidars and sonars"))};
    }

    void readOptions() {
        requireEnding("--out", report_, ".html .htm");
        requireEnding("--map", map_, ".png .jpg .jpeg");
        request_.sensors = render_.sensors;
        request_.marker = pattern_.specOf("marker");
        request_.overrides.time = quantityOf("--time", time_, Unit::Second, 0, 1e9);
        if (!height_.empty())
            request_.height = quantityOf("--height", height_, Unit::Metre, -1e4, 1e4);
        if (!radius_.empty())
            request_.radius = quantityOf("--radius", radius_, Unit::Metre, 0.01, 1e4);
        if (!target_.empty())
            request_.target = pairOf("--target", target_, Unit::Metre, 1e-4, 1e3);
        if (!distance_.empty())
            request_.distance = quantityOf("--distance", distance_, Unit::Metre, 0.01, 1e4);
        if (!sweep_.empty())
            std::tie(request_.sweepKey, request_.sweepValues) =
                splitAssignment(sweep_, "KEY=FROM:TO:COUNT or KEY=A,B,C");
    }

    ExitStatus run() override {
        const InputGuard guard;
        const ThreadLimit limit(static_cast<int>(render_.threads));
        readOptions();
        const Document document = model_.openToRender();
        const ExitStatus status = report(document.snapshot().problems);
        const CoverageStudy study = studyCoverage(document, request_);
        if (!report_.empty())
            writeFile(report_, htmlOf(study, document.file().filename()));
        if (!map_.empty())
            writeFile(map_, encodeAsNamed({.pixels = share(colourImageOf(study.current.map))}, map_));
        Json json = coverageJsonOf(study.current, Json::object());
        json.update({{"target", jsonNumbers({request_.target.data(), 2})},
                     {"marker",
                      {{"dictionary", request_.marker.dictionary},
                       {"id", request_.marker.id},
                       {"size", request_.marker.size}}},
                     {"sweep", Json::array()},
                     {"candidates", Json::array()}});
        for (const Coverage& coverage : study.sweep)
            json["sweep"].push_back(coverageJsonOf(
                coverage, {{"key", request_.sweepKey}, {"value", numberOrNull(coverage.value)}}));
        for (const Coverage& coverage : study.candidates)
            json["candidates"].push_back(coverageJsonOf(coverage, {{"device", coverage.label}}));
        fmt::print("{}", json_ ? textOf(json, 2) + "\n" : plainTextOf(tablesOf(study)));
        return status;
    }

    ModelArguments model_;
    RenderArguments render_;
    PatternArguments pattern_;
    CoverageRequest request_;
    std::string height_, radius_, target_, distance_, time_ = "0", sweep_, report_, map_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Verb> coverageVerb() {
    return std::make_unique<CoverageVerb>();
}

} // namespace rigsight
