#pragma once

// Generates markers and calibration boards: as images, as models, and for printing.

#include "core/base/files/files.h"
#include "core/perception/markers/dictionaries.h"

namespace rigsight {

struct PatternSpec {
    std::string kind = "marker"; ///< One of `patternKinds`.
    std::string dictionary = "aruco_original";
    int id = 0;         ///< The first id. A cube and a ChArUco board use the following ids too.
    double size = 0.05; ///< The black square's side, or a board's square, in metres.
    Eigen::Vector2i squares{9, 6};

    /// Returns a name such as `aruco_582`.
    std::string name() const;
};

/// `marker`, `cube`, `chessboard` and `charuco`.
std::vector<std::string> patternKinds();

/// A pattern's black and white cells, including its white margin. A cube's six faces are laid out three
/// across and two down.
struct Pattern {
    Image<uint8_t> cells;
    double cellSize; ///< In metres.

    Vec2 size() const { return Vec2(cells.width(), cells.height()) * cellSize; }
    /// Returns the image with enough pixels in each cell to stay sharp as a texture.
    Image<uint8_t> enlarged() const;
};

/// Throws Failure if the spec is invalid.
Pattern patternOf(const PatternSpec& spec);

/// Returns the pattern's mesh, material and texture files, named after it. The mesh lies face up on its
/// origin, with its top towards +Y.
std::vector<FileContent> patternMeshFiles(const PatternSpec& spec);
/// Returns a static `<model>` that uses those files. `folder` is their path from the file that will hold it.
std::string patternModelXml(const PatternSpec& spec, const std::string& folder);
/// Returns all the files of a model folder.
std::vector<FileContent> patternModelFiles(const PatternSpec& spec);

/// Returns a page with the pattern at true scale: an SVG if `name` ends in `.svg`, and otherwise a PDF.
std::string printablePattern(const PatternSpec& spec, const fs::path& name);

} // namespace rigsight
