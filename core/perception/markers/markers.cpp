#include "core/perception/markers/markers.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/optics/pinhole.h"
#include "core/perception/markers/quad_pose.h"

namespace rigsight {
namespace {

constexpr double usualMarkerSize = 0.05; ///< aruco_ros's default.

std::string markerKey(const std::string& name) {
    return "detect/markers/" + name;
}

std::vector<int> idsAt(const DatasetConfig& datasetConfig, const std::string& name) {
    std::vector<int> ids;
    for (const std::string& word : datasetConfig.value(markerKey(name)).words) {
        const double id = parseNumber(word).value_or(-1);
        if (id < 0 || id > 1e6 || id != std::floor(id))
            datasetConfig.refuse(markerKey(name), "has " + inQuotes(word) + ", which is not a marker's id");
        ids.push_back(static_cast<int>(id));
    }
    return ids;
}

/// Returns the true marker of that id that faces the camera in the direction of the detection, or null.
const GroundTruthMarker* truthOf(const MarkerDetection& found, const std::vector<GroundTruthMarker>& truth) {
    const GroundTruthMarker* nearest = nullptr;
    const Vec3 middle = (found.rays[0] + found.rays[1] + found.rays[2] + found.rays[3]).normalized();
    double least = (found.rays[0] - found.rays[2]).norm() + (found.rays[1] - found.rays[3]).norm();
    for (const GroundTruthMarker& marker :
         found.worldFromOptical ? std::span(truth) : std::span<const GroundTruthMarker>()) {
        const Pose pose = found.worldFromOptical->inverse() * marker.worldFromMarker;
        const double apart = (pose.translation().normalized() - middle).norm();
        if (marker.id == found.id && marker.dictionary.isOfFamily(found.dictionary) &&
            pose.translation().dot(pose.linear().col(2)) < 0 && apart < least) {
            least = apart;
            nearest = &marker;
        }
    }
    return nearest;
}

void addPose(MarkerDetection& found, const Lens& lens, const MarkerSettings& settings,
             const std::vector<GroundTruthMarker>& truth) {
    std::ranges::transform(found.corners, found.rays.begin(), [&](const Vec2& corner) {
        return lens.rayThrough(corner).value_or(Vec3::UnitZ()).normalized();
    });
    const GroundTruthMarker* real = truthOf(found, truth);
    if (real && found.sizeIsGuessed) {
        found.size = real->size;
        found.sizeIsGuessed = false;
    }
    found.pose = poseOfQuad(found.corners, found.dictionary.extent() * found.size, lens);
    if (!found.pose)
        return;
    if (real) {
        found.truePose = found.worldFromOptical->inverse() * real->worldFromMarker;
        // A chessboard looks the same after a half turn, and a square one after a quarter turn.
        const double step = found.dictionary.squares.x() == found.dictionary.squares.y() ? pi / 2 : pi;
        const Vec3 right = found.truePose->linear().transpose() * found.pose->linear().col(0);
        if (found.dictionary.isChessboard())
            found.truePose->rotate(
                Eigen::AngleAxisd(std::round(std::atan2(right.y(), right.x()) / step) * step, Vec3::UnitZ()));
    }
    found.offset = settings.offsets.contains(found.id) ? settings.offsets.at(found.id) : Vec3::Zero();
    found.pose->translate(found.offset);
    if (found.truePose)
        found.truePose->translate(found.offset);
}

/// Returns a marker's frame name. If two dictionaries share an id, all but `aruco_original` append their
/// name.
std::string distinctFrameOf(const Dictionary& dictionary, int id, const MarkerSettings& settings,
                            const std::vector<GroundTruthMarker>& truth) {
    const bool clashes = !dictionary.isChessboard() && dictionary.name != "aruco_original" &&
                         std::ranges::any_of(truth, [&](const GroundTruthMarker& other) {
                             return other.id == id && !other.dictionary.isChessboard() &&
                                    !other.dictionary.isOfFamily(dictionary);
                         });
    return settings.frameOf(dictionary, id) + (clashes ? "_" + dictionary.name : "");
}

/// Triangulates the corners from several cameras' rays, and returns the pose in the world frame. Empty if the
/// rays are nearly parallel, or miss each other, as they do for two markers with one id.
std::optional<Pose> triangulated(const std::vector<const MarkerDetection*>& views) {
    std::array<Vec3, 4> corners;
    double worstMiss = 0;
    for (size_t i = 0; i < 4; ++i) {
        const auto acrossOf = [&](const MarkerDetection* view) -> Eigen::Matrix3d {
            const Vec3 ray = view->worldFromOptical->linear() * view->rays[i];
            return Eigen::Matrix3d::Identity() - ray * ray.transpose();
        };
        Eigen::Matrix3d sum = Eigen::Matrix3d::Zero();
        Vec3 pull = Vec3::Zero();
        for (const MarkerDetection* view : views) {
            sum += acrossOf(view);
            pull += acrossOf(view) * view->worldFromOptical->translation();
        }
        if (sum.determinant() < 2 * std::pow(std::sin(2 * degree), 2))
            return std::nullopt;
        corners[i] = sum.inverse() * pull;
        for (const MarkerDetection* view : views)
            worstMiss = std::max(
                worstMiss, (acrossOf(view) * (corners[i] - view->worldFromOptical->translation())).norm());
    }
    if (worstMiss > (corners[0] - corners[2]).norm() / 4)
        return std::nullopt;
    return poseFromCorners(corners).translate(views.front()->offset);
}

} // namespace

MarkerSettings::MarkerSettings(const DatasetConfig& datasetConfig)
    : prefix(datasetConfig.word(markerKey("prefix"))),
      referenceWhere(datasetConfig.whereIs(markerKey("frame"))) {
    const std::string& name = datasetConfig.word(markerKey("dictionary"));
    isOff = name == "none";
    try {
        dictionary = isOff || name == "auto" ? std::nullopt : std::optional(Dictionary::named(name));
    } catch (const Failure& failure) {
        throw Failure(datasetConfig.whereIs(markerKey("dictionary")), failure.diagnostic().code,
                      failure.diagnostic().message);
    }
    size = datasetConfig.has(markerKey("size")) ? std::optional(datasetConfig.number(markerKey("size")))
                                                : std::nullopt;
    reference = datasetConfig.has(markerKey("frame")) ? datasetConfig.word(markerKey("frame")) : "";
    std::ranges::copy(idsAt(datasetConfig, "ids"), std::inserter(ids, ids.end()));
    for (size_t i = 0; const int id : idsAt(datasetConfig, "sizes"))
        sizes[id] = datasetConfig.value(markerKey("sizes")).numbers[i++];
    for (size_t i = 0; const int id : idsAt(datasetConfig, "offsets"))
        offsets[id] = Vec3(&datasetConfig.value(markerKey("offsets")).numbers[3 * i++]);
}

std::vector<Dictionary> MarkerSettings::dictionariesFor(const std::vector<GroundTruthMarker>& truth,
                                                        bool insists) const {
    if (isOff || dictionary)
        return isOff ? std::vector<Dictionary>() : std::vector{*dictionary};
    // Take the smallest sufficient dictionary of each family: it corrects the most errors and gives the
    // fewest false detections.
    std::vector<Dictionary> chosen;
    const auto take = [&](const Dictionary& each) {
        const auto isIts = [&](const GroundTruthMarker& marker) {
            return marker.dictionary.isOfFamily(each);
        };
        if (std::ranges::any_of(truth, isIts) &&
            std::ranges::none_of(
                truth,
                [&](const GroundTruthMarker& marker) { return isIts(marker) && marker.id >= each.ids; }) &&
            std::ranges::none_of(chosen, [&](const Dictionary& other) { return other.isOfFamily(each); }))
            chosen.push_back(each);
    };
    std::ranges::for_each(markerDictionaries(), take);
    std::ranges::for_each(truth, take, &GroundTruthMarker::dictionary);
    if (chosen.empty() && insists)
        chosen.push_back(Dictionary::named("aruco_original"));
    return chosen;
}

bool MarkerSettings::seeks(int id) const {
    return (ids.empty() || ids.contains(id)) && (size || sizes.empty() || sizes.contains(id));
}

std::string MarkerSettings::frameOf(const Dictionary& from, int id) const {
    return from.isChessboard() ? from.name : prefix + (prefix.ends_with('_') ? "" : "_") + std::to_string(id);
}

std::vector<MarkerDetection> detectMarkers(const CameraObservation& cameraObservation,
                                           const MarkerSettings& settings,
                                           const std::vector<GroundTruthMarker>& truth, bool insists,
                                           std::set<int>* unsoughtIds) {
    const std::vector<Dictionary> dictionaries = settings.dictionariesFor(truth, insists);
    const auto grey = dictionaries.empty() ? std::nullopt : greyOf(cameraObservation.image);
    std::vector<MarkerDetection> detections;
    if (!grey)
        return detections;
    const Pinhole unknown({grey->width(), grey->height(), 1.0 * grey->width(), 1.0 * grey->width(),
                           grey->width() / 2.0, grey->height() / 2.0});
    for (const Dictionary& dictionary : dictionaries) {
        for (const auto& [id, rough] : findQuads(*grey, dictionary)) {
            if (!settings.seeks(id)) {
                if (unsoughtIds)
                    unsoughtIds->insert(id);
                continue;
            }
            const auto size = settings.sizes.contains(id) ? settings.sizes.at(id) : settings.size;
            MarkerDetection& found = detections.emplace_back(MarkerDetection{
                cameraObservation.sensor, dictionary, id, distinctFrameOf(dictionary, id, settings, truth),
                dictionary.isChessboard()
                    ? rough
                    : refineQuad(*grey, rough, dictionary.cells,
                                 cameraObservation.lens ? *cameraObservation.lens : unknown),
                size.value_or(usualMarkerSize), !size, cameraObservation.worldFromOptical});
            found.opticalFrame = cameraObservation.opticalFrame;
            if (cameraObservation.lens)
                addPose(found, *cameraObservation.lens, settings, truth);
        }
    }
    return detections;
}

std::vector<FusedMarker> fuseMarkers(const std::vector<MarkerDetection>& detections) {
    std::map<std::pair<int, std::string>, std::vector<const MarkerDetection*>> byMarker;
    for (const MarkerDetection& found : detections)
        if (found.pose && found.worldFromOptical)
            byMarker[{found.id, found.dictionary.name}].push_back(&found);
    std::vector<FusedMarker> fused;
    for (auto& entry : byMarker) {
        std::vector<const MarkerDetection*>& views = entry.second;
        std::ranges::stable_sort(
            views, {}, [](const MarkerDetection* view) { return view->pose->translation().norm(); });
        std::vector<const MarkerDetection*> agreed{views.front()};
        for (const MarkerDetection* view : std::span(views).subspan(1))
            if (agreed.push_back(view);
                std::ranges::count(agreed, view->sensor, &MarkerDetection::sensor) > 1 ||
                !triangulated(agreed))
                agreed.pop_back();
        const MarkerDetection& nearest = *views.front();
        FusedMarker& marker = fused.emplace_back(
            FusedMarker{nearest.frame,
                        nearest.id,
                        {},
                        agreed.size() > 1,
                        triangulated(agreed).value_or(*nearest.worldFromOptical * *nearest.pose)});
        if (nearest.truePose)
            marker.truePose = *nearest.worldFromOptical * *nearest.truePose;
        std::ranges::transform(agreed, std::back_inserter(marker.sensors), &MarkerDetection::sensor);
        std::ranges::sort(marker.sensors);
    }
    return fused;
}

} // namespace rigsight
