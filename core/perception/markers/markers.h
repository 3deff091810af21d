#pragma once

// Detects fiducial markers, estimates their poses, and fuses the detections of several cameras.

#include "core/model/recording/dataset_config.h"
#include "core/perception/markers/ground_truth_markers.h"
#include "core/perception/observation.h"

#include <set>

namespace rigsight {

/// A configuration's `detect/markers` section. Sizes and offsets are in metres.
struct MarkerSettings {
    /// Throws Failure, with the line of the configuration that is at fault.
    explicit MarkerSettings(const DatasetConfig& datasetConfig);

    /// Returns the dictionaries to try: the stated one, or else those that `truth` uses. If there are none
    /// and `insists` is set, returns `aruco_original`.
    std::vector<Dictionary> dictionariesFor(const std::vector<GroundTruthMarker>& truth, bool insists) const;
    bool seeks(int id) const;
    std::string frameOf(const Dictionary& from, int id) const;

    bool isOff = false;
    std::optional<Dictionary> dictionary;
    std::optional<double> size;
    std::set<int> ids;
    std::map<int, double> sizes;
    std::map<int, Vec3> offsets;
    std::string reference, prefix;
    SourceLocation referenceWhere;
};

struct MarkerDetection {
    std::string sensor;
    Dictionary dictionary;
    int id;
    std::string frame; ///< The marker's frame name, such as `aruco_100`.
    Quad corners;
    /// The black square's side, or a chessboard's square, in metres.
    double size;
    bool sizeIsGuessed;
    std::optional<Pose> worldFromOptical;
    /// The marker's pose in the optical frame, moved to the object's centre if there is an offset. Both are
    /// empty without camera info, and `truePose` also without ground truth.
    std::optional<Pose> pose, truePose;
    Vec3 offset = Vec3::Zero();
    std::array<Vec3, 4> rays; ///< Unit rays through the corners, in the optical frame.
    std::string opticalFrame; ///< A copy of `CameraObservation::opticalFrame`.
};

/// Detects the markers in one image. `truth` is used only for the true poses, and for the sizes and
/// dictionaries that the settings leave out. `unsoughtIds`, if not null, collects the ids that were decoded
/// but that the settings exclude.
std::vector<MarkerDetection> detectMarkers(const CameraObservation& cameraObservation,
                                           const MarkerSettings& settings,
                                           const std::vector<GroundTruthMarker>& truth, bool insists,
                                           std::set<int>* unsoughtIds = nullptr);

/// A marker's pose in the world frame, from all the cameras that see it.
struct FusedMarker {
    std::string frame;
    int id;
    std::vector<std::string> sensors;
    bool triangulated; ///< If false, the pose is the nearest camera's estimate.
    Pose pose;
    std::optional<Pose> truePose;
};

/// Fuses the detections of each marker. Those without a pose, or without a camera pose, are skipped.
std::vector<FusedMarker> fuseMarkers(const std::vector<MarkerDetection>& detections);

} // namespace rigsight
