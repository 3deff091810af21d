#include "core/datasets/readers/top_view.h"

#include "core/base/bytes.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

std::vector<Vec2> pointsOfScan(const Json& scan) {
    std::vector<Vec2> points;
    double angle = scan.at("angle_min");
    for (const double range : scan.at("ranges")) {
        if (range >= scan.at("range_min") && range < scan.at("range_max"))
            points.emplace_back(range * std::cos(angle), range * std::sin(angle));
        angle += scan.at("angle_increment").get<double>();
    }
    return points;
}

std::vector<Vec2> pointsOfCloud(const Json& cloud) {
    constexpr int float32 = 7;
    std::map<std::string, size_t> offsets;
    for (const Json& field : cloud.at("fields"))
        if (field.at("datatype") == float32)
            offsets[field.at("name")] = field.at("offset");
    const size_t step = cloud.at("point_step");
    if (!offsets.contains("x") || !offsets.contains("y") || step == 0)
        throw Failure({}, "format-unknown", "the cloud has no x and y of 32-bit floats");
    std::vector<Vec2> points;
    for (ByteReader data(bytesOf(cloud.at("data").get_binary())); data.left() >= step;) {
        const std::string_view point = data.raw(step);
        const auto at = [&](const char* name) {
            return ByteReader(point.substr(std::min(offsets[name], step))).get<float>();
        };
        points.emplace_back(at("x"), at("y"));
    }
    return points;
}

} // namespace

ImageReading topViewOfMessage(const Json& message) {
    constexpr int side = 720;
    std::vector<Vec2> points = message.contains("ranges") ? pointsOfScan(message) : pointsOfCloud(message);
    std::erase_if(points, [](const Vec2& point) { return !(point.norm() < 1e4); });
    // The radius shown is a power of two that covers 90% of the points, so the scale seldom changes between
    // frames.
    const auto far = points.begin() + std::ssize(points) * 9 / 10;
    std::ranges::nth_element(points, far, {}, [](const Vec2& point) { return point.squaredNorm(); });
    const double reach = std::exp2(std::ceil(std::log2(points.empty() ? 2 : std::max(2.0, far->norm()))));
    const double pixelsPerMetre = side / (2 * reach);

    Image<Rgb8> image(side, side);
    cv::Mat canvas(side, side, CV_8UC3, image.data());
    canvas.setTo(cv::Scalar(24, 26, 30));
    const cv::Point middle(side / 2, side / 2);
    for (int metres = 0; metres <= reach; metres += reach > 16 ? 10 : 1)
        cv::circle(canvas, middle, std::max(3, cvRound(metres * pixelsPerMetre)), {70, 74, 82}, 1,
                   cv::LINE_AA);
    for (const Vec2& point : points)
        cv::circle(canvas,
                   middle -
                       cv::Point(cvRound(point.y() * pixelsPerMetre), cvRound(point.x() * pixelsPerMetre)),
                   1, {255, 190, 70}, cv::FILLED);
    return {&colourChannel, share(std::move(image))};
}

} // namespace rigsight
