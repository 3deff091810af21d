#pragma once

#include "core/base/geometry.h"
#include "core/base/image.h"

#include <optional>
#include <string>
#include <vector>

namespace rigsight {

/// One of OpenCV's sets of markers, or a plain chessboard, which counts as a set of one.
struct Dictionary {
    std::string name;
    int openCv = -1; ///< Its number there; -1 for a chessboard.
    int cells = 0;   ///< Along a side, with the black border.
    int ids = 1;
    Eigen::Vector2i squares{0, 0}; ///< Of a chessboard.

    /// Also as OpenCV spells it, as in `DICT_4X4_50`. Throws Failure.
    static Dictionary named(const std::string& name);

    bool isChessboard() const { return openCv < 0; }
    /// `4x4_50` is the start of `4x4_1000`, and has the same ids.
    bool isOfFamily(const Dictionary& other) const;
    /// Between the four corners that are found, where the marker's side or the board's square is 1.
    Vec2 extent() const { return isChessboard() ? Vec2(squares.x() - 2, squares.y() - 2) : Vec2(1, 1); }
    bool operator==(const Dictionary& other) const { return name == other.name; }
};

/// Those of each family are in order of size, and families with more cells come first.
const std::vector<Dictionary>& markerDictionaries();

/// Clockwise from the marker's own top left. The first pixel's centre is (0, 0).
using Quad = std::array<Vec2, 4>;

struct FoundQuad {
    int id;
    Quad corners;
};

/// To about a pixel. With `exact`, no wrong cell is forgiven.
std::vector<FoundQuad> findQuads(const Image<uint8_t>& grey, const Dictionary& dictionary,
                                 bool exact = false);
/// Its inner corners, row by row and to a fraction of a pixel; empty unless all are found.
std::vector<Vec2> findChessboard(const Image<uint8_t>& grey, const Eigen::Vector2i& squares);

/// One pixel for each cell.
Image<uint8_t> cellsOf(const Dictionary& dictionary, int id);

} // namespace rigsight
