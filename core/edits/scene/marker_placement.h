#pragma once

#include "core/perception/markers/patterns.h"

namespace rigsight {

class Scene;
struct Sensor;

struct MarkerPlacement {
    Pose pose;
    bool isClear = true; ///< All of it is seen, and it hides no other marker.
};

/// In the world: facing the camera where it can be read, or on what is nearer than that, and as near the
/// middle of the image as there is room. It reads the scene's textures, which can take a while.
MarkerPlacement markerPlacementFor(const Scene& scene, const Sensor& camera, const PatternSpec& spec);

} // namespace rigsight
