#include "core/perception/markers/patterns.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/render/matrices.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include <bit>

namespace rigsight {
namespace {

void stamp(const Image<uint8_t>& cells, int scale, int x, int y, Image<uint8_t>& sheet) {
    const cv::Rect place(x, y, cells.width() * scale, cells.height() * scale);
    cv::Mat part = matrixOf(sheet, CV_8UC1)(place);
    cv::resize(matrixOf(cells, CV_8UC1), part, place.size(), 0, 0, cv::INTER_NEAREST_EXACT);
}

/// The top left square is black, and markers fill three quarters of each white one, row by row, as OpenCV has
/// it.
Pattern boardOf(const PatternSpec& spec, const Dictionary* markers) {
    const int square = markers ? markers->cells * 8 : 1;
    if (spec.squares.minCoeff() < 4 || spec.squares.maxCoeff() > 50)
        throw Failure({}, "value-invalid", "a board has from 4 to 50 squares a side");
    Pattern board{{(spec.squares.x() + 2) * square, (spec.squares.y() + 2) * square, 255},
                  spec.size / square};
    int id = spec.id;
    for (int y = 1; y <= spec.squares.y(); ++y) {
        for (int x = 1; x <= spec.squares.x(); ++x) {
            if ((x + y) % 2 == 0)
                stamp({1, 1, 0}, square, x * square, y * square, board.cells);
            else if (markers)
                stamp(cellsOf(*markers, id++), 6, x * square + markers->cells, y * square + markers->cells,
                      board.cells);
        }
    }
    return board;
}

/// Returns rectangles that cover the black cells: each black run of a row, extended over identical rows
/// below.
std::vector<cv::Rect> blackRunsOf(const Image<uint8_t>& cells) {
    std::vector<cv::Rect> runs;
    for (int y = 0, rows = 1; y < cells.height(); y += rows) {
        const uint8_t* row = &cells.at(0, y);
        for (rows = 1;
             y + rows < cells.height() && std::equal(row, row + cells.width(), &cells.at(0, y + rows));)
            ++rows;
        for (int x = 0, end = 0; x < cells.width(); x = end) {
            while (end < cells.width() && row[end] == row[x])
                ++end;
            if (row[x] == 0)
                runs.emplace_back(x, y, end - x, rows);
        }
    }
    return runs;
}

std::string pdfOf(const Vec2& page, const std::string& content) {
    const std::array<std::string, 5> objects{
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        fmt::format("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {:.3f} {:.3f}] /Contents 4 0 R /Resources "
                    "<< /Font << /F 5 0 R >> >> >>",
                    page.x(), page.y()),
        fmt::format("<< /Length {} >>\nstream\n{}\nendstream", content.size(), content),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"};
    std::string pdf = "%PDF-1.6\n";
    std::string table = "xref\n0 6\n0000000000 65535 f \n";
    for (size_t i = 0; i < objects.size(); ++i) {
        table += fmt::format("{:010} 00000 n \n", pdf.size());
        pdf += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
    }
    return pdf + table +
           fmt::format("trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", pdf.size());
}

} // namespace

std::vector<std::string> patternKinds() {
    return {"marker", "cube", "chessboard", "charuco"};
}

std::string PatternSpec::name() const {
    const std::string family = kind == "chessboard" ? "" : Dictionary::named(dictionary).name;
    const std::string set = family == "aruco_original"
                                ? "aruco"
                                : std::string(family.starts_with("april") ? "" : "aruco_") + family;
    if (kind == "chessboard")
        return fmt::format("chessboard_{}x{}", squares.x(), squares.y());
    if (kind == "charuco")
        return fmt::format("charuco_{}x{}_{}_{}", squares.x(), squares.y(), set, id);
    return fmt::format("{}{}_{}", set, kind == "cube" ? "_cube" : "", id);
}

Image<uint8_t> Pattern::enlarged() const {
    const int longest = std::max(cells.width(), cells.height());
    // With a power of two, the cells' edges stay in place at each mipmap level.
    const auto scale =
        static_cast<int>(std::bit_floor<unsigned>(std::max(1, (longest < 12 ? 768 : 2048) / longest)));
    Image<uint8_t> large(cells.width() * scale, cells.height() * scale);
    stamp(cells, scale, 0, 0, large);
    return large;
}

Pattern patternOf(const PatternSpec& spec) {
    if (std::isnan(spec.size) || spec.size < 1e-3 || spec.size > 100)
        throw Failure({}, "value-invalid", "the size must be from 1 mm to 100 m");
    if (spec.kind == "chessboard")
        return boardOf(spec, nullptr);
    const Dictionary dictionary = Dictionary::named(spec.dictionary);
    if (dictionary.isChessboard())
        throw Failure({}, "value-invalid", "a chessboard has no markers; make it as a kind of its own");
    if (spec.kind == "charuco")
        return boardOf(spec, &dictionary);
    const int face = dictionary.cells + 2;
    const bool cube = spec.kind == "cube";
    Pattern pattern{{face * (cube ? 3 : 1), face * (cube ? 2 : 1), 255}, spec.size / dictionary.cells};
    for (int i = 0; i < (cube ? 6 : 1); ++i)
        stamp(cellsOf(dictionary, spec.id + i), 1, i % 3 * face + 1, i / 3 * face + 1, pattern.cells);
    return pattern;
}

std::string printablePattern(const PatternSpec& spec, const fs::path& name) {
    const Pattern pattern = patternOf(spec);
    const double cell = pattern.cellSize * 1000;
    const Vec2 size = pattern.size() * 1000;
    const std::string caption = fmt::format("{}: print at 100%; each black square is {} mm", spec.name(),
                                            formatNumber(spec.size * 1000, 6));
    const std::vector<cv::Rect> runs = blackRunsOf(pattern.cells);
    // The page in millimetres: A4, portrait or landscape, or larger if the pattern needs it.
    const Vec2 page = (size + Vec2(20, 30))
                          .cwiseMax(size.x() > 190 && size.x() > size.y() ? Vec2(297, 210) : Vec2(210, 297));
    const Vec2 corner = (page - size) / 2;
    std::string path;
    if (toLower(name.extension().string()) == ".svg") {
        for (const cv::Rect& run : runs)
            path += fmt::format("M{} {}h{}v{}h-{}z", run.x, run.y, run.width, run.height, run.width);
        return fmt::format(
            R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" fill="#fff"/>
<path transform="translate({2} {3}) scale({4})" d="{5}"/>
<text x="10" y="{6}" font-family="sans-serif" font-size="3" fill="#777">{7}</text>
</svg>
)svg",
            page.x(), page.y(), corner.x(), corner.y(), cell, path, page.y() - 8, caption);
    }
    constexpr double points = 72 / 25.4;
    for (const cv::Rect& run : runs)
        path += fmt::format("{} {} {} {} re\n", run.x, run.y, run.width, run.height);
    return pdfOf(
        page * points,
        fmt::format("q {0:.6f} 0 0 {1:.6f} {2:.4f} {3:.4f} cm\n{4}f Q\n0.5 g BT /F 8 Tf 28 22 Td ({5}) Tj ET",
                    cell * points, -cell * points, corner.x() * points, (page.y() - corner.y()) * points,
                    path, caption));
}

} // namespace rigsight
