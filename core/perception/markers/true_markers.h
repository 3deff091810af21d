#pragma once

#include "core/perception/markers/dictionaries.h"

namespace rigsight {

class Scene;

/// A marker that is really there. It is read from a surface's texture, so it need not be of Rigsight's
/// making.
struct GroundTruthMarker {
    Dictionary dictionary;
    int id;
    Pose worldFromMarker;
    double size;   ///< The black square's side, or a chessboard's square.
    bool mirrored; ///< No detector will read it.
    int link;
};

/// Chessboards are among them only where a texture's file is named as Rigsight names them, or `alsoSought` is
/// one.
std::vector<GroundTruthMarker> groundTruthMarkersIn(const Scene& scene,
                                                    const Dictionary* alsoSought = nullptr);

} // namespace rigsight
