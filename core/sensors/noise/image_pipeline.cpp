#include "core/sensors/noise/image_pipeline.h"

#include "core/base/threads/parallel.h"
#include "core/render/assets/codecs.h"
#include "core/render/assets/srgb.h"
#include "core/sensors/noise/imager.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

const std::string pipelineKey = "camera/pipeline/";

Param pipelineParam(const std::string& name, Param param) {
    param.key = pipelineKey + name;
    param.group = "Optics and processing";
    param.path = "camera/rigsight:pipeline/" + name;
    return param;
}

template <typename Pixel>
cv::Mat matrixOver(Image<Pixel>& image, int depth) {
    return {image.height(), image.width(),
            CV_MAKETYPE(depth, static_cast<int>(sizeof(Pixel)) / CV_ELEM_SIZE(depth)), image.data()};
}

/// Returns the gain that brings the mean luminance, with each pixel clipped, to the target.
float automaticGainOf(const Image<Colour>& light, float target) {
    std::vector<float> levels;
    for (size_t i = 0; i < light.size(); i += 1 + light.size() / 20'011)
        levels.push_back(luminanceOf(light[i]));
    float low = -16;
    float high = 16; // stops
    for (int step = 0; step < 20; ++step) {
        const float gain = std::exp2((low + high) / 2);
        double sum = 0;
        for (const float level : levels)
            sum += std::min(level * gain, 1.0F);
        (sum < target * static_cast<double>(levels.size()) ? low : high) = (low + high) / 2;
    }
    return std::exp2(low);
}

/// Red is magnified about the axis and blue is shrunk, so that they are `apart` pixels from each other in the
/// corners.
void applyChromaticAberration(cv::Mat& light, const Vec2& axis, double apart) {
    std::array<cv::Mat, 3> channels;
    cv::split(light, channels.data());
    for (const int channel : {0, 2}) {
        const double scale = 1 + (1 - channel) * apart / std::hypot(light.cols, light.rows);
        const cv::Matx23d zoom(scale, 0, axis.x() * (1 - scale), 0, scale, axis.y() * (1 - scale));
        cv::warpAffine(channels[channel].clone(), channels[channel], zoom, light.size(), cv::INTER_LINEAR,
                       cv::BORDER_REPLICATE);
    }
    cv::merge(channels.data(), channels.size(), light);
}

/// Equal shares at every doubling of the width fall off as the square of the distance, as a lens's glare
/// does.
void addGlare(cv::Mat& light, double share) {
    std::vector<cv::Mat> levels{light};
    while (std::min(levels.back().cols, levels.back().rows) > 8) {
        cv::Mat half;
        cv::pyrDown(levels.back(), half);
        levels.push_back(half);
    }
    cv::Mat spread = cv::Mat::zeros(levels.back().size(), light.type());
    for (size_t level = levels.size() - 1; level > 0; --level)
        cv::pyrUp(cv::Mat(spread + levels[level] / static_cast<double>(levels.size() - 1)), spread,
                  levels[level - 1].size());
    if (levels.size() > 1)
        cv::addWeighted(light, 1 - share, spread, share, 0, light);
}

/// Returns the linear colour of a black body against daylight of 6500 K, by Planck's law at one wavelength
/// for each channel.
Colour colourOfTemperature(double kelvin) {
    constexpr double secondRadiationConstant = 14'388; // µm K
    const Eigen::Array3d wavelengths(0.625, 0.545, 0.445);
    const Eigen::Array3d ratios = ((secondRadiationConstant / 6500 / wavelengths).exp() - 1) /
                                  ((secondRadiationConstant / kelvin / wavelengths).exp() - 1);
    return (ratios / ratios[1]).cast<float>();
}

Colour whiteBalanceOf(const Config& config, const Image<Colour>& light) {
    const std::string mode = config.text(pipelineKey + "white_balance");
    if (mode != "auto")
        return mode == "fixed"
                   ? Colour(1 / colourOfTemperature(config.number(pipelineKey + "colour_temperature")))
                   : Colour::Ones();
    Eigen::Array3d sum = Eigen::Array3d::Constant(1e-9); // the grey-world assumption
    for (const Colour& pixel : light.pixels())
        sum += pixel.min(1.0F).cast<double>();
    return (sum[1] / sum).cast<float>().max(0.25F).min(4.0F);
}

/// Samples an RGGB mosaic with noise, and interpolates it.
void mosaicAndDemosaic(const Capture& capture, Image<Colour>& light) {
    constexpr double fullScale = 8191; // the count of white, which leaves room for highlights
    // A tone curve keeps what is above white. Without one, less is kept, or highlights would bleed colour.
    const float headroom = capture.config.text(pipelineKey + "tone_curve") == "none" ? 2 : 8;
    Image<float> mosaic(light.width(), light.height());
    for (int y = 0; y < light.height(); ++y)
        for (int x = 0; x < light.width(); ++x)
            mosaic.at(x, y) = std::min(light.at(x, y)[x % 2 + y % 2], headroom);
    addPhotonNoise(capture, mosaic.pixels());
    cv::Mat counts;
    matrixOver(mosaic, CV_32F).convertTo(counts, CV_16U, fullScale);
    cv::cvtColor(counts, counts, cv::COLOR_BayerBG2RGB_EA); // OpenCV names a pattern by its second row
    counts.convertTo(matrixOver(light, CV_32F), CV_32F, 1 / fullScale);
}

void unsharpMask(const Config& config, cv::Mat image) {
    if (const double amount = config.number(pipelineKey + "sharpening"); amount > 0) {
        cv::Mat blurred;
        cv::GaussianBlur(image, blurred, {}, 1);
        cv::addWeighted(image, 1 + amount, blurred, -amount, 0, image);
    }
}

} // namespace

std::vector<Param> imagePipelineParams() {
    using namespace std::string_literals;
    return {
        pipelineParam("auto_exposure", {.label = "Auto-exposure",
                                        .min = 0,
                                        .max = 0.9,
                                        .slider = {0, 0.5},
                                        .help = "The mean linear brightness that each frame is brought to, "
                                                "such as 0.18; 0 turns it off. Exposure then compensates."}),
        pipelineParam("blur", {.label = "Lens blur",
                               .unit = Unit::Pixel,
                               .min = 0,
                               .max = 100,
                               .slider = {0, 4},
                               .help = "The standard deviation of a Gaussian blur."}),
        pipelineParam("chromatic_aberration", {.label = "Chromatic aberration",
                                               .unit = Unit::Pixel,
                                               .min = -100,
                                               .max = 100,
                                               .slider = {-6, 6},
                                               .help = "How far red lies outside blue in the corners."}),
        pipelineParam(
            "glare",
            {.label = "Glare",
             .min = 0,
             .max = 1,
             .slider = {0, 0.2},
             .help =
                 "The fraction of light that the lens scatters widely, which makes bright things bloom."}),
        pipelineParam("demosaic", {.label = "Bayer mosaic",
                                   .type = ParamType::Flag,
                                   .initial = false,
                                   .help = "Each pixel measures one colour, and the others are interpolated. "
                                           "That softens colour edges and spreads the photon noise."}),
        pipelineParam("white_balance",
                      {.label = "White balance",
                       .type = ParamType::Choice,
                       .initial = "off"s,
                       .choices = {{"off", "Off"}, {"auto", "Automatic"}, {"fixed", "Fixed"}},
                       .help = "Automatic makes each frame grey on average. Fixed makes the light of one "
                               "colour temperature white."}),
        pipelineParam("colour_temperature", {.label = "Colour temperature",
                                             .initial = 6500.0,
                                             .appliesWhen =
                                                 [](const Config& config) {
                                                     return config.text(pipelineKey + "white_balance") ==
                                                            "fixed";
                                                 },
                                             .min = 1500,
                                             .max = 20000,
                                             .slider = {2500, 10000},
                                             .help = "In kelvin. 6500 changes nothing."}),
        pipelineParam("tone_curve",
                      {.label = "Tone curve",
                       .type = ParamType::Choice,
                       .initial = "none"s,
                       .choices = {{"none", "None"}, {"soft", "Soft highlights"}, {"contrast", "Contrast"}},
                       .help = "None clips at white. Soft rolls off what is above half of white. Contrast is "
                               "an S-curve that keeps middle grey, as in a consumer camera."}),
        pipelineParam("sharpening", {.label = "Sharpening",
                                     .min = 0,
                                     .max = 10,
                                     .slider = {0, 2},
                                     .help = "The amount of an unsharp mask with a radius of 1 pixel."}),
        pipelineParam("jpeg_quality",
                      {.label = "JPEG quality",
                       .type = ParamType::Integer,
                       .min = 0,
                       .max = 100,
                       .slider = {0, 100},
                       .help = "Adds the artefacts of compression at this quality; 0 adds none."}),
    };
}

bool usesImagePipeline(const Config& config) {
    return config.has(pipelineKey + "blur") &&
           (std::ranges::any_of(
                std::array{"auto_exposure", "blur", "chromatic_aberration", "glare", "sharpening"},
                [&](const char* name) { return config.number(pipelineKey + name) != 0; }) ||
            config.integer(pipelineKey + "jpeg_quality") > 0 || config.flag(pipelineKey + "demosaic") ||
            config.text(pipelineKey + "white_balance") != "off" ||
            config.text(pipelineKey + "tone_curve") != "none");
}

void applyOptics(const Config& config, const Vec2& axis, Image<Colour>& light) {
    cv::Mat matrix = matrixOver(light, CV_32F);
    if (const double apart = config.number(pipelineKey + "chromatic_aberration"); apart != 0)
        applyChromaticAberration(matrix, axis, apart);
    if (const double deviation = config.number(pipelineKey + "blur"); deviation > 0)
        cv::GaussianBlur(matrix, matrix, {}, deviation);
    if (const double share = config.number(pipelineKey + "glare"); share > 0)
        addGlare(matrix, share);
    if (const auto target = static_cast<float>(config.number(pipelineKey + "auto_exposure")); target > 0)
        matrix *= automaticGainOf(light, target) * std::exp2(config.number("camera/imager/exposure"));
}

void applyToneCurve(const Config& config, std::span<float> light) {
    constexpr float middleGrey = 0.18F;
    const std::string curve = config.text(pipelineKey + "tone_curve");
    const auto apply = [light](auto toned) {
        constexpr size_t run = 8192;
        parallelFor((light.size() + run - 1) / run, [&](size_t number) {
            float* values = &light[number * run];
            const size_t count = std::min(run, light.size() - number * run);
#pragma omp simd
            for (size_t i = 0; i < count; ++i)
                values[i] = toned(values[i]);
        });
    };
    if (curve == "soft")
        apply([](float value) { return value < 0.5F ? value : 1 - 0.25F / value; });
    else if (curve == "contrast")
        apply([](float value) {
            const float greys = (value > 0 ? value : 0) / middleGrey;
            return 1 - 1 / (1 + middleGrey / (1 - middleGrey) * greys * std::sqrt(greys));
        });
}

Image<Rgb8> develop(const Capture& capture, Image<Colour> light) {
    const Config& config = capture.config;
    const std::span<float> values(light.data()->data(), light.size() * 3);
    const bool isUsed = usesImagePipeline(config);
    if (isUsed && config.flag(pipelineKey + "demosaic") && std::min(light.width(), light.height()) > 2)
        mosaicAndDemosaic(capture, light);
    else
        addPhotonNoise(capture, values);
    if (isUsed) {
        const Colour gains = whiteBalanceOf(config, light);
        parallelForEach(light.size(), [&](size_t i) { light[i] *= gains; });
        applyToneCurve(config, values);
    }
    const SrgbTables& srgb = SrgbTables::get();
    Image<Rgb8> image(light.width(), light.height());
    parallelForEach(image.size(), [&](size_t i) { image[i] = srgb.encode(light[i]); });
    if (isUsed)
        unsharpMask(config, matrixOver(image, CV_8U));
    return image;
}

void sharpen(const Config& config, Image<uint8_t>& image) {
    unsharpMask(config, matrixOver(image, CV_8U));
}

template <typename Pixel>
void addJpegArtefacts(const Config& config, Image<Pixel>& image) {
    const int quality = config.integer(pipelineKey + "jpeg_quality");
    if (quality == 0)
        return;
    cv::Mat matrix = matrixOver(image, CV_8U);
    const auto swapRedAndBlue = [&] {
        if (matrix.channels() == 3)
            cv::cvtColor(matrix, matrix, cv::COLOR_RGB2BGR);
    };
    swapRedAndBlue();
    decodeMatrix(encodeMatrix(matrix, ".jpg", quality), Decoding::AsStored).copyTo(matrix);
    swapRedAndBlue();
}

template void addJpegArtefacts(const Config&, Image<Rgb8>&);
template void addJpegArtefacts(const Config&, Image<uint8_t>&);

} // namespace rigsight
