#include "app/json/detection_json.h"
#include "app/json/json_output.h"

namespace rigsight {
namespace {

Json markerJsonOf(const MarkerRow& row) {
    Json json = row.seen ? Json{{"sensor", row.seen->sensor}, {"id", row.id}, {"corners", Json::array()}}
                         : Json{{"sensors", row.sensors}, {"id", row.id}, {"triangulated", row.triangulated}};
    if (row.seen)
        for (const Vec2& corner : row.seen->corners)
            json["corners"].push_back(jsonNumbers({corner.data(), 2}, 4));
    Json pose = row.pose ? jsonOf(*row.pose) : Json();
    Json truth = row.truePose ? jsonOf(*row.truePose) : Json();
    json.update({{"position", pose["position"]},
                 {"orientation", pose["orientation"]},
                 {"position_error", numberOrNull(row.positionError())},
                 {"angle_error", numberOrNull(row.angleError())},
                 {"true_position", truth["position"]},
                 {"true_orientation", truth["orientation"]},
                 {"name", row.name},
                 {"frame", row.reference.empty() ? row.sensors.front() : row.reference}});
    if (row.seen)
        json.update({{"dictionary", row.seen->dictionary.name}, {"size", jsonNumber(row.seen->size, 6)}});
    return json;
}

Json scoreJsonOf(const DetectionScore& score) {
    return {{"hits", score.hits},
            {"misses", score.misses},
            {"false_alarms", score.falseAlarms},
            {"precision", numberOrNull(score.precision())},
            {"recall", numberOrNull(score.recall())},
            {"ap", numberOrNull(score.ap)},
            {"ap50", numberOrNull(score.ap50)},
            {"ap75", numberOrNull(score.ap75)}};
}

Json bandsJsonOf(const RecallBands::Bands& bands) {
    Json list = Json::array();
    for (const auto& [from, band] : bands)
        list.push_back({{"from", jsonNumber(from)},
                        {"to", numberOrNull(band.to)},
                        {"objects", band.objects},
                        {"found", band.found},
                        {"recall", jsonNumber(band.recall())}});
    return list;
}

} // namespace

void DetectionJson::add(const DetectionResults& detected) {
    const auto append = [&](const char* list, Json entry) {
        entry["index"] = detected.number;
        entry["time"] = numberOrNull(detected.time.value_or(NAN));
        all_[list].push_back(std::move(entry));
    };
    for (const MarkerRow& row : detected.markers.seen)
        append("detections", markerJsonOf(row));
    for (const MarkerRow& row : detected.markers.fused)
        append("fused", markerJsonOf(row));
    for (const DetectorOutput& findings : detected.findings)
        for (const auto& [detector, matchResult] : findings.matchResults)
            for (const MatchedBox& box : matchedBoxesOf(matchResult))
                append("boxes", {{"sensor", findings.sensor},
                                 {"detector", detector},
                                 {"class", box.className},
                                 {"box", jsonNumbers(std::array{box.pixels.min().x(), box.pixels.min().y(),
                                                                box.pixels.max().x(), box.pixels.max().y()},
                                                     3)},
                                 {"score", numberOrNull(box.score)},
                                 {"outcome", box.outcome.empty() ? Json() : Json(box.outcome)}});
}

Json DetectionJson::finish(const Scorers& scorers) && {
    all_["scores"] = Json::object();
    for (const auto& [detector, scorer] : scorers.all()) {
        Json json = scoreJsonOf(scorer.total());
        json["classes"] = Json::object();
        for (const auto& [name, score] : scorer.byClass())
            if (!name.empty())
                json["classes"][name] = scoreJsonOf(score);
        const RecallBands& bands = scorer.recallBands();
        json["by_range"] = bandsJsonOf(bands.byRange);
        json["by_hidden"] = bandsJsonOf(bands.byHidden);
        json["by_ambient"] = bandsJsonOf(bands.byAmbient);
        all_["scores"][detector] = std::move(json);
    }
    return std::move(all_);
}

} // namespace rigsight
