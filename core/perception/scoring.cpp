#include "core/perception/scoring.h"
#include "core/base/units.h"

namespace rigsight {
namespace {

/// The mean, over 101 steps of recall, of the best precision at that recall or more.
double averagePrecision(const std::vector<MatchOutcome>& outcomes, size_t objects) {
    std::vector<double> recalls;
    std::vector<double> precisions;
    double hits = 0;
    for (const MatchOutcome outcome : outcomes) {
        if (outcome == MatchOutcome::Ignored)
            continue;
        hits += outcome == MatchOutcome::Hit ? 1 : 0;
        recalls.push_back(hits / static_cast<double>(objects));
        precisions.push_back(hits / static_cast<double>(recalls.size()));
    }
    for (size_t i = precisions.size(); i-- > 1;)
        precisions[i - 1] = std::max(precisions[i - 1], precisions[i]);
    double sum = 0;
    for (int step = 0; step <= 100; ++step)
        if (const auto at = std::ranges::lower_bound(recalls, step * 0.01); at != recalls.end())
            sum += precisions[at - recalls.begin()];
    return objects == 0 ? NAN : sum / 101;
}

} // namespace

void RecallBands::add(const MatchResult& matchResult) {
    constexpr std::array ranges{0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, double{INFINITY}};
    constexpr std::array shares{0.0, 0.05, 0.25, 0.5, 0.75, 1.0};
    constexpr double kelvinStep = 5;
    for (size_t i = 0; i < matchResult.truth.size(); ++i) {
        const GroundTruthBox& object = matchResult.truth[i];
        const auto count = [&](Bands& bands, double value, std::span<const double> edges) {
            if (std::isnan(value) || object.isCrowd)
                return;
            const auto above = std::upper_bound(edges.begin() + 1, edges.end() - 1, value);
            Band& band = bands.try_emplace(above[-1], Band{above[-1], *above}).first->second;
            ++band.objects;
            band.found += matchResult.found[i] ? 1 : 0;
        };
        const double cooler =
            zeroCelsius + std::floor((object.ambient - zeroCelsius) / kelvinStep + 1e-6) * kelvinStep;
        count(byRange, object.range, ranges);
        count(byHidden, 1 - object.visibleShare, shares);
        count(byAmbient, object.ambient, std::array{cooler, cooler + kelvinStep});
    }
}

int Scorer::match(const Detection& detection, const std::vector<GroundTruthBox>& truth,
                  const std::vector<bool>& taken, double least) const {
    // The second pass tries crowds and objects that are already matched. Such a match only makes the
    // detection ignored.
    for (const bool excuses : {false, true}) {
        int best = -1;
        for (size_t i = 0; i < truth.size(); ++i) {
            if (classOf(truth[i].className) != classOf(detection.className) ||
                (truth[i].isCrowd || taken[i]) != excuses || (excuses && !truth[i].isCrowd && !matchesParts_))
                continue;
            const double common = truth[i].pixels.intersection(detection.pixels).sizes().cwiseMax(0).prod();
            const double overlap =
                common / (detection.pixels.volume() +
                          (truth[i].isCrowd || matchesParts_ ? 0 : truth[i].pixels.volume() - common));
            if (overlap >= least) {
                least = overlap;
                best = static_cast<int>(i);
            }
        }
        if (best >= 0)
            return best;
    }
    return -1;
}

MatchResult Scorer::add(std::vector<GroundTruthBox> truth, std::vector<Detection> detections) {
    std::ranges::stable_sort(detections, std::greater(), &Detection::score);
    MatchResult matchResult{.truth = std::move(truth)};
    std::map<std::string, int> counts;
    std::ranges::copy_if(detections, std::back_inserter(matchResult.detections),
                         [&](const Detection& each) { return ++counts[each.className] <= 100; });
    for (const GroundTruthBox& object : matchResult.truth)
        tallies_[classOf(object.className)].objects += object.isCrowd ? 0 : 1;
    std::vector<std::vector<bool>> taken(overlaps, std::vector<bool>(matchResult.truth.size()));
    for (const Detection& detection : matchResult.detections) {
        Judged& judged = tallies_[classOf(detection.className)].judged.emplace_back(Judged{detection.score});
        for (size_t level = 0; level < overlaps; ++level) {
            const int object = match(detection, matchResult.truth, taken[level],
                                     0.5 + static_cast<double>(level) * (0.45 / 9));
            judged.outcomes[level] = MatchOutcome::FalseAlarm;
            if (object < 0)
                continue;
            judged.outcomes[level] = matchResult.truth[object].isCrowd || taken[level][object]
                                         ? MatchOutcome::Ignored
                                         : MatchOutcome::Hit;
            taken[level][object] = true;
        }
        matchResult.outcomes.push_back(judged.outcomes[0]);
    }
    matchResult.found = taken[0];
    recallBands_.add(matchResult);
    return matchResult;
}

std::map<std::string, DetectionScore> Scorer::byClass() const {
    std::map<std::string, DetectionScore> scores;
    for (const auto& [name, tally] : tallies_) {
        std::vector<Judged> judged = tally.judged;
        std::ranges::stable_sort(judged, std::greater(), &Judged::score);
        Eigen::Array<double, overlaps, 1> aps;
        std::vector<MatchOutcome> outcomes(judged.size());
        for (size_t level = overlaps; level-- > 0;) {
            std::ranges::transform(judged, outcomes.begin(),
                                   [&](const Judged& each) { return each.outcomes[level]; });
            aps[static_cast<int>(level)] = averagePrecision(outcomes, tally.objects);
        }
        const auto hits = static_cast<size_t>(std::ranges::count(outcomes, MatchOutcome::Hit));
        scores[name] = {hits,
                        tally.objects - hits,
                        static_cast<size_t>(std::ranges::count(outcomes, MatchOutcome::FalseAlarm)),
                        aps.mean(),
                        aps[0],
                        aps[5]};
    }
    return scores;
}

DetectionScore Scorer::total() const {
    DetectionScore all;
    Vec3 sum = Vec3::Zero();
    double classes = 0;
    for (const auto& [name, score] : byClass()) {
        all.hits += score.hits;
        all.misses += score.misses;
        all.falseAlarms += score.falseAlarms;
        if (!std::isnan(score.ap)) {
            sum += Vec3(score.ap, score.ap50, score.ap75);
            ++classes;
        }
    }
    all.ap = sum[0] / classes;
    all.ap50 = sum[1] / classes;
    all.ap75 = sum[2] / classes;
    return all;
}

} // namespace rigsight
