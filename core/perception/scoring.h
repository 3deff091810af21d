#pragma once

// Matches detections to ground truth, and computes average precision (AP) as COCO does.

#include "core/perception/observation.h"

namespace rigsight {

enum class MatchOutcome { Hit, FalseAlarm, Ignored, NoTruth };

/// One image's detections matched to its ground truth at an IoU of 0.5. `outcomes` has an entry for each
/// detection, and `found` one for each box of `truth`.
struct MatchResult {
    std::vector<Detection> detections; ///< Sorted by descending score.
    std::vector<MatchOutcome> outcomes;
    std::vector<GroundTruthBox> truth;
    std::vector<bool> found;
};

struct DetectionScore {
    size_t hits = 0, misses = 0, falseAlarms = 0;
    double ap = NAN, ap50 = NAN, ap75 = NAN; ///< NaN if there is no ground truth.

    double precision() const { return static_cast<double>(hits) / static_cast<double>(hits + falseAlarms); }
    double recall() const { return static_cast<double>(hits) / static_cast<double>(hits + misses); }
};

/// A detector's recall, broken down by range, occlusion and ambient temperature.
class RecallBands {
public:
    struct Band {
        double from, to;
        size_t objects = 0, found = 0;

        double recall() const { return static_cast<double>(found) / static_cast<double>(objects); }
    };
    /// Keyed by each band's lower end. Bands with no objects are absent.
    using Bands = std::map<double, Band>;

    void add(const MatchResult& matchResult);

    Bands byRange;   ///< In metres.
    Bands byHidden;  ///< The occluded fraction of the object, from 0 to 1.
    Bands byAmbient; ///< In kelvin.
};

/// Accumulates images by COCO's rules: IoU thresholds from 0.5 to 0.95, 101 steps of recall, and the 100
/// highest-scoring detections of each class in each image.
class Scorer {
public:
    /// With `matchesParts`, a detection need only lie on an object of any class, and further detections on
    /// the same object are ignored: a hot spot is a face or a hand, not a whole person.
    explicit Scorer(bool matchesParts = false) : matchesParts_(matchesParts) {}

    MatchResult add(std::vector<GroundTruthBox> truth, std::vector<Detection> detections);
    DetectionScore total() const;
    std::map<std::string, DetectionScore> byClass() const;
    const RecallBands& recallBands() const { return recallBands_; }

private:
    static constexpr size_t overlaps = 10;
    struct Judged {
        double score;
        std::array<MatchOutcome, overlaps> outcomes;
    };
    struct Tally {
        size_t objects = 0;
        std::vector<Judged> judged;
    };

    /// Returns the index in `truth` that the detection matches with an overlap of `least` or more, or -1.
    int match(const Detection& detection, const std::vector<GroundTruthBox>& truth,
              const std::vector<bool>& taken, double least) const;
    std::string classOf(const std::string& name) const { return matchesParts_ ? "" : name; }

    bool matchesParts_;
    std::map<std::string, Tally> tallies_;
    RecallBands recallBands_;
};

} // namespace rigsight
