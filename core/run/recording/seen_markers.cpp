#include "core/run/recording/seen_markers.h"

#include "core/perception/detectors.h"

namespace rigsight {

std::shared_ptr<const Detectors> markerFinderFor(const Recipe& recipe) {
    return std::make_shared<const Detectors>(without(recipe, {"detect/model", "detect/hot_spots"}), false);
}

void addSeenMarkers(const Detectors& finder, const Scene& scene, Instant& instant) {
    std::vector<MarkerDetection> all;
    Scorers unused;
    for (Firing& firing : instant.firings) {
        const std::vector<Sighting> sightings = sightingsOf(scene, firing.measurement);
        for (size_t eye = 0; eye < sightings.size(); ++eye) {
            Shot& shot = firing.shots[eye];
            for (const MarkerDetection& found : finder.look(sightings[eye], &scene, unused).markers) {
                if (!found.pose)
                    continue;
                all.push_back(found);
                shot.markers.push_back(
                    {found.frame, found.dictionary.name, found.id, found.size, *found.pose});
                if (found.truePose)
                    shot.markers.back().worldFromTruth =
                        shot.worldFromOptical * *found.truePose * Eigen::Translation3d(-found.offset);
            }
        }
    }
    for (const FusedMarker& marker : fuseMarkers(all))
        instant.transforms.push_back({"world", marker.frame, marker.pose});
}

} // namespace rigsight
