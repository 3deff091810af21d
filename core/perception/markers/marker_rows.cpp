#include "core/perception/markers/marker_rows.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

struct PoseAndTruth {
    std::optional<Pose> pose, truth;

    PoseAndTruth from(const PoseAndTruth& base) const {
        const auto relative = [](const std::optional<Pose>& to, const std::optional<Pose>& origin) {
            return to && origin && (*origin * *to).matrix().allFinite()
                       ? std::optional<Pose>(origin->inverse() * *to)
                       : std::nullopt;
        };
        return {relative(pose, base.pose), relative(truth, base.truth)};
    }
};

/// Whether the name is a marker's frame name. A marker's model often has the same name, and its true pose
/// must not be used for a marker that was not detected.
bool isMarkerName(std::string name, const MarkerSettings& settings) {
    for (const Dictionary& dictionary : markerDictionaries())
        if (name.ends_with("_" + dictionary.name))
            name.resize(name.size() - dictionary.name.size() - 1);
    const size_t digits = name.find_last_not_of("0123456789") + 1;
    return name.starts_with("chessboard_") ||
           (digits < name.size() &&
            name.substr(0, digits) + "0" == settings.frameOf(markerDictionaries().front(), 0));
}

/// Returns the name of the root frame. A bag's TF tree may start from `map` or `odom`.
std::string rootOf(const std::map<std::string, Pose>& frames) {
    const auto isRoot = [](const auto& entry) { return entry.second.matrix().isIdentity(0); };
    const auto world = frames.find("world");
    const auto root = world != frames.end() && isRoot(*world) ? world : std::ranges::find_if(frames, isRoot);
    return root == frames.end() ? "" : root->first;
}

void checkReference(const MarkerSettings& settings, const std::map<std::string, Pose>& frames) {
    const std::string& name = settings.reference;
    if (name.empty() || frames.contains(name) || isMarkerName(name, settings))
        return;
    std::vector<std::string> names;
    for (const auto& entry : frames)
        if (entry.first.find("::") == std::string::npos)
            names.push_back(entry.first);
    const std::string hint = didYouMean(name, names);
    throw Failure(
        settings.referenceWhere, "frame-unknown",
        fmt::format("there is no frame {}{}", inQuotes(name),
                    hint.empty() ? fmt::format("; there are {}, and each marker's", listed(names)) : hint));
}

} // namespace

double MarkerRow::positionError() const {
    return pose && truePose ? (pose->translation() - truePose->translation()).norm() : NAN;
}

double MarkerRow::angleError() const {
    return pose && truePose ? Eigen::AngleAxisd(truePose->linear().transpose() * pose->linear()).angle()
                            : NAN;
}

MarkerRows markerRowsOf(const std::vector<MarkerDetection>& detections,
                        const std::map<std::string, Pose>& frames, const MarkerSettings& settings) {
    checkReference(settings, frames);
    const std::vector<FusedMarker> fused = fuseMarkers(detections);
    const auto inWorld = [&](const std::string& name) -> PoseAndTruth {
        if (const auto marker = std::ranges::find(fused, name, &FusedMarker::frame); marker != fused.end())
            return {marker->pose, marker->truePose};
        return frames.contains(name) && !isMarkerName(name, settings)
                   ? PoseAndTruth{frames.at(name), frames.at(name)}
                   : PoseAndTruth{};
    };
    const std::string& reference = settings.reference;
    MarkerRows rows;
    for (const MarkerDetection& found : detections) {
        PoseAndTruth own{found.pose, found.truePose};
        const auto beside = std::ranges::find_if(detections, [&](const MarkerDetection& other) {
            return other.sensor == found.sensor && other.frame == reference;
        });
        if (beside != detections.end())
            own = own.from({beside->pose, beside->truePose});
        else if (!reference.empty() && reference != found.sensor && reference != found.opticalFrame)
            own = own.from(inWorld(reference).from({found.worldFromOptical, found.worldFromOptical}));
        rows.seen.push_back(
            {found.frame, found.id, {found.sensor}, reference, own.pose, own.truth, false, found});
    }
    const std::string base = reference.empty() ? rootOf(frames) : reference;
    for (const FusedMarker& marker : fused) {
        const PoseAndTruth own = PoseAndTruth{marker.pose, marker.truePose}.from(inWorld(base));
        rows.fused.push_back(
            {marker.frame, marker.id, marker.sensors, base, own.pose, own.truth, marker.triangulated});
    }
    return rows;
}

} // namespace rigsight
