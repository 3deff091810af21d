#pragma once

#include "core/model/dataset_config.h"
#include "core/perception/markers/true_markers.h"
#include "core/perception/observation.h"

#include <set>

namespace rigsight {

/// A configuration's `detect/markers`.
struct MarkerSettings {
    /// Throws Failure, at the configuration's line.
    explicit MarkerSettings(const DatasetConfig& datasetConfig);

    /// Those to try: the stated one, or those that `truth` has or, with none and `insists`, the usual ones.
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
    std::string frame; ///< Its own name, as in `aruco_100`.
    Quad corners;
    double size;
    bool sizeIsGuessed;
    std::optional<Pose> worldFromOptical;
    /// In the optical frame, and at the object's centre where there is an offset. Empty with no camera info.
    std::optional<Pose> pose, truePose;
    Vec3 offset = Vec3::Zero();
    std::array<Vec3, 4> rays; ///< Through the corners, in the optical frame.
    std::string opticalFrame; ///< As the sighting has it.
};

/// The truth gives only the errors, and the sizes and dictionaries that the settings leave out.
std::vector<MarkerDetection> detectMarkers(const CameraObservation& cameraObservation,
                                           const MarkerSettings& settings,
                                           const std::vector<GroundTruthMarker>& truth, bool insists,
                                           std::set<int>* unsoughtIds = nullptr);

/// A marker in the world, from all the cameras that see it.
struct FusedMarker {
    std::string frame;
    int id;
    std::vector<std::string> sensors;
    bool triangulated; ///< Otherwise it is the nearest camera's own.
    Pose pose;
    std::optional<Pose> truePose;
};

/// Of those whose cameras have a place in the world.
std::vector<FusedMarker> fuseMarkers(const std::vector<MarkerDetection>& detections);

} // namespace rigsight
