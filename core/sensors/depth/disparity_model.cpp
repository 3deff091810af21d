// The fast model of stereo and structured light. It works on the image of true disparities, in pixels.

#include "core/base/rounding.h"
#include "core/base/threads/parallel.h"
#include "core/render/frame_renderer.h"
#include "core/render/matrices.h"
#include "core/sensors/depth/depth_models.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

/// A matcher keeps two surfaces apart if their disparities differ by more than this many pixels.
constexpr float disparityJump = 1;

bool isStereo(const DepthInput& input) {
    return input.capture.config.text("camera/depth/model") == "stereo";
}

cv::Mat1f trueDisparityOf(const DepthInput& input, float focalTimesBaseline) {
    cv::Mat1f disparity(input.exact.height(), input.exact.width());
    float* pixels = disparity[0];
    parallelForEach(disparity.total(), [&](size_t i) {
        const float depth = input.exact[i] < 0 ? input.view.near : input.surfaces.depth[i];
        pixels[i] = depth > 0 ? focalTimesBaseline / depth : 0;
    });
    return disparity;
}

/// Returns 255 for the points that the second imager or the projector cannot see.
Image<uint8_t> shadowsOf(const DepthInput& input, const cv::Mat1f& disparity) {
    Image<uint8_t> shadows = renderShadows(input.capture.renderer.scene(), input.view, input.surfaces.depth,
                                           {input.setting("baseline"), 0, 0});
    // The left of the image is outside the second imager's view. A projector's cone is wider.
    const int reach = isStereo(input) ? static_cast<int>(std::min<float>(static_cast<float>(disparity.cols),
                                                                         input.setting("max_disparity") + 1))
                                      : 0;
    for (int y = 0; y < disparity.rows; ++y)
        for (int x = 0; x < reach; ++x)
            shadows.at(x, y) |= disparity(y, x) > static_cast<float>(x) + 0.5F ? 255 : 0;
    return shadows;
}

void addLateralNoise(const DepthInput& input, cv::Mat1f& disparity, cv::Mat1b& holes) {
    const float deviation = input.setting("lateral_noise");
    if (deviation == 0)
        return;
    const Image<float> across = input.noise("across");
    const Image<float> down = input.noise("down");
    cv::Mat2f sources(disparity.size());
    for (int y = 0; y < sources.rows; ++y)
        for (int x = 0; x < sources.cols; ++x)
            sources(y, x) = {static_cast<float>(x) + deviation * across.at(x, y),
                             static_cast<float>(y) + deviation * down.at(x, y)};
    cv::remap(disparity.clone(), disparity, sources, {}, cv::INTER_NEAREST, cv::BORDER_REPLICATE);
    cv::remap(holes.clone(), holes, sources, {}, cv::INTER_NEAREST, cv::BORDER_REPLICATE);
}

/// Returns 255 on both sides of each jump. A plane's disparity is linear, so its Laplacian is zero.
cv::Mat1b disparityEdgesOf(const cv::Mat1f& disparity) {
    cv::Mat1f curvature;
    cv::Laplacian(disparity, curvature, CV_32F, 1, 1, 0, cv::BORDER_REPLICATE);
    return cv::abs(curvature) > disparityJump;
}

/// A matching window that straddles an outline takes the near side's disparity or finds no match, and it
/// rounds off a small step.
void applyMatchingWindow(const DepthInput& input, const Image<float>& luck, cv::Mat1f& disparity,
                         cv::Mat1b& holes) {
    const float width = input.setting("edge_width");
    if (width == 0)
        return;
    const auto reach = static_cast<int>(width / 2);
    const cv::Size window(2 * reach + 1, 2 * reach + 1);
    cv::Mat1b nearEdge;
    cv::dilate(disparityEdgesOf(disparity), nearEdge, cv::getStructuringElement(cv::MORPH_RECT, window));
    cv::Mat1f grown;
    cv::dilate(disparity, grown, cv::getStructuringElement(cv::MORPH_RECT, window));
    grown.copyTo(disparity, nearEdge & (grown - disparity > disparityJump));

    cv::Mat1f distance;
    cv::distanceTransform(~disparityEdgesOf(disparity), distance, cv::DIST_L2, 3);
    cv::Mat1f smooth;
    cv::blur(disparity, smooth, window, {-1, -1}, cv::BORDER_REPLICATE);
    parallelFor(disparity.rows, [&](size_t row) {
        const auto y = static_cast<int>(row);
        const float* distances = distance[y];
        const float* lucks = &luck.at(0, y);
        const float* smoothed = smooth[y];
        float* disparities = disparity[y];
        uint8_t* isHole = holes[y];
        const float half = width / 2;
        const float clear = static_cast<float>(reach) * 1.5F;
        const int columns = disparity.cols;
#pragma omp simd
        for (int x = 0; x < columns; ++x) {
            isHole[x] |= distances[x] + 0.5F < half * (1 + 0.7F * lucks[x]) ? 255 : 0;
            const float rounded = smoothed[x];
            const float sharp = disparities[x];
            disparities[x] = distances[x] > clear ? rounded : sharp;
        }
    });
}

/// Returns the variance of the reflectance within a matching window.
cv::Mat1f textureVarianceOf(const Image<float>& reflectance) {
    const cv::Size window(9, 9);
    cv::Mat1f mean;
    cv::Mat1f squares;
    cv::blur(matrixOf(reflectance), mean, window);
    cv::blur(matrixOf(reflectance).mul(matrixOf(reflectance)), squares, window);
    return cv::max(squares - mean.mul(mean), 0);
}

} // namespace

InfraredLight::InfraredLight(const DepthInput& input)
    : projector(!isStereo(input) || input.capture.config.flag("camera/depth/projector") ? 1 : 0),
      ambient(input.setting("ambient_light") / 3000) {}

Image<float> simulateDisparity(const DepthInput& input) {
    const float focalTimesBaseline = input.focalLength() * input.setting("baseline");
    cv::Mat1f disparity = trueDisparityOf(input, focalTimesBaseline);
    const Image<uint8_t> shadows = shadowsOf(input, disparity);
    cv::Mat1b holes = matrixOf(shadows, CV_8UC1);
    Image<float> luck; // where it is high, a doubtful match fails
    Image<float> noise;
    cv::Mat1f texture;
    parallelFor(2, [&](size_t task) {
        if (task == 0) {
            luck = input.noise("holes");
            addLateralNoise(input, disparity, holes);
            applyMatchingWindow(input, luck, disparity, holes);
        } else {
            noise = input.noise("disparity");
            texture = textureVarianceOf(input.surfaces.reflectance);
        }
    });

    const InfraredLight light(input);
    const float ofTexture = isStereo(input) ? light.ambient : 0;
    const float contrast = input.setting("surface_contrast");
    const float deviation = input.setting("disparity_noise");
    const float step = input.setting("disparity_step");
    const float largest = input.setting("max_disparity");
    const InfraredSurfaces& surfaces = input.surfaces;
    Image<float> depth(disparity.cols, disparity.rows);
    parallelFor(disparity.rows, [=, &surfaces, &disparity, &texture, &holes, &luck, &noise, &depth,
                                 ambient = light.ambient, projector = light.projector](size_t row) {
        const auto y = static_cast<int>(row);
        const float* reflectances = &surfaces.reflectance.at(0, y);
        const float* facings = &surfaces.facing.at(0, y);
        const float* ranges = &surfaces.depth.at(0, y);
        // GCC does not vectorise a loop that reads `bool`.
        const auto* isGlass = reinterpret_cast<const uint8_t*>(&surfaces.isGlass.at(0, y));
        const float* disparities = disparity[y];
        const float* textures = texture[y];
        const uint8_t* isHole = holes[y];
        const float* lucks = &luck.at(0, y);
        const float* noises = &noise.at(0, y);
        float* depths = &depth.at(0, y);
        const int width = depth.width();
#pragma omp simd
        for (int x = 0; x < width; ++x) {
            const float reflectance = reflectances[x];
            const float dots = projector * reflectance * facings[x] / (ranges[x] * ranges[x]);
            const float signal =
                std::sqrt(dots * dots + ofTexture * ofTexture *
                                            (textures[x] + contrast * contrast * reflectance * reflectance));
            // Half of the matches fail where the doubt is 1. So do half of those through glass, which
            // refracts.
            const float doubt = 2 * InfraredLight::noiseAt(ambient * reflectance) / (signal + 1e-9F);
            const float squared = doubt * doubt;
            const float noisy =
                disparities[x] + deviation * std::sqrt(1 + (squared > 4 ? 4 : squared)) * noises[x];
            const float measured = step > 0 ? nearestWhole(noisy / step) * step : noisy;
            const unsigned fails =
                unsigned{doubt * lucks[x] > 1.5F * (1 - squared)} | (isGlass[x] & unsigned{lucks[x] > 0});
            const unsigned inRange =
                unsigned{disparities[x] > 0} & unsigned{disparities[x] <= largest} & unsigned{measured > 0};
            depths[x] = (isHole[x] | fails) == 0 && inRange != 0 ? focalTimesBaseline / measured : NAN;
        }
    });
    return depth;
}

} // namespace rigsight
