#include "core/datasets/image_files.h"

#include "core/base/diagnostic.h"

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

std::string encode(const cv::Mat& matrix, const std::string& extension) {
    std::vector<uint8_t> bytes;
    if (!cv::imencode(extension, matrix, bytes))
        throw Failure({}, "image-unwritable", "OpenCV cannot encode a " + extension + " image");
    return {bytes.begin(), bytes.end()};
}

} // namespace

EncodedImage encodeImage(const ImageReading& image) {
    const cv::Mat matrix = std::visit(ToMatrix{image.meaning}, image.pixels);
    const std::string extension = matrix.depth() == CV_32F ? ".tiff" : ".png";
    return {extension, encode(matrix, extension)};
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
