#pragma once

#include "core/perception/sighting.h"

namespace rigsight {

enum class Judgement { Hit, FalseAlarm, Ignored, NoTruth };

/// One picture's detections held against its truth, at an overlap of a half.
struct Verdict {
    std::vector<Detection> detections; ///< The surest first.
    std::vector<Judgement> outcomes;
    std::vector<TrueBox> truth;
    std::vector<bool> found;
};

struct DetectionScore {
    size_t hits = 0, misses = 0, falseAlarms = 0;
    double ap = NAN, ap50 = NAN, ap75 = NAN; ///< NaN where there is no truth.

    double precision() const { return static_cast<double>(hits) / static_cast<double>(hits + falseAlarms); }
    double recall() const { return static_cast<double>(hits) / static_cast<double>(hits + misses); }
};

/// Adds up pictures by COCO's rules: overlaps from 0.5 to 0.95, 101 steps of recall, and the 100 surest
/// detections of each class in each picture.
class Scorer {
public:
    /// With `takesPieces`, a detection need only lie on an object of any class, and more on the same one do
    /// not count against it: a hot spot is a face or a hand, not a person.
    explicit Scorer(bool takesPieces = false) : takesPieces_(takesPieces) {}

    Verdict add(std::vector<TrueBox> truth, std::vector<Detection> detections);
    DetectionScore total() const;
    std::map<std::string, DetectionScore> byClass() const;

private:
    static constexpr size_t overlaps = 10;
    struct Judged {
        double score;
        std::array<Judgement, overlaps> outcomes;
    };
    struct Tally {
        size_t objects = 0;
        std::vector<Judged> judged;
    };

    /// The truth that it takes, or -1.
    int match(const Detection& detection, const std::vector<TrueBox>& truth, const std::vector<bool>& taken,
              double least) const;
    std::string classOf(const std::string& name) const { return takesPieces_ ? "" : name; }

    bool takesPieces_;
    std::map<std::string, Tally> tallies_;
};

} // namespace rigsight
