// Decoding of image files into textures, photos, raw values and heights, and the limits on them.

#include "core/base/png.h"
#include "core/render/assets/image_decoding.h"
#include "tests/support/scratch.h"

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string encodedByOpenCv(const cv::Mat& image, const std::string& extension) {
    std::vector<uint8_t> bytes;
    cv::imencode(extension, image, bytes);
    return {bytes.begin(), bytes.end()};
}

/// Returns a JPEG file of 16 by 8 pixels with an EXIF orientation, in either byte order.
std::string jpegWithOrientation(char orientation, bool bigEndian) {
    using namespace std::string_literals;
    const std::string tiff =
        bigEndian ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0\0\0\0\0"s
                  : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation + "\0\0\0\0\0\0\0"s;
    return encodedByOpenCv(cv::Mat(8, 16, CV_8UC3, cv::Scalar::all(90)), ".jpg")
        .insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + tiff);
}

std::vector<float> heightsIn(const cv::Mat& image, const std::string& extension, int maxSide = 100) {
    const Image<float> heights = decodeHeights(encodedByOpenCv(image, extension), "h", maxSide);
    return {heights.pixels().begin(), heights.pixels().end()};
}

auto areHeights(const std::vector<float>& expected) {
    return testing::Pointwise(testing::FloatNear(1e-6F), expected);
}

TEST(ImageFiles, EveryLayoutBecomesRgbaWithRedInTheLowByte) {
    const auto texelOf = [](int type, const cv::Scalar& value, const std::string& extension) {
        return decodeTexture(encodedByOpenCv(cv::Mat(1, 1, type, value), extension), "a")->image()[0];
    };
    EXPECT_EQ(texelOf(CV_8UC1, {0x40}, ".png"), 0xFF404040U);
    EXPECT_EQ(texelOf(CV_8UC3, {0x10, 0x20, 0x30}, ".png"), 0xFF102030U);
    EXPECT_EQ(texelOf(CV_8UC3, {0x10, 0x20, 0x30}, ".bmp"), 0xFF102030U);
    EXPECT_EQ(texelOf(CV_8UC4, {0x10, 0x20, 0x30, 0x80}, ".png"), 0x80102030U);
    EXPECT_EQ(texelOf(CV_16UC3, {0x1010, 0xC0C0, 0xFFFF}, ".png"), 0xFF10C0FFU);
    EXPECT_EQ(texelOf(CV_32FC1, {0.2}, ".tiff"), 0xFF333333U);
}

TEST(ImageFiles, AnIndexedPngGivesTheColoursOfItsPalette) {
    const std::array<uint8_t, 2> levels{1, 0};
    const auto texture =
        decodeTexture(pngFileOf({2, 1, 1, 1, levels.data()}, "\x01\x02\x03\x0A\x0B\x0C"), "a");
    EXPECT_THAT(texture->image().pixels(), ElementsAre(0xFF0C0B0AU, 0xFF030201U));
}

TEST(ImageFiles, TheHeaderOfAPngOrJpegStatesItsSize) {
    const cv::Mat image(3, 300, CV_8UC3, cv::Scalar::all(0));
    for (const char* extension : {".png", ".jpg"})
        EXPECT_THAT(statedSizeOf(encodedByOpenCv(image, extension)),
                    testing::Optional(testing::Pair(300, 3)));
    EXPECT_FALSE(statedSizeOf(encodedByOpenCv(image, ".bmp")));
    EXPECT_TRUE(statedSizeOf(encodedByOpenCv(image, ".png").substr(0, 24)));
    EXPECT_FALSE(statedSizeOf(encodedByOpenCv(image, ".png").substr(0, 23)));
}

TEST(ImageFiles, ASideMayBeAsLongAsTheLimitAndNoLonger) {
    for (const char* extension : {".png", ".bmp"}) {
        const auto strip = [&](int width) {
            return encodedByOpenCv(cv::Mat::zeros(1, width, CV_8UC1), extension);
        };
        EXPECT_EQ(decodeValues(strip(16384), "a", Decoding::AsStored).width, 16384);
        const Diagnostic failure = failureOf([&] { decodeTexture(strip(16385), "wide"); });
        EXPECT_EQ(failure.code, "limit-exceeded");
        EXPECT_EQ(failure.where.file, "wide");
        EXPECT_THAT(failure.message, HasSubstr("16385x1"));
    }
}

TEST(ImageFiles, AnUnreadableFileIsRefusedWithItsLikelyCause) {
    for (const auto& [bytes, cause] :
         {std::pair{"DDS |", "a DDS texture"}, {"plain text", "damaged, or not a PNG"}}) {
        const Diagnostic failure = failureOf([&, text = bytes] { decodeTexture(text, "a"); });
        EXPECT_EQ(failure.code, "image-unreadable");
        EXPECT_THAT(failure.message, HasSubstr(cause));
    }
}

TEST(ImageFiles, OrientationsFromFiveOnSwapTheSidesOfAPhotoButNotOfATexture) {
    for (const bool bigEndian : {false, true}) {
        for (const char orientation : {'\1', '\4', '\5', '\6'}) {
            const std::string jpeg = jpegWithOrientation(orientation, bigEndian);
            EXPECT_EQ(isStoredSideways(jpeg), orientation >= 5);
            EXPECT_EQ(decodePhoto(jpeg, "a", 100)->image().width(), orientation >= 5 ? 8 : 16);
            EXPECT_EQ(decodeTexture(jpeg, "a")->image().width(), 16);
        }
    }
}

TEST(ImageFiles, APhotoIsOpaqueAndIsOnlyEverScaledDown) {
    const std::string png = encodedByOpenCv(cv::Mat(2, 40, CV_8UC4, cv::Scalar(1, 2, 3, 4)), ".png");
    for (const auto& [maxSide, width, height] : {std::tuple{80, 40, 2}, {20, 20, 1}, {4, 4, 1}}) {
        const auto photo = decodePhoto(png, "a", maxSide);
        EXPECT_EQ(photo->image().width(), width);
        EXPECT_EQ(photo->image().height(), height);
        EXPECT_EQ(photo->image()[0], 0xFF010203U);
    }
}

TEST(ImageFiles, RawValuesKeepTheirDepthOrBecomeFloats) {
    const DecodedImage counts = decodeValues(
        encodedByOpenCv(cv::Mat_<uint16_t>({1, 2}, {0x0102, 0x0304}), ".png"), "a", Decoding::AsStored);
    EXPECT_EQ(std::tie(counts.width, counts.height, counts.channels, counts.bytesPerValue),
              std::tuple(2, 1, 1, 2));
    EXPECT_EQ(counts.values, "\x02\x01\x04\x03");
    const DecodedImage metres =
        decodeValues(encodedByOpenCv(cv::Mat_<double>(1, 1, 2.0), ".tiff"), "a", Decoding::AsStored);
    EXPECT_EQ(metres.bytesPerValue, 4);
    EXPECT_EQ(metres.values, std::string("\0\0\0\x40", 4));
}

TEST(ImageFiles, HeightsRunFromBlackToTheBrightestRed) {
    EXPECT_THAT(heightsIn(cv::Mat_<uint8_t>({1, 3}, {50, 100, 200}), ".png"), areHeights({0.25F, 0.5F, 1}));
    EXPECT_THAT(heightsIn(cv::Mat_<uint16_t>({1, 2}, {1, 1000}), ".png"), areHeights({0.001F, 1}));
    EXPECT_THAT(heightsIn(cv::Mat_<cv::Vec3b>({1, 2}, {cv::Vec3b(200, 9, 20), cv::Vec3b(0, 7, 80)}), ".png"),
                areHeights({0.25F, 1}));
    EXPECT_THAT(heightsIn(cv::Mat::zeros(1, 2, CV_8UC1), ".png"), areHeights({0, 0}));
    EXPECT_THAT(heightsIn(cv::Mat_<uint8_t>({1, 4}, {0, 100, 200, 200}), ".png", 2), areHeights({0.25F, 1}));
}

TEST(ImageFiles, ElevationsRunFromTheLowestAndGapsLieAtTheBottom) {
    EXPECT_THAT(heightsIn(cv::Mat_<float>({1, 5}, {-100, 0, 300, -32768, NAN}), ".tiff"),
                areHeights({0, 0.25F, 1, 0, 0}));
}

} // namespace
} // namespace rigsight
