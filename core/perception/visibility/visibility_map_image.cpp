// Draws a `VisibilityMap` as an image. visibility_map.h declares the functions.

#include "core/base/numbers.h"
#include "core/base/round_step.h"
#include "core/perception/visibility/visibility_map.h"
#include "core/render/matrices.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {

Rgb8 colourOfFrustum(size_t index) {
    // These are legible on both themes and on most scenes. Orange is left for the selection.
    constexpr std::array<uint32_t, 20> palette{
        0x22B8F0, 0xF0559F, 0x3FC75A, 0x9460F5, 0xE6B800, 0x14BFA6, 0xF2604D, 0x5C8DFF, 0x9DBF21, 0xD96FE0,
        0x1478A0, 0xA8356E, 0x27823A, 0x6240A8, 0x9C7D00, 0x0D8070, 0xA6503A, 0x3D5EAD, 0x687F16, 0x8F6F78};
    const uint32_t rgb = palette[index % palette.size()];
    return {static_cast<uint8_t>(rgb >> 16U), static_cast<uint8_t>(rgb >> 8U), static_cast<uint8_t>(rgb)};
}

Image<Rgb8> colourImageOf(const VisibilityMap& map) {
    constexpr int side = VisibilityMap::cells;
    Image<Rgb8> image(side, side);
    for (size_t cell = 0; cell < image.size(); ++cell) {
        const int by = map.seenBy[cell];
        const Rgb8 colour =
            by >= 0 ? colourOfFrustum(by) : std::array{blindColour, overlapColour, solidColour}[-1 - by];
        const auto shade = [](uint8_t level) { return static_cast<uint8_t>(level / 4 + 112); };
        image[cell] = map.robots[cell] ? Rgb8{shade(colour.r), shade(colour.g), shade(colour.b)} : colour;
    }
    cv::Mat canvas = matrixOf(image, CV_8UC3);
    const double scale = side / 2.0 / map.radius;
    const auto pointOf = [&](const Vec2& place) {
        const Vec2 away = ((place - map.centre) * scale).cwiseMax(-1e5).cwiseMin(1e5);
        return cv::Point(cvRound(side / 2.0 + away.x()), cvRound(side / 2.0 - away.y()));
    };
    const auto label = [&](const std::string& text, cv::Point at) {
        int baseline = 0;
        const cv::Size size =
            cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, 0.45, 1, &baseline) + cv::Size(6, 8);
        cv::rectangle(canvas, {at - cv::Point(size) / 2, size}, {24, 26, 30}, cv::FILLED);
        cv::putText(canvas, text, at + cv::Point(3 - size.width / 2, size.height / 2 - 4),
                    cv::FONT_HERSHEY_SIMPLEX, 0.45, {225, 228, 234}, 1, cv::LINE_AA);
    };
    const double step = roundStepFrom(map.radius / 5);
    for (int ring = 1; ring * step < map.radius * 1.001; ++ring) {
        cv::circle(canvas, pointOf(map.centre), cvRound(ring * step * scale), {140, 140, 150}, 1,
                   cv::LINE_AA);
        label(formatNumber(ring * step, 3) + " m", pointOf(map.centre + Vec2(-0.707, -0.707) * ring * step));
    }
    label("+X", {side - 18, side / 2});
    label("+Y", {side / 2, 12});
    for (size_t index = 0; const Pose& viewpoint : map.viewpoints) {
        const Rgb8 colour = colourOfFrustum(map.devices[index++]);
        const Vec2 place = viewpoint.translation().head<2>();
        cv::line(canvas, pointOf(place), pointOf(place + viewpoint.linear().col(2).head<2>() * 16 / scale),
                 {0, 0, 0}, 2, cv::LINE_AA);
        cv::circle(canvas, pointOf(place), 5, {0, 0, 0}, cv::FILLED, cv::LINE_AA);
        cv::circle(canvas, pointOf(place), 3, cv::Scalar(colour.r, colour.g, colour.b), cv::FILLED,
                   cv::LINE_AA);
    }
    return image;
}

} // namespace rigsight
