#include "core/base/png.h"
#include "core/render/assets/codecs.h"

#include <gtest/gtest.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

TEST(Png, OurWriterAndReaderAgreeWithOpenCv) {
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3}) {
        SCOPED_TRACE(type);
        cv::Mat image(23, 37, type);
        cv::RNG(type + 1).fill(image, cv::RNG::UNIFORM, 0, image.depth() == CV_8U ? 256 : 65536);
        std::vector<uint8_t> theirs;
        cv::imencode(".png", image, theirs);
        EXPECT_EQ(
            cv::norm(decodeMatrix(std::string(theirs.begin(), theirs.end()), Decoding::AsStored), image), 0);

        cv::Mat rgb = image.clone();
        if (image.channels() > 1)
            cv::cvtColor(image, rgb, image.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
        const std::string ours =
            pngFileOf({rgb.cols, rgb.rows, rgb.channels(), static_cast<int>(rgb.elemSize1()), rgb.data});
        EXPECT_EQ(cv::norm(cv::imdecode(std::vector<uint8_t>(ours.begin(), ours.end()), cv::IMREAD_UNCHANGED),
                           image),
                  0);
    }
}

} // namespace
} // namespace rigsight
