#include "core/datasets/image_files.h"

#include "core/base/diagnostic.h"

#include "core/base/digest.h"
#include "core/base/text.h"
#include "core/datasets/bytes.h"
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

/// Shares the pixels. OpenCV has no read-only matrix, and nothing here writes through it.
template <typename Pixel>
cv::Mat borrowed(const Image<Pixel>& image, int type) {
    return {image.height(), image.width(), type, const_cast<Pixel*>(image.data())};
}

struct ToMatrix {
    ImageReading::Meaning meaning;

    cv::Mat operator()(const SharedImage<uint8_t>& image) const { return borrowed(*image, CV_8UC1); }
    cv::Mat operator()(const SharedImage<uint16_t>& image) const { return borrowed(*image, CV_16UC1); }
    cv::Mat operator()(const SharedImage<float>& image) const { return borrowed(*image, CV_32FC1); }
    cv::Mat operator()(const SharedImage<Rgb8>& image) const {
        cv::Mat bgr;
        cv::cvtColor(borrowed(*image, CV_8UC3), bgr, cv::COLOR_RGB2BGR);
        return bgr;
    }
    cv::Mat operator()(const SharedImage<LabelPixel>& image) const {
        cv::Mat bgr(image->height(), image->width(), CV_16UC3);
        std::ranges::transform(image->pixels(), bgr.ptr<cv::Vec3w>(), [&](LabelPixel id) {
            if (meaning == ImageReading::Meaning::Classes || id.label == 0)
                return cv::Vec3w::all(id.label);
            return cv::Vec3w(id.label, id.instance / 256, id.instance % 256);
        });
        if (std::ranges::all_of(image->pixels(), [](LabelPixel id) { return id.label < 256; }))
            bgr.convertTo(bgr, CV_8U);
        return bgr;
    }
};

std::string encode(const cv::Mat& matrix, const std::string& extension,
                   const std::vector<int>& options = {}) {
    std::vector<uint8_t> bytes;
    if (!cv::imencode(extension, matrix, bytes, options))
        throw Failure({}, "image-unwritable", "OpenCV cannot encode a " + extension + " image");
    return {bytes.begin(), bytes.end()};
}

} // namespace

EncodedImage encodeImage(const ImageReading& image) {
    const cv::Mat matrix = std::visit(ToMatrix{image.meaning}, image.pixels);
    const std::string extension = matrix.depth() == CV_32F ? ".tiff" : ".png";
    return {extension, encode(matrix, extension)};
}

bool isEightBitPicture(const ImageReading& image) {
    return image.meaning == ImageReading::Meaning::Light &&
           (std::holds_alternative<SharedImage<Rgb8>>(image.pixels) ||
            std::holds_alternative<SharedImage<uint8_t>>(image.pixels));
}

std::string encodeJpeg(const ImageReading& image, int quality) {
    return encode(std::visit(ToMatrix{image.meaning}, image.pixels), ".jpg",
                  {cv::IMWRITE_JPEG_QUALITY, quality});
}

std::string encodeAsNamed(const ImageReading& image, const std::string& name) {
    return toLower(name).ends_with(".jpg") || toLower(name).ends_with(".jpeg") ? encodeJpeg(image, 92)
                                                                               : encodePng(image);
}

// OpenCV writes no palettes, but a grey PNG is one but for its colour type and one chunk.
std::string encodePalettePng(const Image<uint8_t>& levels, const std::array<Rgb8, 256>& palette) {
    const std::string grey = encode(borrowed(levels, CV_8UC1), ".png");
    const auto chunkOf = [](const std::string& typeAndData) {
        return ByteWriter()
            .put<uint32_t>(__builtin_bswap32(static_cast<uint32_t>(typeAndData.size() - 4)))
            .raw(typeAndData)
            .put<uint32_t>(__builtin_bswap32(crc32Of(typeAndData)))
            .bytes;
    };
    constexpr size_t signature = 8;
    constexpr size_t afterHeader = 33;
    constexpr size_t colourType = 13;
    std::string header = grey.substr(signature + 4, 17);
    header[colourType] = 3;
    return grey.substr(0, signature) + chunkOf(header) + chunkOf("PLTE" + std::string(bytesOf(palette))) +
           grey.substr(afterHeader);
}

ImageReading inTrueUnits(const ImageReading& image) {
    if (std::holds_alternative<SharedImage<float>>(image.pixels))
        return image;
    Image<float> values(image.width(), image.height());
    cv::Mat target = borrowed(values, CV_32FC1);
    std::visit(ToMatrix{image.meaning}, image.pixels).convertTo(target, CV_32F, image.unitsPerCount);
    if (image.meaning == ImageReading::Meaning::Depth)
        std::ranges::replace(values.pixels(), 0.0F, NAN);
    return {image.meaning, share(std::move(values))};
}

std::string encodePng(const ImageReading& image) {
    if (!std::holds_alternative<SharedImage<float>>(image.pixels))
        return encodeImage(image).bytes;
    const Image<float>& metres = image.as<float>();
    Image<uint16_t> millimetres(metres.width(), metres.height());
    std::ranges::transform(metres.pixels(), millimetres.data(), [](float depth) {
        return static_cast<uint16_t>(depth > 0 && depth < 65.535F ? std::lrint(depth * 1000) : 0);
    });
    return encode(borrowed(millimetres, CV_16UC1), ".png");
}

} // namespace rigsight
