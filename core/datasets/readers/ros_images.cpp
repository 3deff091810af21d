#include "core/datasets/readers/ros_images.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/render/assets/image_decoding.h"

#include <fmt/core.h>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

constexpr int asItIs = -1;

struct PixelCoding {
    int type;
    int toRgb = asItIs;
};

/// OpenCV names a Bayer pattern from its second row and column.
PixelCoding codingOf(const std::string& encoding) {
    static const auto codings = [] {
        std::map<std::string, PixelCoding> all{{"32fc1", {CV_32FC1}},
                                               {"64fc1", {CV_64FC1}},
                                               {"yuv422", {CV_8UC2, cv::COLOR_YUV2RGB_UYVY}},
                                               {"uyvy", {CV_8UC2, cv::COLOR_YUV2RGB_UYVY}},
                                               {"yuv422_yuy2", {CV_8UC2, cv::COLOR_YUV2RGB_YUY2}},
                                               {"yuyv", {CV_8UC2, cv::COLOR_YUV2RGB_YUY2}}};
        for (const auto& [bits, depth] : {std::pair{8, CV_8U}, {16, CV_16U}})
            for (const auto& [name, channels, toRgb] :
                 std::vector<std::tuple<std::string, int, int>>{{"mono{}", 1, asItIs},
                                                                {"{}uc1", 1, asItIs},
                                                                {"rgb{}", 3, asItIs},
                                                                {"bgr{}", 3, cv::COLOR_BGR2RGB},
                                                                {"{}uc3", 3, cv::COLOR_BGR2RGB},
                                                                {"rgba{}", 4, cv::COLOR_RGBA2RGB},
                                                                {"bgra{}", 4, cv::COLOR_BGRA2RGB},
                                                                {"{}uc4", 4, cv::COLOR_BGRA2RGB},
                                                                {"bayer_rggb{}", 1, cv::COLOR_BayerBG2RGB},
                                                                {"bayer_bggr{}", 1, cv::COLOR_BayerRG2RGB},
                                                                {"bayer_gbrg{}", 1, cv::COLOR_BayerGR2RGB},
                                                                {"bayer_grbg{}", 1, cv::COLOR_BayerGB2RGB}})
                all[replaceAll(name, "{}", std::to_string(bits))] = {CV_MAKETYPE(depth, channels), toRgb};
        return all;
    }();
    const auto found = codings.find(toLower(encoding));
    if (found == codings.end())
        throw Failure({}, "format-unknown",
                      "images in the encoding " + inQuotes(encoding) + " cannot be shown");
    return found->second;
}

template <typename Pixel>
ImageReading readingOf(const cv::Mat& source, int depth, const OutputChannel* channel, double scale = 1) {
    Image<Pixel> image(source.cols, source.rows);
    source.convertTo(cv::Mat(source.size(), CV_MAKETYPE(depth, source.channels()), image.data()), depth,
                     scale);
    return {channel, share(std::move(image))};
}

} // namespace

ImageReading imageOfMessage(const Json& image) {
    const std::string encoding = image.at("encoding");
    const auto [type, toRgb] = codingOf(encoding);
    const uint64_t width = image.at("width");
    const uint64_t height = image.at("height");
    const uint64_t row = width * CV_ELEM_SIZE(type);
    const uint64_t step = std::max(image.at("step").get<uint64_t>(), row);
    const std::vector<uint8_t>& data = image.at("data").get_binary();
    if (std::min(width, height) == 0 || std::max(width, height) > maxTextureSide ||
        data.size() < step * (height - 1) + row || (CV_MAT_CN(type) == 2 && width % 2 != 0))
        throw Failure({}, "dataset-damaged",
                      fmt::format("an image of {}x{} in {} cannot have {}", width, height, encoding,
                                  counted(data.size(), "byte")));
    cv::Mat pixels(static_cast<int>(height), static_cast<int>(width), type);
    for (int y = 0; y < pixels.rows; ++y)
        std::copy_n(&data[y * step], row, pixels.ptr(y));
    for (uint8_t* value = pixels.data; image.at("is_bigendian") != 0 && value < pixels.dataend;
         value += pixels.elemSize1())
        std::reverse(value, value + pixels.elemSize1());
    if (toRgb != asItIs)
        cv::cvtColor(pixels.clone(), pixels, toRgb);
    if (pixels.channels() == 3)
        return readingOf<Rgb8>(pixels, CV_8U, &colourChannel, pixels.depth() == CV_16U ? 1 / 257.0 : 1);
    if (pixels.depth() == CV_16U)
        return encoding == "mono16"
                   ? readingOf<uint16_t>(pixels, CV_16U, &colourChannel)
                   : ImageReading{&depthChannel, readingOf<uint16_t>(pixels, CV_16U, &depthChannel).pixels,
                                  0.001};
    return pixels.depth() == CV_8U ? readingOf<uint8_t>(pixels, CV_8U, &colourChannel)
                                   : readingOf<float>(pixels, CV_32F, &depthChannel);
}

} // namespace rigsight
