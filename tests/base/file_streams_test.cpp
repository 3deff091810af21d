#include "core/base/files/compression.h"
#include "core/base/files/digest.h"
#include "core/base/files/file_streams.h"
#include "core/base/files/folders.h"
#include "core/base/files/input_guard.h"
#include "core/base/files/new_files.h"
#include "core/base/random/rng.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace rigsight {
namespace {

// The test vectors are those of FIPS 180-2, RFC 1321 and RFC 4648, and CRC-32's check value.
TEST(Digests, MatchThePublishedTestVectors) {
    EXPECT_EQ(Digest().add("a").add("bc").text(),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(base64Of("foobar"), "Zm9vYmFy");
    EXPECT_EQ(base64Of("fo"), "Zm8=");
    EXPECT_EQ(fromBase64("Zm9vYmFy"), "foobar");
    EXPECT_EQ(md5Of("abc"), "900150983cd24fb0d6963f7d28e17f72");
    EXPECT_EQ(crc32Of("123456789"), 0xCBF43926U);
    EXPECT_EQ(crc32Of("6789", crc32Of("12345")), 0xCBF43926U);
}

TEST(FileStreams, AWriterOverwritesWhatItHasWrittenAndAReaderStopsAtTheEnd) {
    const Scratch scratch;
    streamFile(scratch / "new/file", [](FileWriter& file) {
        file.add("hello ");
        file.flush();
        file.add("world");
        file.overwrite(0, "J");
        EXPECT_EQ(file.size(), 11);
    });
    const FileReader reader(scratch / "new/file");
    EXPECT_EQ(reader.read(0, 5), "Jello");
    EXPECT_EQ(reader.read(6, 100), "world");
    EXPECT_EQ(reader.read(100, 1), "");
}

TEST(FileStreams, AWriteThatFailsLeavesTheOldFileAndNothingElse) {
    const Scratch scratch;
    scratch.write("file", "old");
    const auto fail = [](FileWriter& file) {
        file.add("half");
        file.flush();
        throw Failure({}, "test", "stopped");
    };
    EXPECT_EQ(failureOf([&] { streamFile(scratch / "file", fail); }).code, "test");
    EXPECT_EQ(scratch.read("file"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.folder()), {}), 1);
}

TEST(FileStreams, AZstdFileOfManyBlocksUnpacksWhole) {
    const Scratch scratch;
    std::string plain(3U << 20U, '\0'); // noise, which stays larger than one block when it is packed
    Rng rng(3);
    for (char& byte : plain)
        byte = static_cast<char>(rng.bits());
    plain.append(5U << 20U, 'x'); // and a run, of which one block gives several
    const FileReader packed(scratch.write("packed", packZstd(plain)));
    streamFile(scratch / "plain", [&](FileWriter& file) { unpackZstdFile(packed, file); });
    EXPECT_TRUE(scratch.read("plain") == plain);
}

TEST(NewFiles, NoneIsWrittenWhereOneWouldReplaceOtherContent) {
    const Scratch scratch;
    scratch.write("b", "the user's");
    const std::vector<FileContent> files{{"a", "1"}, {"b", "2"}};
    EXPECT_EQ(failureOf([&] { writeNewFiles(files, scratch.folder(), false); }).code, "file-exists");
    EXPECT_FALSE(isFile(scratch / "a"));
    writeNewFiles(files, scratch.folder(), true);
    EXPECT_EQ(scratch.read("b"), "2");
    EXPECT_NO_THROW(writeNewFiles(files, scratch.folder(), false));
}

TEST(InputGuard, ProtectsAnInputUnderAnyOfItsNames) {
    const Scratch scratch;
    scratch.write("input", "kept");
    fs::create_symlink(scratch / "input", scratch / "link");
    {
        const InputGuard guard;
        readFile(scratch / "input");
        EXPECT_EQ(failureOf([&] { writeFile(scratch / "link", "lost"); }).code, "output-is-input");
    }
    EXPECT_EQ(scratch.read("input"), "kept");
    EXPECT_NO_THROW(writeFile(scratch / "input", "changed"));
}

} // namespace
} // namespace rigsight
