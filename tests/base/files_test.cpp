// Reading, writing and saving files, recovering from an interrupted save, and the user's folders.

#include "core/base/files/digest.h"
#include "core/base/files/file_streams.h"
#include "core/base/files/folders.h"
#include "core/base/files/input_guard.h"
#include "core/base/files/new_files.h"
#include "core/base/installation.h"
#include "core/base/modules.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

std::ptrdiff_t entryCountOf(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

TEST(FileReading, NamesWhyAFileCannotBeRead) {
    const Scratch scratch;
    const fs::path file = scratch.write("file", "12345");
    EXPECT_EQ(readFile(file, 5), "12345");
    EXPECT_EQ(failureOf([&] { readFile(file, 4); }).code, "file-too-large");
    EXPECT_EQ(failureOf([&] { readFile(scratch.folder()); }).message, "cannot read the file: it is a folder");
    EXPECT_EQ(failureOf([&] { readFile(scratch / "none"); }),
              (Diagnostic{Severity::Error,
                          "file-unreadable",
                          {scratch / "none"},
                          "cannot read the file: No such file or directory"}));
}

TEST(FileWriting, AFailureNamesTheTargetAndLeavesNoTemporaryFile) {
    const Scratch scratch;
    scratch.write("folder/file", "");
    for (const char* name : {"none/file", "folder"}) {
        const Diagnostic failure = failureOf([&] { writeFile(scratch / name, "x"); });
        EXPECT_EQ(failure.code, "file-unwritable");
        EXPECT_EQ(failure.where.file, scratch / name);
    }
    EXPECT_EQ(entryCountOf(scratch.folder()), 1);
    EXPECT_EQ(failureOf([&] { createFolder(scratch / "folder/file/below"); }).code, "file-unwritable");
}

TEST(FileWriting, AWriterResumesAfterTheBytesThatItKeeps) {
    const Scratch scratch;
    const fs::path file = scratch.write("file", "keep and drop");
    const std::string large(70000, 'x');
    FileWriter writer(file, file, 4);
    writer.add("<");
    EXPECT_EQ(scratch.read("file"), "keep");
    writer.add(large);
    writer.add(">");
    EXPECT_EQ(writer.size(), 70006);
    writer.flush();
    EXPECT_TRUE(scratch.read("file") == "keep<" + large + ">");
}

TEST(FileWriting, ALinkSharesItsFileAndMayBeMadeTwice) {
    const Scratch scratch;
    const fs::path file = scratch.write("file", "x");
    linkFile(file, scratch / "link");
    linkFile(file, scratch / "link");
    EXPECT_TRUE(fs::equivalent(file, scratch / "link"));
    EXPECT_EQ(entryCountOf(scratch.folder()), 2);
}

TEST(FileWriting, TemporaryNamesAreDistinctAndRecognised) {
    const fs::path staged = stagingPathFor("/a/b.png");
    EXPECT_EQ(staged.parent_path(), "/a");
    EXPECT_NE(stagingPathFor("/a/b.png"), staged);
    EXPECT_TRUE(isStagedFile(staged));
    EXPECT_FALSE(isStagedFile("/a/b.tmp"));
    EXPECT_FALSE(isStagedFile("/a/.rigsight-notes.txt"));
}

TEST(FileWriting, AFolderHasOneWriterAtATime) {
    const Scratch scratch;
    {
        const FolderLock first(scratch.folder());
        EXPECT_EQ(failureOf([&] { const FolderLock second(scratch.folder()); }).code, "folder-busy");
    }
    EXPECT_NO_THROW(const FolderLock again(scratch.folder()));
}

TEST(FileWriting, TheGuardCoversListedFilesButNotOldOutput) {
    const Scratch scratch;
    scratch.write("photos/a.png", "");
    scratch.write("output", "old");
    const InputGuard guard;
    filesBelow(scratch / "photos");
    EXPECT_EQ(readOutputFile(scratch / "output"), "old");
    EXPECT_NO_THROW(writeFile(scratch / "output", "new"));
    EXPECT_EQ(failureOf([&] { replaceFiles({{scratch / "photos/a.png", "x"}}); }).code, "output-is-input");
    EXPECT_EQ(
        failureOf([&] { writeNewFiles({{"new/b", ""}, {"photos/a.png", ""}}, scratch.folder(), true); }).code,
        "output-is-input");
    EXPECT_FALSE(isFolder(scratch / "new"));
}

TEST(FilePaths, AreComparedAfterFollowingLinks) {
    const Scratch scratch;
    scratch.write("in/file", "");
    scratch.write("inner/file", "");
    fs::create_directory_symlink(scratch / "inner", scratch / "in/out");
    EXPECT_TRUE(isBelow(scratch / "in/new/file", scratch / "in"));
    EXPECT_TRUE(isBelow(scratch / "in", scratch / "in"));
    EXPECT_FALSE(isBelow(scratch / "inner/file", scratch / "in"));
    EXPECT_FALSE(isBelow(scratch / "in/out/file", scratch / "in"));
    EXPECT_FALSE(isBelow("", "."));
}

TEST(FilePaths, AreListedByTheirNumbersAndOnceDespiteACycle) {
    const Scratch scratch;
    std::vector<fs::path> ordered;
    for (const char* name : {"a", "a02", "a2", "a2b", "a3", "a010", "a11", "a100000000000000000000", "b1"})
        ordered.push_back(scratch.write(name, ""));
    fs::create_directory_symlink(scratch.folder(), scratch / "loop");
    EXPECT_EQ(filesBelow(scratch.folder()), ordered);
    EXPECT_TRUE(entriesOf(scratch / "none").empty());
}

TEST(FilePaths, TheUsersFoldersFollowTheXdgRules) {
    const Variable home("HOME", "/home/u");
    const Variable config("XDG_CONFIG_HOME", "/config");
    const Variable state("XDG_STATE_HOME", "relative/and/so/ignored");
    EXPECT_EQ(userPresets(), "/config/rigsight/presets");
    EXPECT_EQ(userPlugins(), "/config/rigsight/plugins");
    EXPECT_EQ(userState(), "/home/u/.local/state/rigsight/");
    const Variable homeless("HOME", "");
    EXPECT_EQ(userState(), "");
}

TEST(FilePaths, AMissingModuleIsADamagedInstallation) {
    const Diagnostic failure = failureOf([] { loadModuleSymbol("absent", "symbol"); });
    EXPECT_EQ(failure.code, "installation-damaged");
    EXPECT_EQ(failure.where.file, installationRoot() / "lib/rigsight/absent.so");
}

class SavingFiles : public testing::Test {
protected:
    /// Writes the journal that a save of `file` leaves behind when the power fails.
    void interruptSave(const std::string& newContent, const fs::path& backup) const {
        std::string record;
        for (const std::string& field :
             {file.string(), (scratch / "staged").string(), backup.string(), Digest().add(newContent).text()})
            record.append(field) += '\0';
        state.write("rigsight/saving/record", record);
    }

    Scratch scratch;
    Scratch state;
    Variable stateVariable{"XDG_STATE_HOME", state.folder()};
    fs::path file = scratch / "file";
};

TEST_F(SavingFiles, AFileWithHardLinksIsWrittenInPlace) {
    fs::create_hard_link(scratch.write("file", "a longer text"), scratch / "twin");
    replaceFiles({{file, "short"}, {scratch / "new", "1"}});
    EXPECT_EQ(scratch.read("twin"), "short");
    EXPECT_EQ(scratch.read("new"), "1");
    EXPECT_EQ(entryCountOf(scratch.folder()), 3);
    EXPECT_EQ(entryCountOf(state / "rigsight/saving"), 0);
}

TEST_F(SavingFiles, AFailureRestoresLinkedFilesAndRemovesNewOnes) {
    fs::create_hard_link(scratch.write("file", "old"), scratch / "twin");
    scratch.write("folder/inside", "");
    EXPECT_THROW(replaceFiles({{file, "a longer text"}, {scratch / "new", "1"}, {scratch / "folder", ""}}),
                 Failure);
    EXPECT_EQ(scratch.read("twin"), "old");
    EXPECT_EQ(entryCountOf(scratch.folder()), 3);
}

TEST_F(SavingFiles, AnInterruptedSaveIsRolledBackOnce) {
    scratch.write("file", "new");
    interruptSave("new", scratch.write("backup", "old"));
    EXPECT_THAT(textsOf(undoInterruptedSaves()), testing::ElementsAre(testing::EndsWith("[save-undone]")));
    EXPECT_EQ(scratch.read("file"), "old");
    EXPECT_EQ(entryCountOf(state / "rigsight/saving"), 0);
}

TEST_F(SavingFiles, ASaveThatHadNotReplacedTheFileIsOnlyTidied) {
    scratch.write("file", "old");
    scratch.write("staged", "new");
    interruptSave("new", scratch.write("backup", "old"));
    EXPECT_TRUE(undoInterruptedSaves().empty());
    EXPECT_EQ(entryCountOf(scratch.folder()), 1);
}

TEST_F(SavingFiles, AFileEditedSinceIsLeftWithItsBackup) {
    scratch.write("file", "edited since");
    interruptSave("new", scratch.write("backup", "old"));
    EXPECT_THAT(textsOf(undoInterruptedSaves()),
                testing::ElementsAre(testing::EndsWith("/backup [save-interrupted]")));
    EXPECT_EQ(scratch.read("file"), "edited since");
    EXPECT_EQ(scratch.read("backup"), "old");
}

TEST_F(SavingFiles, ALostBackupIsReported) {
    scratch.write("file", "new");
    interruptSave("new", scratch / "lost");
    EXPECT_THAT(textsOf(undoInterruptedSaves()),
                testing::ElementsAre(testing::HasSubstr("cannot be undone")));
    EXPECT_EQ(scratch.read("file"), "new");
}

} // namespace
} // namespace rigsight
