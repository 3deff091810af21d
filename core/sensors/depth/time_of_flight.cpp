// Continuous-wave time of flight: shot noise, flying pixels, multipath and quantisation.

#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/render/matrices.h"
#include "core/sensors/depth/depth_models.h"

#include <opencv2/imgproc.hpp>

#include <complex>

namespace rigsight {
namespace {

/// A piece of a surface that the device lights, in the optical frame.
struct LitPatch {
    Vec3f position = Vec3f::Zero(), normal = Vec3f::Zero();
    float range = 0, area = 0;
    float irradiance = 0, reflectance = 0;
};

Image<LitPatch> litPatchesOf(const DepthInput& input) {
    constexpr double patchCount = 800;
    const Image<float>& depth = input.surfaces.depth;
    const double side = std::max(1.0, std::sqrt(static_cast<double>(depth.size()) / patchCount));
    Image<LitPatch> patches(static_cast<int>(std::ceil(depth.width() / side)),
                            static_cast<int>(std::ceil(depth.height() / side)), {});
    const Vec2 size(1.0 * depth.width() / patches.width(), 1.0 * depth.height() / patches.height());
    for (int row = 0; row < patches.height(); ++row)
        for (int column = 0; column < patches.width(); ++column) {
            const Vec2 pixel = Vec2(column + 0.5, row + 0.5).cwiseProduct(size).array().floor();
            const size_t i = depth.indexOf(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
            const auto ray = input.view.lens->rayThrough(pixel);
            if (!ray || !std::isfinite(depth[i]))
                continue;
            const Vec3f position = ray->cast<float>() * depth[i];
            const float range = position.norm();
            const float facing = std::max(input.surfaces.facing[i], 0.1F);
            const auto solidAngle =
                static_cast<float>(size.prod() / std::pow(input.focalLength(), 2) / std::pow(ray->norm(), 3));
            patches.at(column, row) = {position,
                                       input.surfaces.normals[i],
                                       range,
                                       solidAngle * range * range / facing,
                                       facing / (range * range),
                                       input.returnsNoLight(i) ? 0 : input.surfaces.reflectance[i]};
        }
    return patches;
}

/// Returns the relative error in depth from light that bounces once more on its way. The emitter is beside
/// the lens, so the lit surfaces are those in the image. Nothing is assumed to stand between two of them.
Image<float> multipathErrorOf(const DepthInput& input) {
    constexpr double speedOfLight = 299'792'458;
    const auto radiansPerMetre =
        static_cast<float>(2 * pi * input.setting("modulation_frequency") / speedOfLight);
    Image<float> errors(input.exact.width(), input.exact.height(), 0);
    if (radiansPerMetre == 0)
        return errors;
    const Image<LitPatch> patches = litPatchesOf(input);
    Image<float> coarse(patches.width(), patches.height(), 0);
    parallelFor(patches.size(), [&](size_t i) {
        const LitPatch& own = patches[i];
        std::complex<float> phasor = own.irradiance;
        for (const LitPatch& other : patches.pixels()) {
            const Vec3f between = other.position - own.position;
            const float here = between.dot(own.normal);
            const float there = -between.dot(other.normal);
            if (std::min(here, there) <= 1e-4F)
                continue;
            const float squared = between.squaredNorm();
            const float formFactor =
                here * there / squared * other.area / (static_cast<float>(pi) * squared + other.area);
            phasor += std::polar(other.irradiance * other.reflectance * formFactor,
                                 radiansPerMetre * (other.range + std::sqrt(squared) - own.range));
        }
        coarse[i] = own.range > 0 ? std::arg(phasor) / (2 * radiansPerMetre * own.range) : 0;
    });
    cv::resize(matrixOf(coarse), matrixOf(errors), matrixOf(errors).size());
    return errors;
}

/// A pixel on a depth edge mixes light from both sides, and reads between them: a flying pixel.
float mixedDepthAt(const DepthInput& input, int x, int y, float flyingShare) {
    const size_t i = input.exact.indexOf(x, y);
    const float own = input.exact[i];
    const uint64_t key = mixKey(input.keys.fresh, i);
    for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
        if (const float beside = input.exactAt(x + dx, y + dy);
            std::isfinite(beside) && input.isAcrossEdge(i, beside))
            return uniformOf(mixKey(key, 0)) < flyingShare
                       ? own + (beside - own) * uniformOf(mixKey(key, 1)) / 2
                       : own;
    return own;
}

} // namespace

Image<float> simulateTimeOfFlight(const DepthInput& input) {
    const float constant = input.setting("noise");
    const float perMetre = input.setting("noise_per_metre");
    const float step = input.setting("depth_step");
    const float flyingShare = input.setting("flying_pixels");
    const Image<float> multipath = multipathErrorOf(input);
    const Image<float> noise = input.noise("depth");
    Image<float> result = input.exact.clone();
    parallelFor(result.height(), [&](size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < result.width(); ++x) {
            const size_t i = result.indexOf(x, y);
            if (!std::isfinite(result[i]))
                continue;
            // Shot noise is inverse to the square root of the light that returns. Makers state one figure for
            // all but dark surfaces.
            constexpr float darkReflectance = 0.2F;
            const float light = std::min(input.surfaces.reflectance[i] / darkReflectance, 1.0F) *
                                std::max(input.surfaces.facing[i], 0.01F);
            const float depth = mixedDepthAt(input, x, y, flyingShare) * (1 + multipath[i]) +
                                (constant + perMetre * result[i] / std::sqrt(light)) * noise[i];
            const float rounded = step > 0 ? std::rint(depth / step) * step : depth;
            result[i] = input.returnsNoLight(i) ? NAN : rounded;
        }
    });
    return result;
}

} // namespace rigsight
