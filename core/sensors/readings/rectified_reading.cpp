#include "core/sensors/readings/rectified_reading.h"

#include "core/base/threads/parallel.h"
#include "core/sensors/params/config.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

template <typename Pixel>
ImageReading remapped(const Image<Pixel>& raw, int type, const cv::Mat& sources,
                      int interpolation = cv::INTER_LINEAR) {
    Image<Pixel> result(raw.width(), raw.height());
    cv::Mat target(raw.height(), raw.width(), type, result.data());
    cv::remap(cv::Mat(raw.height(), raw.width(), type, const_cast<Pixel*>(raw.data())), target, sources, {},
              interpolation);
    return {.pixels = share(std::move(result))};
}

} // namespace

bool needsRectifying(const Lens& lens, const Config& config) {
    return (!lens.keepsLinesStraight() || config.stated("camera/projection") ||
            config.stated("camera/rectification")) &&
           !lens.calibration().distortion.empty();
}

ImageReading rectified(const ImageReading& image, const Lens& lens, const Calibration& calibration) {
    using Rows = Eigen::Matrix<double, 3, 4, Eigen::RowMajor>;
    const Eigen::Matrix3d view = Rows(calibration.projectionMatrix().data()).leftCols<3>();
    const Eigen::Matrix3d turn = Eigen::Matrix3d(calibration.rectificationMatrix().data()).transpose();
    const Eigen::Matrix3d rayFromPixel = (view * turn).inverse();
    cv::Mat_<cv::Vec2f> sources(lens.height(), lens.width());
    parallelFor(lens.height(), [&](size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < lens.width(); ++x) {
            const Vec2 outside(-10, -10);
            const Vec2 source = lens.project(rayFromPixel * Vec3(x, y, 1)).value_or(outside);
            const Vec2f near =
                source.cwiseMax(outside).cwiseMin(Vec2(lens.width(), lens.height()) - outside).cast<float>();
            sources(y, x) = {near.x(), near.y()};
        }
    });
    if (std::holds_alternative<SharedImage<Rgb8>>(image.pixels))
        return remapped(image.as<Rgb8>(), CV_8UC3, sources);
    if (std::holds_alternative<SharedImage<uint8_t>>(image.pixels))
        return remapped(image.as<uint8_t>(), CV_8UC1, sources);
    if (std::holds_alternative<SharedImage<LabelPixel>>(image.pixels))
        return remapped(image.as<LabelPixel>(), CV_16UC2, sources, cv::INTER_NEAREST);
    return remapped(image.as<uint16_t>(), CV_16UC1, sources);
}

} // namespace rigsight
