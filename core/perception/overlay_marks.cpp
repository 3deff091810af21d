#include "core/perception/overlay_marks.h"

#include "core/render/matrices.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

constexpr Rgb8 plainCyan{60, 220, 255};
constexpr Rgb8 hitGreen{70, 230, 110};
constexpr Rgb8 alarmRed{255, 90, 90};
constexpr Rgb8 missAmber{255, 195, 60};
constexpr Rgb8 ignoredGrey{190, 195, 205};

std::vector<Vec2> lineAround(const Eigen::AlignedBox2d& box) {
    return {box.min(), {box.max().x(), box.min().y()}, box.max(), {box.min().x(), box.max().y()}, box.min()};
}

} // namespace

void addMarks(const MarkerDetection& marker, const Lens* lens, std::vector<Mark>& marks) {
    const Vec2 toEdges = Vec2::Constant(0.5);
    Mark outline{.colour = plainCyan,
                 .text =
                     marker.dictionary.isChessboard() ? marker.dictionary.name : std::to_string(marker.id)};
    for (size_t i = 0; i <= 4; ++i)
        outline.line.emplace_back(marker.corners[i % 4] + toEdges);
    marks.push_back(std::move(outline));
    const std::array<Rgb8, 3> colours{{{255, 60, 60}, {50, 220, 50}, {70, 120, 255}}};
    for (int axis = 0; axis < 3 && marker.pose && lens; ++axis) {
        const auto from = lens->project(marker.pose->translation());
        const auto to = lens->project(
            *marker.pose * (Vec3::Unit(axis) * marker.size * marker.dictionary.extent().minCoeff() * 0.8));
        if (from && to)
            marks.push_back({{*from + toEdges, *to + toEdges}, colours[axis]});
    }
}

void addMarks(const MatchResult& matchResult, std::vector<Mark>& marks) {
    for (size_t i = 0; i < matchResult.truth.size(); ++i)
        if (!matchResult.found[i] && !matchResult.truth[i].isCrowd)
            marks.push_back({lineAround(matchResult.truth[i].pixels), missAmber,
                             "missed " + matchResult.truth[i].className});
    for (size_t i = 0; const Detection& detection : matchResult.detections) {
        const MatchOutcome outcome = matchResult.outcomes[i++];
        marks.push_back({lineAround(detection.pixels),
                         std::array{hitGreen, alarmRed, ignoredGrey, plainCyan}[static_cast<size_t>(outcome)],
                         outcome == MatchOutcome::Ignored
                             ? ""
                             : fmt::format("{}{} {:.2f}", outcome == MatchOutcome::FalseAlarm ? "false " : "",
                                           detection.className, detection.score)});
    }
}

Image<Rgb8> withMarks(const Image<Rgb8>& image, const std::vector<Mark>& marks) {
    constexpr int fractionBits = 4;
    Image<Rgb8> result = image.clone();
    cv::Mat canvas = matrixOf(result, CV_8UC3);
    const double scale = std::max(0.35, canvas.cols / 2400.0);
    for (const Mark& mark : marks) {
        const cv::Scalar colour(mark.colour.r, mark.colour.g, mark.colour.b);
        std::vector<cv::Point> points;
        Eigen::AlignedBox2d bounds;
        for (const Vec2& edge : mark.line) {
            const Vec2 near = edge.cwiseMax(-1e5).cwiseMin(1e5);
            bounds.extend(near);
            points.emplace_back(cvRound((near.x() - 0.5) * (1 << fractionBits)),
                                cvRound((near.y() - 0.5) * (1 << fractionBits)));
        }
        cv::polylines(canvas, points, false, colour, 1 + canvas.cols / 1200, cv::LINE_AA, fractionBits);
        if (mark.text.empty())
            continue;
        int baseline = 0;
        const cv::Size size =
            cv::getTextSize(mark.text, cv::FONT_HERSHEY_SIMPLEX, scale, 1, &baseline) + cv::Size(4, 6);
        const cv::Point corner(std::min(cvFloor(bounds.min().x()), canvas.cols - size.width),
                               std::max(0, cvFloor(bounds.min().y()) - size.height - 2));
        cv::rectangle(canvas, cv::Rect(corner, size), colour, cv::FILLED);
        cv::putText(canvas, mark.text, corner + cv::Point(2, size.height - 4), cv::FONT_HERSHEY_SIMPLEX,
                    scale, {0, 0, 0}, 1, cv::LINE_AA);
    }
    return result;
}

} // namespace rigsight
