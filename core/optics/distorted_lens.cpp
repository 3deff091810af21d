#include "core/optics/distorted_lens.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace rigsight {
namespace {

constexpr double steepestRay = 1.56; ///< In radians; a perspective lens cannot reach 90°.

/// A distorted point, and its derivatives by the undistorted one. The two cross terms are equal.
template <typename Real>
struct Distorted {
    Real x, y, xByX, xByY, yByY;
};

template <typename Real>
inline Distorted<Real> distorted(const std::array<Real, 8>& coefficients, Real x, Real y) {
    const auto [k1, k2, p1, p2, k3, k4, k5, k6] = coefficients;
    const Real rr = x * x + y * y;
    const Real perBelow = 1 / (1 + rr * (k4 + rr * (k5 + rr * k6)));
    const Real gain = (1 + rr * (k1 + rr * (k2 + rr * k3))) * perBelow;
    const Real slope =
        2 * (k1 + rr * (2 * k2 + rr * 3 * k3) - gain * (k4 + rr * (2 * k5 + rr * 3 * k6))) * perBelow;
    return {x * gain + 2 * p1 * x * y + p2 * (rr + 2 * x * x),
            y * gain + p1 * (rr + 2 * y * y) + 2 * p2 * x * y, gain + x * x * slope + 2 * p1 * y + 6 * p2 * x,
            x * y * slope + 2 * p1 * x + 2 * p2 * y, gain + y * y * slope + 6 * p1 * y + 2 * p2 * x};
}

std::array<double, 8> padded(const std::vector<double>& coefficients) {
    std::array<double, 8> all{};
    std::copy_n(coefficients.begin(), std::min(coefficients.size(), all.size()), all.begin());
    return all;
}

} // namespace

DistortedLens::DistortedLens(Calibration calibration)
    : Lens(std::move(calibration)),
      coefficients_(padded(calibration_.distortion)),
      foldAngle_(foldAngleOf(radialPart(), steepestRay)),
      firstGuess_(radialPart(), angleAtRadius(radialPart(), 1.1 * calibration_.cornerRadius(), foldAngle_)) {}

RadiusAt DistortedLens::radialPart() const {
    std::array<double, 8> radial = coefficients_;
    radial[2] = radial[3] = 0;
    return [radial](double angle) { return distorted(radial, std::tan(angle), 0.0).x; };
}

void DistortedLens::raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                                float* directionY, float* directionZ) const {
    constexpr size_t run = 64;
    constexpr int maxSteps = 12;
    std::array<float, 8> coefficients{};
    std::ranges::copy(coefficients_, coefficients.begin());
    const auto farthest = static_cast<float>(std::pow(std::tan(foldAngle_), 2));
    for (size_t first = 0; first < x.size(); first += run) {
        const size_t count = std::min(run, x.size() - first);
        std::array<float, run> wantedX{};
        std::array<float, run> wantedY{};
        std::array<float, run> miss{};
        calibration_.normalise(x.subspan(first, count), y.subspan(first, count), wantedX.data(),
                               wantedY.data());
        float* const across = directionX + first;
        float* const down = directionY + first;
        for (size_t i = 0; i < count; ++i) {
            const float radius = std::sqrt(wantedX[i] * wantedX[i] + wantedY[i] * wantedY[i]);
            const auto [sine, cosine] = firstGuess_.directionAt(radius);
            const float scale = radius > 0 ? sine / (cosine * radius) : 1;
            across[i] = wantedX[i] * scale;
            down[i] = wantedY[i] * scale;
        }
        // Newton's method. A ray stops once it has converged, so that its result does not depend on the other
        // rays in its batch.
        const auto isSettled = [&](size_t i) {
            return miss[i] < 1e-6F * (1 + std::abs(wantedX[i]) + std::abs(wantedY[i]));
        };
        for (int step = 0, unsettled = 1; step < maxSteps && unsettled > 0; ++step) {
            unsettled = 0;
#pragma omp simd reduction(+ : unsettled)
            for (size_t i = 0; i < count; ++i) {
                const Distorted<float> at = distorted(coefficients, across[i], down[i]);
                const float offX = at.x - wantedX[i];
                const float offY = at.y - wantedY[i];
                const float perDeterminant = 1 / (at.xByX * at.yByY - at.xByY * at.xByY);
                miss[i] = std::abs(offX) + std::abs(offY);
                const bool settled = isSettled(i);
                across[i] -= settled ? 0 : (at.yByY * offX - at.xByY * offY) * perDeterminant;
                down[i] -= settled ? 0 : (at.xByX * offY - at.xByY * offX) * perDeterminant;
                unsettled += settled ? 0 : 1;
            }
        }
        for (size_t i = 0; i < count; ++i) {
            const bool lit = miss[i] < 1e-4F && across[i] * across[i] + down[i] * down[i] <= farthest;
            directionZ[first + i] = lit ? 1 : std::numeric_limits<float>::quiet_NaN();
        }
    }
}

std::optional<Vec2> DistortedLens::project(const Vec3& pointInOptical) const {
    if (pointInOptical.z() <= 0 ||
        std::atan2(pointInOptical.head<2>().norm(), pointInOptical.z()) > foldAngle_)
        return std::nullopt;
    const Vec2 ideal = pointInOptical.hnormalized();
    const Distorted<double> at = distorted(coefficients_, ideal.x(), ideal.y());
    // Far outside the image the tangential terms can fold a point back into it.
    if (at.xByX <= 0 || at.xByX * at.yByY <= at.xByY * at.xByY)
        return std::nullopt;
    return calibration_.pixelOf({at.x, at.y});
}

Calibration withDistortionAbout(const Calibration& calibration, const Vec2& centre) {
    const Vec2 shift = calibration.normalisedOf(centre);
    if (shift.norm() < 1e-6)
        return calibration;
    Calibration fitted = calibration;
    std::tie(fitted.cx, fitted.cy) = std::pair(centre.x(), centre.y());
    const DistortedLens aboutCentre(fitted);
    std::vector<std::pair<Vec2, Vec2>> samples; // a normalised ray and its pixel
    constexpr int cells = 16;
    for (int row = 0; row <= cells; ++row)
        for (int column = 0; column <= cells; ++column) {
            const Vec2 pixel(column * (fitted.width - 1.0) / cells, row * (fitted.height - 1.0) / cells);
            if (const auto ray = aboutCentre.rayThrough(pixel))
                samples.emplace_back(ray->hnormalized() + shift, pixel);
        }

    fitted = calibration;
    std::vector<double*> unknowns{&fitted.fx, &fitted.fy, &fitted.cx, &fitted.cy};
    for (double& coefficient : std::span(fitted.distortion).first(5))
        unknowns.push_back(&coefficient);
    const auto residuals = [&] {
        cv::Mat1d pixels(2 * static_cast<int>(samples.size()), 1);
        for (int i = 0; const auto& [ray, pixel] : samples) {
            const Distorted<double> at = distorted(padded(fitted.distortion), ray.x(), ray.y());
            Vec2::Map(pixels[2 * i++]) = fitted.pixelOf({at.x, at.y}) - pixel;
        }
        return pixels;
    };
    // Gauss-Newton. The model is linear in each unknown, so a step of 1 gives its exact slope.
    for (int round = 0; round < 3 && samples.size() > unknowns.size(); ++round) {
        const cv::Mat1d now = residuals();
        cv::Mat1d slopes(now.rows, static_cast<int>(unknowns.size()));
        for (int i = 0; double* unknown : unknowns) {
            const double value = std::exchange(*unknown, *unknown + 1);
            cv::subtract(residuals(), now, slopes.col(i++));
            *unknown = value;
        }
        cv::Mat1d step;
        cv::solve(slopes, now, step, cv::DECOMP_SVD);
        for (int i = 0; double* unknown : unknowns)
            *unknown -= step(i++);
    }
    return fitted;
}

} // namespace rigsight
