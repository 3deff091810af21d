#include "core/datasets/files/masks.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

using Contour = std::vector<cv::Point>;

/// Joins `piece` to `outline` by a cut that leaves the nearest corner, goes round `piece` and returns.
void splice(Contour& outline, Contour piece) {
    const auto nearestCorner = [](Contour& contour, cv::Point point) {
        return std::ranges::min_element(
            contour, {}, [&](cv::Point corner) { return (corner - point).ddot(corner - point); });
    };
    std::ranges::rotate(piece, nearestCorner(piece, *nearestCorner(outline, piece.front())));
    const auto from = nearestCorner(outline, piece.front());
    piece.push_back(piece.front());
    piece.push_back(*from);
    outline.insert(from + 1, piece.begin(), piece.end());
}

} // namespace

std::vector<std::vector<int64_t>> runLengthsOf(const Image<uint16_t>& numbers, size_t count) {
    std::vector<std::vector<int64_t>> runs(count + 1);
    std::vector<int64_t> ends(count + 1);
    uint16_t current = 0;
    int64_t start = 0;
    int64_t at = 0;
    const auto endRun = [&] {
        runs[current].insert(runs[current].end(), {start - ends[current], at - start});
        start = ends[current] = at;
    };
    for (int x = 0; x < numbers.width(); ++x) {
        for (int y = 0; y < numbers.height(); ++y, ++at) {
            if (numbers.at(x, y) != current) {
                endRun();
                current = numbers.at(x, y);
            }
        }
    }
    endRun();
    for (size_t number = 1; number <= count; ++number)
        if (ends[number] < at)
            runs[number].push_back(at - ends[number]);
    runs.erase(runs.begin());
    return runs;
}

std::string cocoRunString(const std::vector<int64_t>& runs) {
    std::string text;
    for (size_t i = 0; i < runs.size(); ++i) {
        // Each run is stored as its difference from the run two back, in signed groups of five bits with a
        // sixth continuation bit.
        int64_t rest = runs[i] - (i > 2 ? runs[i - 2] : 0);
        for (bool more = true; more;) {
            const int64_t group = rest & 0x1F;
            rest >>= 5;
            more = rest != ((group & 0x10) != 0 ? -1 : 0);
            text += static_cast<char>('0' + group + (more ? 0x20 : 0));
        }
    }
    return text;
}

std::vector<int64_t> runsOfCocoString(std::string_view text) {
    std::vector<int64_t> runs;
    int64_t value = 0;
    int shift = 0;
    for (const char c : text) {
        const int64_t group = c - '0';
        value |= (group & 0x1F) << shift;
        shift = std::min(shift + 5, 35);
        if ((group & 0x20) != 0)
            continue;
        value -= (group & 0x10) != 0 ? int64_t{1} << shift : 0;
        runs.push_back(value + (runs.size() > 2 ? runs[runs.size() - 2] : 0));
        value = shift = 0;
    }
    return runs;
}

std::vector<Vec2> outlineOf(const Image<uint16_t>& numbers, uint16_t number,
                            const Eigen::AlignedBox2d& bounds) {
    const cv::Mat all(numbers.height(), numbers.width(), CV_16UC1, const_cast<uint16_t*>(numbers.data()));
    const cv::Rect region = cv::Rect(cv::Point(cvFloor(bounds.min().x()) - 1, cvFloor(bounds.min().y()) - 1),
                                     cv::Point(cvCeil(bounds.max().x()) + 1, cvCeil(bounds.max().y()) + 1)) &
                            cv::Rect({}, all.size());
    // OpenCV's contours run through pixel centres, so it is given a grid of half pixels.
    cv::Mat halves = cv::Mat::zeros(region.height * 2 + 1, region.width * 2 + 1, CV_8UC1);
    cv::Mat inner = halves(cv::Rect({}, region.size() * 2));
    cv::resize(all(region) == number, inner, inner.size(), 0, 0, cv::INTER_NEAREST);
    cv::dilate(halves, halves, cv::Mat::ones(2, 2, CV_8UC1), {1, 1});
    std::vector<Contour> contours;
    cv::findContours(halves, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    for (Contour& contour : contours) {
        // OpenCV also cuts across each inner corner. The corner is restored from the two ends of the cut.
        Contour corners;
        for (size_t i = 0; i < contour.size(); ++i) {
            const cv::Point from = contour[i];
            const cv::Point to = contour[(i + 1) % contour.size()];
            if (from.x % 2 == 0 && from.y % 2 == 0)
                corners.push_back(from / 2);
            else if (from.x != to.x && from.y != to.y)
                corners.emplace_back((from.x % 2 == 0 ? from.x : to.x) / 2,
                                     (from.y % 2 == 0 ? from.y : to.y) / 2);
        }
        contour = std::move(corners);
    }
    std::erase_if(contours, [](const Contour& contour) { return contour.size() < 3; });
    constexpr size_t mostPieces = 200; // the rest are specks, and each costs a search
    std::ranges::stable_sort(contours, std::greater(),
                             [](const Contour& contour) { return cv::contourArea(contour); });
    std::vector<Vec2> polygon;
    if (contours.empty())
        return polygon;
    for (size_t i = 1; i < std::min(contours.size(), mostPieces); ++i)
        splice(contours[0], contours[i]);
    for (const cv::Point corner : contours[0])
        polygon.emplace_back(corner.x + region.x, corner.y + region.y);
    return polygon;
}

void fillPolygon(const std::vector<Vec2>& polygon, int width, int height,
                 const std::function<void(size_t)>& take) {
    const auto firstPast = [](double edge, int limit) {
        return static_cast<int>(std::fmin(std::fmax(std::ceil(edge - 0.5), 0), limit));
    };
    std::vector<std::vector<double>> crossings(height);
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& a = polygon[i];
        const Vec2& b = polygon[(i + 1) % polygon.size()];
        const auto& [top, bottom] = a.y() < b.y() ? std::tie(a, b) : std::tie(b, a);
        for (int y = firstPast(top.y(), height); y < firstPast(bottom.y(), height); ++y)
            crossings[y].push_back(
                std::lerp(top.x(), bottom.x(), (y + 0.5 - top.y()) / (bottom.y() - top.y())));
    }
    for (int y = 0; y < height; ++y) {
        std::ranges::sort(crossings[y]);
        for (size_t i = 0; i + 1 < crossings[y].size(); i += 2)
            for (int x = firstPast(crossings[y][i], width); x < firstPast(crossings[y][i + 1], width); ++x)
                take(static_cast<size_t>(y) * width + x);
    }
}

} // namespace rigsight
