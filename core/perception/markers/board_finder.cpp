#include "core/perception/markers/board_finder.h"

#include "core/base/threads/parallel.h"
#include "core/perception/markers/dictionaries.h"
#include "core/render/matrices.h"

#include <fmt/core.h>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>
#include <set>

namespace rigsight {
namespace {

constexpr size_t fewestMarkers = 6;
constexpr size_t fewestCharucoCorners = 8;

/// How a ChArUco board numbers its markers: row by row, in every other square.
struct CharucoLayout {
    int columns, parity, firstId;

    cv::Point2f centreOf(int id) const {
        const int index = 2 * (id - firstId) + (columns % 2 == 0 ? 0 : parity);
        const int row = index / columns;
        const int column = index % columns + (columns % 2 == 0 ? (row + parity) % 2 : 0);
        return {static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
    }
};

/// The markers of one photo, placed on a board of some layout.
struct MarkerGrid {
    std::vector<cv::Point2f> onBoard, pixels, predicted;
    cv::Mat imageFromBoard;
    double error = 1; ///< The RMS error of the homography, in squares, up to 1.

    MarkerGrid(const std::vector<FoundQuad>& quads, const CharucoLayout& layout) {
        using Line = Eigen::Hyperplane<double, 2>;
        for (const auto& [id, corners] : quads) {
            const Vec2 centre =
                Line::Through(corners[0], corners[2]).intersection(Line::Through(corners[1], corners[3]));
            onBoard.push_back(layout.centreOf(id));
            pixels.emplace_back(centre.x(), centre.y());
        }
        imageFromBoard = quads.size() < fewestMarkers ? cv::Mat() : cv::findHomography(onBoard, pixels);
        if (imageFromBoard.empty())
            return;
        std::vector<cv::Point2f> back;
        cv::perspectiveTransform(onBoard, predicted, imageFromBoard);
        cv::perspectiveTransform(pixels, back, imageFromBoard.inv());
        error = std::fmin(cv::norm(back, onBoard) / std::sqrt(back.size()), 1);
    }
};

constexpr double mostGridError = 0.2;

std::optional<CharucoLayout> charucoLayoutOf(const std::vector<std::vector<FoundQuad>>& photos) {
    constexpr int mostColumns = 40;
    int firstId = std::numeric_limits<int>::max();
    for (const std::vector<FoundQuad>& quads : photos)
        firstId = quads.size() < fewestMarkers ? firstId : std::min(firstId, quads.front().id);
    const auto& fullest = *std::ranges::max_element(photos, {}, &std::vector<FoundQuad>::size);
    std::optional<CharucoLayout> best;
    double least = mostGridError;
    for (int columns = 3; columns <= mostColumns; ++columns)
        for (const int parity : {0, 1})
            if (const double error = MarkerGrid(fullest, {columns, parity, firstId}).error; error < least) {
                least = error;
                best = {columns, parity, firstId};
            }
    return best;
}

/// Returns each corner that lies between two detected markers.
BoardView charucoViewOf(const Image<uint8_t>& grey, const std::vector<FoundQuad>& quads,
                        const CharucoLayout& layout) {
    const MarkerGrid grid(quads, layout);
    BoardView view;
    for (size_t a = 0; a < quads.size() && grid.error < mostGridError; ++a)
        for (size_t b = 0; b < a; ++b) {
            if (cv::norm(grid.onBoard[a] - grid.onBoard[b]) > 1.5 || quads[a].id == quads[b].id)
                continue;
            const cv::Point2f onBoard = (grid.onBoard[a] + grid.onBoard[b]) / 2;
            std::vector corner{onBoard};
            cv::perspectiveTransform(corner, corner, grid.imageFromBoard);
            corner[0] += (grid.pixels[a] - grid.predicted[a] + grid.pixels[b] - grid.predicted[b]) /
                         2; // the lens's distortion
            // The window must stay clear of the markers.
            double clear = INFINITY;
            for (const size_t marker : {a, b})
                for (const Vec2& each : quads[marker].corners)
                    clear =
                        std::min(clear, (each - Vec2(corner[0].x, corner[0].y)).lpNorm<Eigen::Infinity>());
            const int window = std::clamp(static_cast<int>(clear) - 2, 2, 12);
            if (!cv::Rect2f(0, 0, static_cast<float>(grey.width()), static_cast<float>(grey.height()))
                     .contains(corner[0]))
                continue;
            cv::cornerSubPix(matrixOf(grey, CV_8UC1), corner, {window, window}, {-1, -1},
                             {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 50, 1e-3});
            view.onBoard.emplace_back(onBoard.x, onBoard.y);
            view.pixels.emplace_back(corner[0].x, corner[0].y);
        }
    return view.pixels.size() < fewestCharucoCorners ? BoardView() : view;
}

/// Returns the largest dictionary of the family that decodes most markers; null if none decodes enough.
const Dictionary* dictionaryIn(const std::vector<Image<uint8_t>>& probes) {
    const std::vector<Dictionary>& all = markerDictionaries();
    std::vector<size_t> counts(all.size());
    parallelFor(all.size(), [&](size_t i) {
        if (i + 1 == all.size() || !all[i].isOfFamily(all[i + 1]))
            for (const Image<uint8_t>& probe : probes)
                counts[i] = std::max(counts[i], findQuads(probe, all[i], true).size());
    });
    const auto best = std::ranges::max_element(counts);
    return *best < fewestMarkers ? nullptr : &all[best - counts.begin()];
}

/// Returns the squares of the chessboard, with the longer side first; 0 if the probes show none.
Eigen::Vector2i chessboardSquaresIn(const std::vector<Image<uint8_t>>& probes) {
    std::set<std::pair<int, int>> guesses;
    for (const Image<uint8_t>& probe : probes) {
        std::vector<cv::Point2f> corners;
        if (cv::Mat layout; std::min(probe.width(), probe.height()) >= 32 &&
                            cv::findChessboardCornersSB(matrixOf(probe, CV_8UC1), {4, 3}, corners,
                                                        cv::CALIB_CB_LARGER, layout))
            guesses.insert(std::minmax(layout.cols, layout.rows));
    }
    // OpenCV's guess can miss a row, or add the board's border. The right one finds the most corners in all.
    Eigen::Vector2i best(0, 0);
    for (size_t most = 0; const auto& [shorter, longer] : guesses) {
        const Eigen::Vector2i squares(longer + 1, shorter + 1);
        std::atomic<size_t> corners = 0;
        parallelFor(probes.size(), [&](size_t i) { corners += findChessboard(probes[i], squares).size(); });
        best = corners > most ? squares : best;
        most = std::max<size_t>(most, corners);
    }
    return best;
}

} // namespace

FoundBoards findBoards(size_t count, const std::function<Image<uint8_t>(size_t)>& photo) {
    std::vector<Image<uint8_t>> probes(std::min<size_t>(count, 8));
    parallelFor(probes.size(), [&](size_t i) { probes[i] = photo(i * count / probes.size()); });
    FoundBoards found{.views = std::vector<BoardView>(count)};
    if (const Dictionary* dictionary = dictionaryIn(probes)) {
        std::vector<std::vector<FoundQuad>> quads(count);
        parallelFor(count, [&](size_t i) { quads[i] = findQuads(photo(i), *dictionary, true); });
        if (const auto layout = charucoLayoutOf(quads)) {
            parallelFor(count,
                        [&](size_t i) { found.views[i] = charucoViewOf(photo(i), quads[i], *layout); });
            found.description = fmt::format("a ChArUco board of {} columns", layout->columns);
            return found;
        }
    }
    if (const Eigen::Vector2i squares = chessboardSquaresIn(probes); squares.x() > 0) {
        parallelFor(count, [&](size_t i) {
            found.views[i] = chessboardViewOf(findChessboard(photo(i), squares), squares);
        });
        found.description = fmt::format("a chessboard of {}x{} squares", squares.x(), squares.y());
        found.isSymmetric = true;
    }
    return found;
}

} // namespace rigsight
