#pragma once

// Finds a chessboard or a ChArUco board in photos, without being told its layout.

#include "core/base/image.h"
#include "core/perception/markers/lens_fit.h"

#include <functional>

namespace rigsight {

struct FoundBoards {
    std::string description;      ///< Such as "a chessboard of 10x7 squares"; empty if there is no board.
    std::vector<BoardView> views; ///< One for each photo; empty where the board was not found.
    bool isSymmetric = false;     ///< Whether a view's corners may be numbered from the opposite end.
};

/// `photo` loads one of `count` photos, and is called from several threads.
FoundBoards findBoards(size_t count, const std::function<Image<uint8_t>(size_t)>& photo);

} // namespace rigsight
