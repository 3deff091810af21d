#pragma once

// Markers and boards: as images, as models, and for printing.

#include "core/base/files/files.h"
#include "core/perception/markers/dictionaries.h"

namespace rigsight {

struct PatternSpec {
    std::string kind = "marker"; ///< One of `patternKinds`.
    std::string dictionary = "aruco_original";
    int id = 0;         ///< The first: a cube and a ChArUco board take those that follow too.
    double size = 0.05; ///< The black square's side, or a board's square, in metres.
    Eigen::Vector2i squares{9, 6};

    /// `aruco_582`
    std::string name() const;
};

/// `marker`, `cube`, `chessboard` and `charuco`.
std::vector<std::string> patternKinds();

/// Black and white, with its white margin. A cube's six faces are three across and two down.
struct Pattern {
    Image<uint8_t> cells;
    double cellSize; ///< In metres.

    Vec2 size() const { return Vec2(cells.width(), cells.height()) * cellSize; }
    /// With enough pixels in each cell to stay sharp as a texture.
    Image<uint8_t> enlarged() const;
};

/// Throws Failure.
Pattern patternOf(const PatternSpec& spec);

/// Its mesh, material and texture, named after it. It lies face up on its origin, with its top towards +Y.
std::vector<FileContent> patternMeshFiles(const PatternSpec& spec);
/// A static `<model>` of those files, which are in `folder` from the file that will hold it.
std::string patternModelXml(const PatternSpec& spec, const std::string& folder);
/// All of a model's folder.
std::vector<FileContent> patternModelFiles(const PatternSpec& spec);

/// At true scale, as an SVG if the name says so and otherwise a PDF.
std::string printablePattern(const PatternSpec& spec, const fs::path& name);

} // namespace rigsight
