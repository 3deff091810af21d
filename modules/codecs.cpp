#include <opencv2/imgcodecs.hpp>

#include <string_view>

// As `core/render/codecs.cpp` calls them. Each leaves its result empty when it fails.

extern "C" void decodeAnyImage(std::string_view bytes, bool asPhoto, cv::Mat& image) try {
    image = cv::imdecode(cv::_InputArray(bytes.data(), static_cast<int>(bytes.size())),
                         asPhoto ? cv::IMREAD_COLOR : cv::IMREAD_UNCHANGED);
} catch (const cv::Exception&) {
    image.release();
}

extern "C" void encodeAnyImage(const cv::Mat& image, const std::string& extension, int quality,
                               std::vector<uint8_t>& bytes) try {
    const int option = extension == ".png" ? cv::IMWRITE_PNG_COMPRESSION : cv::IMWRITE_JPEG_QUALITY;
    if (!cv::imencode(extension, image, bytes,
                      quality > 0 ? std::vector{option, quality} : std::vector<int>()))
        bytes.clear();
} catch (const cv::Exception&) {
    bytes.clear();
}
