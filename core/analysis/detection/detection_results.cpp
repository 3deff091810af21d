#include "core/analysis/detection/detection_results.h"

#include "core/base/text.h"
#include "core/base/threads/parallel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rigsight {
namespace {

/// Formats a pose's position if `first` is 0, or its angles in degrees if `first` is 3.
std::string poseCellOf(const std::optional<Pose>& pose, size_t first) {
    if (!pose)
        return cellOf(NAN, 0);
    std::vector<std::string> cells(3);
    for (size_t i = 0; i < 3; ++i)
        cells[i] = first == 0 ? cellOf(pose->translation()[static_cast<int>(i)], 4)
                              : cellOf(xyzRpyOf(*pose)[first + i] / degree, 1);
    return join(cells, " ");
}

} // namespace

DetectionResults detectionResultsFrom(std::vector<DetectorOutput> findings,
                                      const std::map<std::string, Pose>& frames,
                                      const MarkerSettings& settings) {
    std::vector<MarkerDetection> markers;
    for (const DetectorOutput& each : findings)
        std::ranges::copy(each.markers, std::back_inserter(markers));
    return {.findings = std::move(findings), .markers = markerRowsOf(markers, frames, settings)};
}

DetectionResults detectIn(const Observation& observation, const Detectors& detectors, Scorers& scorers) {
    std::vector<DetectorOutput> findings(observation.cameraObservations.size());
    std::ranges::transform(observation.cameraObservations, findings.begin(),
                           [&](const CameraObservation& cameraObservation) {
                               return detectors.look(cameraObservation, observation.scene.get(), scorers);
                           });
    DetectionResults detected =
        detectionResultsFrom(std::move(findings), observation.frames, detectors.markerSettings());
    detected.time = observation.time;
    return detected;
}

Scorers detectInAll(const Observations& observations, const Detectors& detectors,
                    const std::function<void(const Observation&, const DetectionResults&)>& take) {
    Scorers scorers;
    countSteps(0, observations.count);
    for (size_t number = 0; number < observations.count; ++number) {
        throwIfCancelled();
        const Observation observation = observations.at(number);
        DetectionResults detected = detectIn(observation, detectors, scorers);
        detected.number = number;
        take(observation, detected);
        countSteps(1, 0);
    }
    return scorers;
}

std::vector<MatchedBox> matchedBoxesOf(const MatchResult& matchResult) {
    // In the order of `MatchOutcome`.
    constexpr std::array words{"hit", "false_alarm", "ignored", ""};
    std::vector<MatchedBox> boxes;
    boxes.reserve(matchResult.detections.size());
    for (const Detection& found : matchResult.detections)
        boxes.push_back({found.className, found.pixels, found.score,
                         words[static_cast<size_t>(matchResult.outcomes[boxes.size()])]});
    for (size_t i = 0; i < matchResult.truth.size(); ++i)
        if (const GroundTruthBox& box = matchResult.truth[i]; !matchResult.found[i] && !box.isCrowd)
            boxes.push_back({box.className, box.pixels, NAN, "miss"});
    return boxes;
}

TextTable boxTableOf(const std::vector<DetectorOutput>& findings) {
    TextTable table{"Boxes", {"Camera", "Class", "Score", "Left, top, right, bottom", "Outcome"}};
    for (const DetectorOutput& each : findings)
        for (const auto& entry : each.matchResults)
            for (const auto& [name, box, score, outcome] : matchedBoxesOf(entry.second))
                table.rows.push_back({each.sensor, name, cellOf(score, 2),
                                      fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", box.min().x(), box.min().y(),
                                                  box.max().x(), box.max().y()),
                                      replaceAll(outcome, "_", " ")});
    return table;
}

std::set<std::string> warningsFor(const DetectionResults& detected) {
    std::set<std::string> warnings;
    for (const DetectorOutput& findings : detected.findings)
        for (const MarkerDetection& marker : findings.markers) {
            if (!marker.pose)
                warnings.insert(inQuotes(marker.sensor) +
                                " has no camera info, so its markers have corners but no poses");
            else if (marker.sizeIsGuessed)
                warnings.insert(
                    fmt::format("a marker's size is not known, so {} m is assumed; its distance is "
                                "in proportion to its size",
                                marker.size));
        }
    for (const DetectorOutput& findings : detected.findings)
        if (detected.markers.seen.empty() && !findings.unsoughtIds.empty())
            warnings.insert(fmt::format("{} sees none of the ids that are sought, but it sees {}",
                                        inQuotes(findings.sensor), fmt::join(findings.unsoughtIds, ", ")));
    for (const MarkerRow& row : detected.markers.seen)
        if (row.seen && row.seen->pose && !row.pose)
            warnings.insert(fmt::format(
                "where {} is not seen, or nothing joins it to the camera, no pose can be given in it",
                inQuotes(row.reference)));
    return warnings;
}

std::vector<TextTable> markerTablesOf(const MarkerRows& markers) {
    const auto tableOf = [](const std::string& title, const std::vector<MarkerRow>& rows) {
        TextTable table{title,
                        {"Marker", "Seen by", "Error", "In angle", "Position (m)", "True (m)",
                         "Roll, pitch, yaw (°)", "True (°)"}};
        for (const MarkerRow& row : rows)
            table.rows.push_back(
                {row.name, join(row.sensors, " + "), cellOf(row.positionError() * 1000, 2, " mm"),
                 cellOf(row.angleError() / degree, 2, "°"), poseCellOf(row.pose, 0),
                 poseCellOf(row.truePose, 0), poseCellOf(row.pose, 3), poseCellOf(row.truePose, 3)});
        return table;
    };
    const auto frameOf = [](const std::vector<MarkerRow>& rows) {
        return rows.empty() || rows.front().reference.empty() ? "each camera's optical frame"
                                                              : rows.front().reference;
    };
    std::vector<TextTable> tables;
    if (std::ranges::any_of(markers.fused, &MarkerRow::triangulated))
        tables.push_back(
            tableOf("Markers from all cameras together, in " + frameOf(markers.fused), markers.fused));
    tables.push_back(tableOf("Markers, in " + frameOf(markers.seen), markers.seen));
    return tables;
}

std::vector<TextTable> scoreTablesOf(const Scorers& scorers) {
    std::vector<TextTable> tables;
    for (const auto& [detector, scorer] : scorers.all()) {
        const std::string title =
            static_cast<char>(std::toupper(detector[0])) + replaceAll(detector.substr(1), "_", " ");
        TextTable scores{
            title + " against the truth",
            {"Class", "Hits", "Misses", "False alarms", "Precision", "Recall", "AP", "AP50", "AP75"}};
        const auto addScore = [&](const std::string& name, const DetectionScore& score) {
            scores.rows.push_back({name, std::to_string(score.hits), std::to_string(score.misses),
                                   std::to_string(score.falseAlarms), cellOf(score.precision(), 3),
                                   cellOf(score.recall(), 3), cellOf(score.ap, 3), cellOf(score.ap50, 3),
                                   cellOf(score.ap75, 3)});
        };
        addScore("All", scorer.total());
        for (const auto& [name, score] : scorer.byClass())
            if (!name.empty())
                addScore(name, score);
        tables.push_back(std::move(scores));

        TextTable recalls{title + ": recall", {"By", "Band", "Objects", "Found", "Recall"}};
        const auto addBands = [&](const char* by, const RecallBands::Bands& bands, double scale, double shift,
                                  const char* unit) {
            for (const auto& [from, band] : bands)
                recalls.rows.push_back(
                    {from == bands.begin()->first ? by : "",
                     cellOf(from * scale + shift, 0) + " to " + cellOf(band.to * scale + shift, 0, unit),
                     std::to_string(band.objects), std::to_string(band.found), cellOf(band.recall(), 2)});
        };
        const RecallBands& bands = scorer.recallBands();
        addBands("Range", bands.byRange, 1, 0, " m");
        addBands("Hidden", bands.byHidden, 100, 0, "%");
        addBands("Ambient", bands.byAmbient, 1, -zeroCelsius, " °C");
        tables.push_back(std::move(recalls));
    }
    return tables;
}

void MarkerTally::add(const DetectionResults& detected) {
    ++frames_;
    for (const std::vector<MarkerRow>* rows : {&detected.markers.seen, &detected.markers.fused})
        for (const MarkerRow& row : *rows) {
            if (!row.seen && !row.triangulated)
                continue;
            Sums& sums = sums_[{row.id, row.name, join(row.sensors, " + ")}];
            ++sums.seen;
            if (std::isnan(row.positionError()))
                continue;
            ++sums.judged;
            sums.position += row.positionError();
            sums.angle += row.angleError();
            sums.worst = std::max(sums.worst, row.positionError());
        }
}

TextTable MarkerTally::table() const {
    TextTable table{"Markers over " + counted(frames_, "frame"),
                    {"Marker", "Seen by", "Found", "Mean error", "Worst", "Mean angle error"}};
    for (const auto& [key, sums] : sums_) {
        const double count = sums.judged > 0 ? static_cast<double>(sums.judged) : NAN;
        table.rows.push_back({std::get<1>(key), std::get<2>(key), std::to_string(sums.seen),
                              cellOf(sums.position / count * 1000, 2, " mm"),
                              cellOf(sums.judged > 0 ? sums.worst * 1000 : NAN, 2, " mm"),
                              cellOf(sums.angle / count / degree, 2, "°")});
    }
    return table;
}

} // namespace rigsight
