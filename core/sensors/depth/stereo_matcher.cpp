// Stereo depth by its real mechanism: two infrared images of the projector's dots, and OpenCV's matcher.

#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/optics/pinhole.h"
#include "core/render/frame_renderer.h"
#include "core/render/matrices.h"
#include "core/render/passes/colour_pass.h"
#include "core/sensors/depth/depth_models.h"

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

/// The projector, as a camera between the imagers that sees a little more than they do.
struct DotProjector {
    View view;
    float offset;       ///< From the left imager, in metres.
    Image<float> depth; ///< Of what it lights.
    cv::Mat1f dots;     ///< With a mean of about 1.
};

/// Draws one dot at a random place in each cell of a grid.
cv::Mat1f dotPatternOf(const Calibration& calibration, uint64_t key) {
    // The dots are 0.8° apart. That, their size and their speckle were chosen to give a RealSense D435's
    // noise.
    const double spacing = std::max(0.014 * calibration.fx, 5.0);
    cv::Mat1f dots(calibration.height, calibration.width, 0.0F);
    for (int row = 0; row * spacing < dots.rows; ++row)
        for (int column = 0; column * spacing < dots.cols; ++column) {
            const uint64_t cell = mixKey(mixKey(key, row), column);
            const cv::Point at(static_cast<int>((column + 0.15 + 0.7 * uniformOf(mixKey(cell, 0))) * spacing),
                               static_cast<int>((row + 0.15 + 0.7 * uniformOf(mixKey(cell, 1))) * spacing));
            if (at.x < dots.cols && at.y < dots.rows)
                dots(at) = static_cast<float>(spacing * spacing) * (0.5F + uniformOf(mixKey(cell, 2)));
        }
    cv::GaussianBlur(dots, dots, {}, std::max(spacing * 0.17, 0.9));
    return dots;
}

DotProjector projectorOf(const DepthInput& input) {
    Calibration wider = input.view.lens->calibration();
    const int margin = wider.width / 10;
    wider.width += 2 * margin;
    wider.cx += margin;
    DotProjector projector{input.view, 0.6F * input.setting("baseline")};
    projector.view.lens = std::make_shared<const Pinhole>(wider);
    projector.view.worldFromOptical.translate(Vec3(projector.offset, 0, 0));
    const Scene& scene = input.capture.renderer.scene();
    const HitBuffer hits = traceView(scene, projector.view);
    projector.depth = renderInfrared(scene, projector.view, hits, {}).depth;
    matrixOf(projector.depth).setTo(0, matrixOf(hits.tooNear, CV_8UC1));
    projector.dots = dotPatternOf(wider, mixKey(input.capture.deviceKey, "dots"));
    return projector;
}

/// Returns a fine texture that is fixed to the world, with a standard deviation of about 1. Its grain is a
/// few pixels wide at any depth, since a real surface has detail at every scale.
float surfaceGrainAt(const Vec3& point, double pixelSize) {
    const double scale = std::log2(4 * pixelSize);
    float grain = 0;
    for (const double octave : {std::floor(scale), std::floor(scale) + 1}) {
        const Vec3 at = point / std::exp2(octave);
        const Vec3 cell = at.array().floor();
        for (unsigned corner = 0; corner < 8; ++corner) {
            uint64_t key = 0;
            double weight = 1 - std::abs(scale - octave);
            for (unsigned axis = 0; axis < 3; ++axis) {
                const double coordinate = cell[axis] + (corner >> axis & 1U);
                key = mixKey(key, static_cast<uint64_t>(std::llround(coordinate)));
                weight *= 1 - std::abs(at[axis] - coordinate);
            }
            grain += static_cast<float>(weight) * (uniformOf(key) - 0.5F) * 7;
        }
    }
    return grain;
}

/// One imager's view of the scene.
class InfraredImager {
public:
    /// `offset` is from the left imager, in metres.
    InfraredImager(const DepthInput& input, float offset)
        : input_(input),
          light_(input),
          offset_(offset),
          keys_(input.keys.of(offset > 0 ? "right" : "left")),
          view_(input.view) {
        view_.worldFromOptical.translate(Vec3(offset, 0, 0));
        hits_ = input.capture.renderer.hits(view_);
        const bool dropsOut = input.capture.config.flag("camera/depth/surface_drop_outs");
        surfaces_ = renderInfrared(input.capture.renderer.scene(), view_, *hits_,
                                   {.passesGlass = dropsOut, .normals = true});
        if (!dropsOut) {
            std::ranges::fill(surfaces_.reflectance.pixels(), paleReflectance);
            std::ranges::fill(surfaces_.isGlass.pixels(), false);
        }
    }

    /// Returns the light on the imager, with its noise, in the units of `InfraredLight`.
    cv::Mat1f expose(const DotProjector& projector) const {
        const cv::Mat1f ambient = ambientLight();
        cv::Mat1f image = refracted(cv::Mat1f(ambient + dotsOf(projector)));
        image.setTo(0, matrixOf(hits_->tooNear, CV_8UC1));
        cv::GaussianBlur(image, image, {}, 0.7); // the lens
        const Image<float> noise = whiteNoise(image.cols, image.rows, keys_.fresh);

        for (int y = 0; y < image.rows; ++y)
            for (int x = 0; x < image.cols; ++x)
                image(y, x) += InfraredLight::noiseAt(ambient(y, x)) * noise.at(x, y);
        return image;
    }

private:
    cv::Mat1f ambientLight() const {
        const Image<Colour> colour =
            renderLinearRgb(input_.capture.renderer.scene(), view_, *hits_, {}, light_.ambient);
        const float contrast = input_.setting("surface_contrast");
        cv::Mat1f image(colour.height(), colour.width());
        parallelFor(image.rows, [&](size_t row) {
            const auto y = static_cast<int>(row);
            for (int x = 0; x < image.cols; ++x) {
                image(y, x) = colour.at(x, y).maxCoeff();
                if (const double depth = surfaces_.depth.at(x, y); contrast > 0 && std::isfinite(depth))
                    image(y, x) *=
                        1 + contrast *
                                surfaceGrainAt(
                                    view_.worldFromOptical *
                                        (Vec3(view_.lens->calibration().normalisedOf({x, y}).homogeneous()) *
                                         depth),
                                    depth / input_.focalLength());
            }
        });
        return image;
    }

    /// Laser speckle differs between the imagers, and shifts each dot's centre. It makes most of the error.
    cv::Mat1f dotsOf(const DotProjector& projector) const {
        const Image<float>& depths = surfaces_.depth;
        cv::Mat1f image(depths.height(), depths.width(), 0.0F);
        const Image<float> speckle =
            correlatedNoise(image.cols, image.rows, Vec2::Constant(4), keys_.of("speckle"));
        constexpr float speckleContrast = 0.25F;
        const auto margin = static_cast<float>(projector.dots.cols - image.cols) / 2;
        const float parallax = input_.focalLength() * (offset_ - projector.offset);
        parallelFor(light_.projector > 0 ? image.rows : 0, [&](size_t row) {
            const auto y = static_cast<int>(row);
            for (int x = 0; x < image.cols; ++x) {
                const float depth = depths.at(x, y);
                const float at = static_cast<float>(x) + margin + parallax / depth;
                if (!std::isfinite(depth) || at < 0 || at >= static_cast<float>(projector.dots.cols - 1))
                    continue;
                const auto left = static_cast<int>(at);
                if (std::max(projector.depth.at(left, y), projector.depth.at(left + 1, y)) < 0.995F * depth)
                    continue; // in the projector's shadow
                image(y, x) = std::lerp(projector.dots(y, left), projector.dots(y, left + 1),
                                        at - static_cast<float>(left)) *
                              std::max(0.0F, 1 + speckleContrast * speckle.at(x, y)) *
                              surfaces_.reflectance.at(x, y) * surfaces_.facing.at(x, y) / (depth * depth);
            }
        });
        return image;
    }

    /// Distorts what is seen through glass, as its uneven walls do, and more where they turn away.
    cv::Mat1f refracted(const cv::Mat1f& image) const {
        if (std::ranges::count(surfaces_.isGlass.pixels(), true) == 0)
            return image;
        // In pixels, at grazing incidence. It was chosen to give a RealSense D435's share of holes.
        constexpr float deviation = 1.4F;
        const Vec2 length = Vec2::Constant(10);
        const std::array waves{correlatedNoise(image.cols, image.rows, length, {keys_.of("across").fixed}),
                               correlatedNoise(image.cols, image.rows, length, {keys_.of("down").fixed})};
        cv::Mat2f sources(image.size());
        for (int y = 0; y < image.rows; ++y)
            for (int x = 0; x < image.cols; ++x) {
                const float slant = (1 + 2 * surfaces_.normals.at(x, y).head<2>().norm()) / 3;
                const float shift = surfaces_.isGlass.at(x, y) ? deviation * slant : 0;
                sources(y, x) = {static_cast<float>(x) + shift * waves[0].at(x, y),
                                 static_cast<float>(y) + shift * waves[1].at(x, y)};
            }
        cv::Mat1f result;
        cv::remap(image, result, sources, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
        return result;
    }

    const DepthInput& input_;
    InfraredLight light_;
    float offset_;
    NoiseKeys keys_;
    View view_;
    std::shared_ptr<const HitBuffer> hits_;
    InfraredSurfaces surfaces_;
};

/// Returns the disparities in pixels, which are negative where there is no match.
cv::Mat1f matchImages(const Image<uint8_t>& left, const Image<uint8_t>& right, float largest, int window) {
    const int count = (static_cast<int>(std::min(largest, static_cast<float>(left.width()))) / 16 + 1) * 16;
    // OpenCV searches only where every disparity fits in the image, so the images are widened.
    const auto widened = [&](const Image<uint8_t>& image) {
        cv::Mat wide;
        cv::copyMakeBorder(matrixOf(image, CV_8UC1), wide, 0, 0, count, 0, cv::BORDER_CONSTANT);
        return wide;
    };
    const auto matcher = cv::StereoBM::create(count, window);
    matcher->setUniquenessRatio(45);
    matcher->setPreFilterCap(63);
    matcher->setDisp12MaxDiff(1);
    matcher->setSpeckleWindowSize(200);
    matcher->setSpeckleRange(16);
    cv::Mat sixteenths;
    matcher->compute(widened(left), widened(right), sixteenths);
    cv::Mat1f disparity;
    sixteenths.colRange(count, sixteenths.cols).convertTo(disparity, CV_32F, 1.0 / 16);
    return disparity;
}

/// A square window fails on a floor or a ceiling, whose disparity changes from row to row, where a device's
/// own matcher does not. So the right image is sheared by each such slope that the scene has, and matched
/// again where there was no match.
void matchSlopes(const DepthInput& input, const Image<uint8_t>& left, const Image<uint8_t>& right, int window,
                 cv::Mat1f& disparity) {
    const float largest = input.setting("max_disparity");
    const float spacing = 3.0F / static_cast<float>(window);
    constexpr int mostSteps = 6;
    cv::Mat1f truth;
    cv::divide(input.focalLength() * input.setting("baseline"), matrixOf(input.surfaces.depth), truth);
    std::map<int, std::pair<double, double>>
        slopes; // by step: the number of pixels, and the sum of their disparities at row 0
    for (int y = 1; y < truth.rows; ++y)
        for (int x = 0; x < truth.cols; ++x)
            if (const float step = std::rint((truth(y, x) - truth(y - 1, x)) / spacing);
                step != 0 && std::abs(step) <= mostSteps) {
                auto& [pixels, sum] = slopes[static_cast<int>(step)];
                ++pixels;
                sum += truth(y, x) - step * spacing * static_cast<float>(y);
            }
    for (const auto& [step, found] : slopes) {
        if (found.first < 0.02 * static_cast<double>(truth.total()))
            continue;
        const double slope = static_cast<float>(step) * spacing;
        const double shift = found.second / found.first - largest / 2;
        const Image<uint8_t> sheared(right.width(), right.height());
        cv::warpAffine(matrixOf(right, CV_8UC1), matrixOf(sheared, CV_8UC1),
                       cv::Matx23d(1, slope, shift, 0, 1, 0), truth.size(), cv::INTER_CUBIC);
        const cv::Mat1f rest = matchImages(left, sheared, largest, window);
        for (int y = 0; y < truth.rows; ++y)
            for (int x = 0; x < truth.cols; ++x)
                if (disparity(y, x) <= 0 && rest(y, x) > 0)
                    disparity(y, x) = rest(y, x) + static_cast<float>(shift + slope * y);
    }
}

} // namespace

Image<float> matchStereo(const DepthInput& input, std::vector<Reading>& readings) {
    const DotProjector projector = projectorOf(input);
    const std::array light{InfraredImager(input, 0).expose(projector),
                           InfraredImager(input, input.setting("baseline")).expose(projector)};
    // Automatic exposure, shared by the imagers, and a square-root response that keeps far dots visible.
    const double gain = std::min(0.12 / std::max(cv::mean(light[0])[0], 1e-6), 8.0);
    std::array<SharedImage<uint8_t>, 2> images;
    for (size_t eye = 0; eye < 2; ++eye) {
        cv::Mat1f levels;
        cv::sqrt(cv::Mat1f(cv::max(light[eye] * gain + 0.02, 0)), levels);
        Image<uint8_t> image(levels.cols, levels.rows);
        levels.convertTo(matrixOf(image, CV_8UC1), CV_8U, 255);
        images[eye] = share(std::move(image));
        readings.push_back(
            {eye == 0 ? "infrared_left" : "infrared_right", ImageReading{.pixels = images[eye]}});
    }
    const float largest = input.setting("max_disparity");
    const float step = input.setting("disparity_step");
    const float focalTimesBaseline = input.focalLength() * input.setting("baseline");
    Image<float> depth(input.exact.width(), input.exact.height(), NAN);
    const int window = std::max(2 * static_cast<int>(input.setting("edge_width")) + 3, 5);
    if (std::min(depth.width(), depth.height()) <= window)
        return depth;
    cv::Mat1f disparities = matchImages(*images[0], *images[1], largest, window);
    matchSlopes(input, *images[0], *images[1], window, disparities);
    std::ranges::transform(disparities, depth.data(), [&](float disparity) {
        const float rounded = step > 0 ? std::rint(disparity / step) * step : disparity;
        return rounded > 0 && rounded <= largest ? focalTimesBaseline / rounded : NAN;
    });
    return depth;
}

} // namespace rigsight
