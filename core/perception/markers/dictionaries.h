#pragma once

// ArUco and AprilTag dictionaries and chessboards, and finding their corners in an image with OpenCV.

#include "core/base/geometry.h"
#include "core/base/image.h"

#include <optional>
#include <string>
#include <vector>

namespace rigsight {

/// One of OpenCV's marker dictionaries, or a plain chessboard, which counts as a dictionary of one.
struct Dictionary {
    std::string name;
    int openCv = -1; ///< OpenCV's number for the dictionary; -1 for a chessboard.
    int cells = 0;   ///< The cells along a marker's side, including the black border.
    int ids = 1;
    Eigen::Vector2i squares{0, 0}; ///< A chessboard's squares across and down.

    /// Finds a dictionary by name. OpenCV's spelling, such as `DICT_4X4_50`, is accepted too. Throws Failure.
    static Dictionary named(const std::string& name);

    bool isChessboard() const { return openCv < 0; }
    /// Whether the two share their markers and ids, as `4x4_50` does with the start of `4x4_1000`.
    bool isOfFamily(const Dictionary& other) const;
    /// The size of the rectangle between the four detected corners, in marker sides or chessboard squares.
    Vec2 extent() const { return isChessboard() ? Vec2(squares.x() - 2, squares.y() - 2) : Vec2(1, 1); }
    bool operator==(const Dictionary& other) const { return name == other.name; }
};

/// Returns all the marker dictionaries. Families with more cells come first, and each is in order of size.
const std::vector<Dictionary>& markerDictionaries();

/// A marker's corners in pixels, clockwise from its own top left. The first pixel's centre is (0, 0).
using Quad = std::array<Vec2, 4>;

struct FoundQuad {
    int id;
    Quad corners;
};

/// Finds markers, with corners accurate to about a pixel. `exact` turns error correction off.
std::vector<FoundQuad> findQuads(const Image<uint8_t>& grey, const Dictionary& dictionary,
                                 bool exact = false);
/// Returns a chessboard's inner corners, row by row, with sub-pixel accuracy. Empty unless all are found.
std::vector<Vec2> findChessboard(const Image<uint8_t>& grey, const Eigen::Vector2i& squares);

/// Returns a marker's image with one pixel for each cell. Throws Failure if the id is out of range.
Image<uint8_t> cellsOf(const Dictionary& dictionary, int id);

} // namespace rigsight
