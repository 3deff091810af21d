#include "core/datasets/recording/seen_markers.h"

#include "core/perception/detectors.h"

namespace rigsight {

std::shared_ptr<const Detectors> markerFinderFor(const DatasetConfig& datasetConfig) {
    return std::make_shared<const Detectors>(without(datasetConfig, {"detect/model", "detect/hot_spots"}),
                                             false);
}

void addDetectedMarkers(const Detectors& finder, const Scene& scene, Instant& instant) {
    std::vector<MarkerDetection> all;
    Scorers unused;
    for (SensorSample& sensorSample : instant.sensorSamples) {
        const std::vector<CameraObservation> cameraObservations =
            cameraObservationsOf(scene, sensorSample.measurement);
        for (size_t eye = 0; eye < cameraObservations.size(); ++eye) {
            AnnotatedImage& annotated = sensorSample.annotatedImages[eye];
            for (const MarkerDetection& found :
                 finder.look(cameraObservations[eye], &scene, unused).markers) {
                if (!found.pose)
                    continue;
                all.push_back(found);
                annotated.markers.push_back(
                    {found.frame, found.dictionary.name, found.id, found.size, *found.pose});
                if (found.truePose)
                    annotated.markers.back().worldFromTruth =
                        annotated.worldFromOptical * *found.truePose * Eigen::Translation3d(-found.offset);
            }
        }
    }
    for (const FusedMarker& marker : fuseMarkers(all))
        instant.transforms.push_back({"world", marker.frame, marker.pose});
}

} // namespace rigsight
