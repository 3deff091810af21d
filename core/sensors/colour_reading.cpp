#include "core/sensors/colour_reading.h"

#include "core/render/frame_renderer.h"
#include "core/render/srgb.h"
#include "core/sensors/label_readings.h"
#include "core/sensors/noise.h"

namespace rigsight {
namespace {

/// Luminance by the sRGB weights, taken in linear light and encoded again.
template <typename Level>
Image<Level> greyOf(const Image<Rgb8>& colour) {
    const SrgbTables& srgb = SrgbTables::get();
    Image<Level> grey(colour.width(), colour.height());
    std::ranges::transform(colour.pixels(), grey.data(), [&](Rgb8 p) {
        const float luminance =
            0.2126F * srgb.decode(p.r) + 0.7152F * srgb.decode(p.g) + 0.0722F * srgb.decode(p.b);
        if constexpr (std::is_same_v<Level, uint8_t>)
            return srgb.encode(luminance);
        else
            return static_cast<Level>(std::lrint(65535 * std::min(1.0F, srgbFromLinear(luminance))));
    });
    return grey;
}

/// `pattern` names the channels of a 2x2 cell in reading order, such as "RGGB".
Image<uint8_t> mosaicOf(const Image<Rgb8>& colour, std::string_view pattern) {
    Image<uint8_t> mosaic(colour.width(), colour.height());
    for (int y = 0; y < colour.height(); ++y) {
        for (int x = 0; x < colour.width(); ++x) {
            const Rgb8 p = colour.at(x, y);
            const std::array channels{p.r, p.g, p.b};
            mosaic.at(x, y) = channels[std::string_view("RGB").find(pattern[y % 2 * 2 + x % 2])];
        }
    }
    return mosaic;
}

} // namespace

SharedImage<Rgb8> cleanColourOf(const Capture& capture, const View& view) {
    constexpr std::string_view samples = "camera/image/anti_aliasing";
    return capture.renderer.colour(view, !capture.config.has(samples) || capture.config.integer(samples) > 1);
}

ImageReading pictureOf(const Capture& capture, const View& view) {
    const SharedImage<Rgb8> colour = cleanColourOf(capture, view);
    const auto noise = GaussianNoise::of(capture, "picture");
    const auto finish = [&](auto image) {
        if (noise)
            noise->addTo(image);
        return ImageReading{.pixels = share(std::move(image))};
    };
    const std::string format = capture.config.text("camera/image/format");
    if (format == "L8")
        return finish(greyOf<uint8_t>(*colour));
    if (format == "L16")
        return finish(greyOf<uint16_t>(*colour));
    if (constexpr std::string_view bayer = "BAYER_"; format.starts_with(bayer))
        return finish(mosaicOf(*colour, format.substr(bayer.size())));
    return noise ? finish(colour->clone()) : ImageReading{.pixels = colour};
}

std::vector<Reading> measureCamera(const Capture& capture) {
    const View view = viewOf(capture);
    const ImageReading picture = pictureOf(capture, view);
    std::vector<Reading> readings{{"rgb", picture}, cameraInfoOf(capture, view)};
    annotateIfAsked(capture, view, picture, readings);
    return readings;
}

} // namespace rigsight
