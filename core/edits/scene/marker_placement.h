#pragma once

// Chooses a pose for a new marker at which a camera can detect it.

#include "core/perception/markers/patterns.h"

namespace rigsight {

class Scene;
struct Sensor;

struct MarkerPlacement {
    Pose pose;
    bool isClear = true; ///< True if the marker is fully visible and hides no other marker.
};

/// Returns a world pose that faces the camera at a distance where the marker is readable, or that lies on a
/// nearer surface. It is as close to the image centre as there is room. This reads the scene's textures,
/// which can be slow.
MarkerPlacement markerPlacementFor(const Scene& scene, const Sensor& camera, const PatternSpec& spec);

} // namespace rigsight
