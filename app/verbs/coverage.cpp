// `rigsight coverage`: judges the sensors against requirements, and reports what each sensor sees.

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

#include "app/arguments/requirement_arguments.h"
#include "core/analysis/requirements/design_review.h"
#include "core/api/api.h"
#include "core/api/requirement_results.h"
#include "core/base/text.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/project/requirement_edits.h"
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
        json["on_target"].push_back(
            {{"distance", jsonNumber(distance)},
             {"across", jsonNumber(samples.x(), 3)},
             {"down", jsonNumber(samples.y(), 3)},
             {"count", numberOrNull(sensor.counts.contains(distance) ? sensor.counts.at(distance) : NAN)}});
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

class CoverageVerb {
public:
    explicit CoverageVerb(const CommandLine& line) {
        std::vector<Option> options = pattern_.after(
            stated_.before(
                {{"--save", "", &saves_, "Keep the stated requirement in the project"},
                 {"--height", "METRES", &height_,
                  "Map the points at this height, and not where the target is detected"},
                 {"--radius", "METRES", &radius_,
                  "Half the map's side. By default as far as the sensors see, up to 10"},
                 {"--target", "WxH", &target_,
                  "The size of what each sensor's pixels are counted on. Default: 0.5x1.7, a person"},
                 {"--distance", "METRES", &distance_,
                  "Of the target, in a sweep or a comparison. Default: 5"},
                 {"--time", "SECONDS", &time_, "The instant, along a project's motion. Default: 0"},
                 {"--sweep", "KEY=VALUES", &sweep_,
                  "Vary one sensor's setting or its x, y, z, roll, pitch or yaw, as in pitch=0:30deg:4 or "
                  "z=0.2,0.5"},
                 {"--compare", "PRESET", &request_.candidates,
                  "Try this device in one sensor's place; repeatable"},
                 {"--out", "HTML", &reportFile_, "Write it all as one page"},
                 {"--map", "PNG", &mapFile_, "Write the target's map"},
                 {"--json", "", &json_, "Print JSON"}}),
            request_.marker);
        std::erase_if(options, [](const Option& option) { return option.name == "--squares"; });
        line.parse("rigsight coverage robot.urdf --object 10cm --within 2 --out report.html",
                   model_.around(render_.after(std::move(options), "all cameras, lidars and sonars")));
    }

    ExitStatus run() {
        const ThreadLimit limit(static_cast<int>(render_.threads));
        completeRequest();
        if (saves_)
            saveRequirement();
        const InputGuard guard;
        const Document document = stated_.withItsProject(model_.openToRender());
        const ExitStatus status = report(document.snapshot().problems);
        const std::vector<Requirement> requirements = stated_.requirementsIn(document);
        const std::vector<CoverageResult> verdicts =
            coverageResultsOf(document, requirements, render_.sensors, request_.overrides);

        // The study of each sensor takes far longer than a verdict, so it is made only for an output that
        // shows it.
        const bool asksForStudy =
            !(height_ + radius_ + target_ + sweep_ + mapFile_).empty() || !request_.candidates.empty();
        const bool fillsOutput = (json_ || !reportFile_.empty()) &&
                                 std::ranges::any_of(document.world().sensors, SensorFrustum::exists);
        const auto study = verdicts.empty() || asksForStudy || fillsOutput
                               ? std::optional(studyCoverage(document, request_))
                               : std::nullopt;
        if (!reportFile_.empty())
            writeFile(reportFile_,
                      htmlPageOf("Coverage of " + document.file().filename().string(),
                                 (verdicts.empty()
                                      ? ""
                                      : designReviewOf(std::array{ReviewedLayout{"The layout", document}},
                                                       requirements, request_.overrides)) +
                                     (study ? htmlOf(*study) : "")));
        if (study && !mapFile_.empty())
            writeFile(mapFile_,
                      encodeAsNamed({.pixels = share(colourImageOf(study->current.map))}, mapFile_));
        std::vector<std::string> texts(verdicts.size());
        std::ranges::transform(verdicts, texts.begin(),
                               [](const CoverageResult& verdict) { return plainTextOf(verdict); });
        if (study && (verdicts.empty() || asksForStudy))
            texts.push_back(plainTextOf(tablesOf(*study)));
        fmt::print("{}", json_ ? textOf(jsonOfResults(verdicts, study), 2) + "\n" : join(texts, "\n"));
        return !stated_.isStated() && !std::ranges::all_of(verdicts, &CoverageResult::passes) ? BadInput
                                                                                              : status;
    }

private:
    void completeRequest() {
        requireEnding("--out", reportFile_, ".html .htm");
        requireEnding("--map", mapFile_, ".png .jpg .jpeg");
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

    /// It replaces the project's requirement of the same name.
    void saveRequirement() const {
        if (!stated_.isStated())
            throw UsageError{"--save needs a requirement, such as --object 10cm --within 2"};
        Document document(model_.file(), model_.readOptions(), nullptr);
        if (std::optional<Document> project = projectOfSameScene(document))
            document = std::move(*project);
        report(editModel(document,
                         [&](const Document& now, EditConsent) {
                             const Requirement stated = stated_.requirementsIn(now).at(0);
                             const std::vector<Requirement> all = requirementsOf(now.world());
                             return setRequirement(
                                 now, std::ranges::find(all, stated.name, &Requirement::name) - all.begin(),
                                 stated);
                         },
                         {}));
        document.save();
    }

    Json jsonOfResults(const std::vector<CoverageResult>& verdicts,
                       const std::optional<CoverageStudy>& study) const {
        Json json{{"requirement", nullptr}, {"requirements", Json::array()}};
        for (const CoverageResult& verdict : verdicts)
            json["requirements"].push_back(jsonOf(verdict));
        if (!verdicts.empty())
            json["requirement"] = jsonOf(*std::ranges::min_element(verdicts, {}, &CoverageResult::passes));
        if (!study)
            return json;
        json = coverageJsonOf(study->current, json);
        json.update({{"target", jsonNumbers({request_.target.data(), 2})},
                     {"marker",
                      {{"dictionary", request_.marker.dictionary},
                       {"id", request_.marker.id},
                       {"size", request_.marker.size}}},
                     {"sweep", Json::array()},
                     {"candidates", Json::array()}});
        for (const Coverage& coverage : study->sweep)
            json["sweep"].push_back(coverageJsonOf(
                coverage, {{"key", request_.sweepKey}, {"value", numberOrNull(coverage.value)}}));
        for (const Coverage& coverage : study->candidates)
            json["candidates"].push_back(coverageJsonOf(coverage, {{"device", coverage.label}}));
        return json;
    }

    ModelArguments model_;
    RenderArguments render_;
    PatternArguments pattern_;
    RequirementArguments stated_;
    CoverageRequest request_;
    std::string height_, radius_, target_, distance_, time_ = "0", sweep_, reportFile_, mapFile_;
    bool json_ = false, saves_ = false;
};

} // namespace

ExitStatus coverageVerb(const CommandLine& line) {
    return CoverageVerb(line).run();
}

} // namespace rigsight
