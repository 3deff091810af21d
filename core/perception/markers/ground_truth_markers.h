#pragma once

// Finds a scene's ground-truth markers by decoding its textures.

#include "core/perception/markers/dictionaries.h"

namespace rigsight {

class Scene;

/// A marker in the scene. It is decoded from a surface's texture, so Rigsight need not have generated it.
struct GroundTruthMarker {
    Dictionary dictionary;
    int id;
    Pose worldFromMarker;
    double size;   ///< The black square's side, or a chessboard's square, in metres.
    bool mirrored; ///< No detector can decode a mirrored marker.
    int link;
};

/// Returns the scene's markers. Chessboards are found only if a texture's file is named as Rigsight names
/// them, or if `alsoSought` is a chessboard.
std::vector<GroundTruthMarker> groundTruthMarkersIn(const Scene& scene,
                                                    const Dictionary* alsoSought = nullptr);

} // namespace rigsight
