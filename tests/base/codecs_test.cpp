// Compression and PNG encoding, judged by the codecs' own libraries, and the results of jobs and programs.

#include "core/base/files/compression.h"
#include "core/base/files/digest.h"
#include "core/base/image.h"
#include "core/base/png.h"
#include "core/base/random/rng.h"
#include "core/base/threads/child_process.h"
#include "core/base/threads/parallel.h"
#include "core/base/threads/run_program.h"
#include "tests/support/scratch.h"

#include <bzlib.h>
#include <lz4frame.h>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

std::string packedWith(const std::string& method, std::string plain) {
    std::string packed(plain.size() + 1000, '\0');
    if (method == "lz4") {
        packed.resize(LZ4F_compressFrame(packed.data(), packed.size(), plain.data(), plain.size(), nullptr));
    } else if (method == "bz2") {
        auto size = static_cast<unsigned>(packed.size());
        BZ2_bzBuffToBuffCompress(packed.data(), &size, plain.data(), plain.size(), 1, 0, 0);
        packed.resize(size);
    } else {
        packed = packZstd(plain);
    }
    return packed;
}

TEST(ChunkUnpacking, GrowsItsBufferAndChecksTheStatedSize) {
    const std::string plain = std::string(50000, 'a') + "end";
    for (const std::string method : {"zstd", "lz4", "bz2"}) {
        SCOPED_TRACE(method);
        const std::string packed = packedWith(method, plain);
        EXPECT_EQ(isZstd(packed), method == "zstd");
        EXPECT_TRUE(unpack(method, packed) == plain);
        EXPECT_TRUE(unpack(method, packed, plain.size()) == plain);
        for (const size_t wrong : {plain.size() - 1, plain.size() + 1})
            EXPECT_EQ(failureOf([&] { unpack(method, packed, wrong); }).code, "dataset-damaged");
        EXPECT_EQ(failureOf([&] { unpack(method, packed.substr(0, packed.size() - 3)); }).code,
                  "dataset-damaged");
        EXPECT_EQ(failureOf([&] { unpack(method, "not compressed at all"); }).code, "dataset-damaged");
        EXPECT_EQ(failureOf([&] { unpack(method, packed, maxUnpackedBytes + 1); }).code, "limit-exceeded");
    }
}

TEST(ChunkUnpacking, KnowsOnlyItsOwnMethods) {
    EXPECT_EQ(unpack("", "x"), "x");
    EXPECT_EQ(unpack("none", "x"), "x");
    EXPECT_EQ(failureOf([] { unpack("gzip", "x"); }).code, "format-unknown");
}

TEST(ChunkUnpacking, AZstdFileThatIsCutShortIsDamaged) {
    const Scratch scratch;
    const FileReader packed(scratch.write("packed", packZstd("some text").substr(0, 12)));
    FileWriter plain(scratch / "plain", "plain");
    EXPECT_EQ(failureOf([&] { unpackZstdFile(packed, plain); }).where.file, scratch / "packed");
}

TEST(FileDigests, CoverEveryBlockOfALargeFile) {
    const Scratch scratch;
    const std::string bytes = std::string(1U << 20U, 'a') + "tail";
    EXPECT_EQ(Digest().addFile(scratch.write("f", bytes)).text(), Digest().add(bytes).text());
    EXPECT_EQ(fromBase64("Zm8="), std::string("fo\0", 3));
    EXPECT_EQ(fromBase64("*!*!"), "");
}

cv::Mat decodedPng(std::string file) {
    return cv::imdecode(cv::Mat(1, static_cast<int>(file.size()), CV_8U, file.data()), cv::IMREAD_UNCHANGED);
}

TEST(PngEncoding, OpenCvReadsBackEveryDepthAndChannelCount) {
    for (const int channels : {1, 3, 4})
        for (const int bytes : {1, 2}) {
            cv::Mat image(5, 7, CV_MAKETYPE(bytes == 1 ? CV_8U : CV_16U, channels));
            cv::RNG(3).fill(image, cv::RNG::UNIFORM, 0, bytes == 1 ? 256 : 65536);
            std::vector<cv::Mat> planes;
            cv::split(decodedPng(pngFileOf({7, 5, channels, bytes, image.data})), planes);
            if (channels > 1)
                std::swap(planes.at(0), planes.at(2)); // OpenCV's order is BGR
            cv::Mat read;
            cv::merge(planes, read);
            EXPECT_EQ(cv::norm(read, image, cv::NORM_INF), 0) << channels << " channels of " << bytes;
        }
}

TEST(PngEncoding, APaletteColoursTheLevels) {
    Image<uint8_t> levels(2, 2, 0);
    levels.at(1, 0) = 1;
    const cv::Mat read = decodedPng(pngFileOf({2, 2, 1, 1, levels.clone().data()}, "\1\2\3\4\5\6"));
    EXPECT_EQ(read.at<cv::Vec3b>(0, 1), cv::Vec3b(6, 5, 4));
    EXPECT_EQ(read.at<cv::Vec3b>(1, 0), cv::Vec3b(3, 2, 1));
}

TEST(RandomRanges, AreFilledAndNeverLeft) {
    Rng rng(12);
    Bounds cube;
    Bounds others;
    int hits = 0;
    for (uint64_t i = 0; i < 2000; ++i) {
        cube.extend(rng.inCube());
        others.extend(Vec3{rng.angle(), rng.within({2, 3}), uniformOf(mixKey(1, i))});
        hits += rng.chance(0.25) ? 1 : 0;
    }
    EXPECT_LT((cube.min() + Vec3::Ones()).norm() + (cube.max() - Vec3::Ones()).norm(), 0.02);
    EXPECT_LT((others.min() - Vec3(-std::numbers::pi, 2, 0)).norm(), 0.03);
    EXPECT_LT((others.max() - Vec3(std::numbers::pi, 3, 1)).norm(), 0.03);
    EXPECT_NEAR(hits, 500, 80); // four standard errors
    EXPECT_EQ(mixKey(1, "ab"), mixKey(mixKey(1, 'a'), 'b'));
}

TEST(JobScopes, NestAndCountSequentialSteps) {
    Job outer;
    const JobScope scope(outer);
    {
        Job inner;
        const JobScope innerScope(inner);
        inner.cancelled = true;
        EXPECT_THROW(countSteps(1, 1), Cancelled);
    }
    countSteps(2, 5);
    EXPECT_EQ(outer.done, 2);
    EXPECT_EQ(outer.total, 5);
}

TEST(ChildJobs, ReturnAnyBytesAndChangeNothingInTheParent) {
    constexpr ResourceLimits limits{5, size_t{256} << 20U};
    const std::string bytes = std::string(100000, '\0') + "\nend";
    int calls = 0;
    EXPECT_TRUE(runIsolated([&] { return bytes + std::to_string(++calls); }, limits, "lost") == bytes + "1");
    EXPECT_EQ(calls, 0);
    const auto refuse = []() -> std::string { throw Failure({}, "own", "two\nlines"); };
    EXPECT_EQ(failureOf([&] { runIsolated(refuse, limits, "lost"); }).message, "two\nlines");
    EXPECT_EQ(
        failureOf([&] { runIsolated([]() -> std::string { throw Cancelled(); }, limits, "lost"); }).code,
        "lost");
}

TEST(ChildJobs, AProgramGivesBothItsStreams) {
    EXPECT_THAT(runProgram({"sh", "-c", "echo out; echo err >&2"}), testing::FieldsAre(true, "out\nerr\n"));
    EXPECT_THAT(runProgram({"rigsight-no-such-program"}),
                testing::FieldsAre(false, "No such file or directory"));
    const Scratch scratch;
    const Variable path("PATH", "/none:" + scratch.write("bin/tool", "").parent_path().string());
    EXPECT_TRUE(isOnPath("tool"));
    EXPECT_FALSE(isOnPath("sh"));
}

} // namespace
} // namespace rigsight
