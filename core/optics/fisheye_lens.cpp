#include "core/optics/fisheye_lens.h"

#include <opencv2/core.hpp>

#include <limits>

namespace rigsight {
namespace {

/// Fits Kannala-Brandt's k1 to k4 to another curve, for angles up to `limit` radians, to give a CameraInfo
/// that ROS can use.
std::vector<double> fitKannalaBrandt(const RadiusAt& radiusAt, double limit) {
    constexpr int samples = 64;
    cv::Mat1d powers(samples, 4);
    cv::Mat1d excess(samples, 1);
    for (int sample = 0; sample < samples; ++sample) {
        const double share = (sample + 1.0) / samples; // fitting to the angle itself would be ill-conditioned
        for (int i = 0; i < 4; ++i)
            powers(sample, i) = std::pow(share, 3 + 2 * i);
        excess(sample) = radiusAt(share * limit) - share * limit;
    }
    cv::Mat1d fit;
    cv::solve(powers, excess, fit, cv::DECOMP_SVD);
    std::vector<double> coefficients(4);
    for (int i = 0; i < 4 && limit > 0; ++i)
        coefficients[i] = std::round(fit(i) / std::pow(limit, 3 + 2 * i) * 1e12) / 1e12 + 0.0;
    return coefficients;
}

} // namespace

RadiusAt kannalaBrandt(const std::array<double, 4>& coefficients) {
    return [k = coefficients](double angle) {
        const double squared = angle * angle;
        return angle * (1 + squared * (k[0] + squared * (k[1] + squared * (k[2] + squared * k[3]))));
    };
}

FisheyeLens::FisheyeLens(Calibration calibration, RadiusAt radiusAt, double cutoff)
    : Lens(std::move(calibration)),
      radiusAt_(std::move(radiusAt)),
      widest_(foldAngleOf(radiusAt_, cutoff)),
      widestInImage_(angleAtRadius(radiusAt_, calibration_.cornerRadius(), widest_)),
      table_(radiusAt_, angleAtRadius(radiusAt_, 1.02 * calibration_.cornerRadius(), widest_)) {
    calibration_.distortionModel = "equidistant";
    if (calibration_.distortion.empty())
        calibration_.distortion = fitKannalaBrandt(radiusAt_, widestInImage_);
}

bool FisheyeLens::sameAs(const Lens& other) const {
    const auto* fisheye = dynamic_cast<const FisheyeLens*>(&other);
    return fisheye && Lens::sameAs(other) && fisheye->widest_ == widest_ &&
           fisheye->widestInImage_ == widestInImage_ &&
           fisheye->radiusAt_(widest_ / 2) == radiusAt_(widest_ / 2);
}

void FisheyeLens::raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                              float* directionY, float* directionZ) const {
    calibration_.normalise(x, y, directionX, directionY);
    const bool range = measuresRange();
    const auto innermost = static_cast<float>(radiusAt_(0));
    for (size_t i = 0; i < x.size(); ++i) {
        const float radius = std::sqrt(directionX[i] * directionX[i] + directionY[i] * directionY[i]);
        const auto [sine, cosine] = table_.directionAt(radius);
        const float length = range ? 1 : 1 / cosine;
        const float scale = radius > 0 ? sine * length / radius : 0;
        const bool lit = radius >= innermost && radius <= table_.largestRadius() && length > 0;
        directionX[i] *= scale;
        directionY[i] *= scale;
        directionZ[i] = lit ? cosine * length : std::numeric_limits<float>::quiet_NaN();
    }
}

std::optional<Vec2> FisheyeLens::project(const Vec3& pointInOptical) const {
    const double aside = pointInOptical.head<2>().norm();
    const double angle = std::atan2(aside, pointInOptical.z());
    if (angle > widest_ || (aside == 0 && pointInOptical.z() <= 0))
        return std::nullopt;
    return calibration_.pixelOf(aside > 0 ? Vec2(pointInOptical.head<2>() * (radiusAt_(angle) / aside))
                                          : Vec2::Zero());
}

} // namespace rigsight
