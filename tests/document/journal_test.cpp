// The recovery journal: unsaved edits and read options survive a round trip through JSON.
#include "core/document/journal.h"
#include "tests/document/small_document.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

class RecoveryJournal : public SmallDocumentTest {
protected:
    Journal roundTrip(const SourceSet& typed) const {
        return readJournal(scratch.write("journal.json", journalOf(document, typed)));
    }
};

TEST_F(RecoveryJournal, KeepsTheSavedEditedAndTypedTextsApart) {
    EXPECT_TRUE(roundTrip(document.sources()).texts.empty());
    document.apply(editTo(modelWithLink("b")));
    EXPECT_EQ(roundTrip(document.sources()).texts.at(0).typed, modelWithLink("b"));
    SourceSet typed = document.sources();
    typed.replaceText(0, "<unfinished");
    const Journal journal = roundTrip(typed);
    EXPECT_EQ(journal.file, scratch / "m.sdf");
    ASSERT_EQ(journal.texts.size(), 1);
    EXPECT_EQ(journal.texts[0].saved, modelWithLink("a"));
    EXPECT_EQ(journal.texts[0].edited, modelWithLink("b"));
    EXPECT_EQ(journal.texts[0].typed, "<unfinished");
}

TEST_F(RecoveryJournal, RecoveredEditsAreOneUnsavedStep) {
    document.apply(editTo(modelWithLink("b")));
    document.apply(editTo(modelWithLink("c")));
    document = documentOf(roundTrip(document.sources()), nullptr);
    EXPECT_EQ(linkName(), "c");
    EXPECT_TRUE(document.isModified());
    document.undo();
    EXPECT_EQ(text(), modelWithLink("a"));
    EXPECT_FALSE(document.isModified());
}

TEST_F(RecoveryJournal, ARecoveredFileKeepsItsByteOrderMark) {
    document = openText(scratch, "\xEF\xBB\xBF" + modelWithLink("a"), "m.sdf");
    document.apply(editTo(modelWithLink("b")));
    documentOf(roundTrip(document.sources()), nullptr).save();
    EXPECT_EQ(scratch.read("m.sdf"), "\xEF\xBB\xBF" + modelWithLink("b"));
}

TEST_F(RecoveryJournal, OneOfVersionOneRecoversAFileInLatin1) {
    const fs::path file = scratch.write("m.sdf", modelWithLink("a") + "<!-- \xE9 -->");
    const std::string stored = fmt::format(
        R"({{"file":"{0}","options":{{"arguments":{{}},"folders":{{}},"macro":"","paths":[]}},"version":1,"texts":[{{)"
        R"("byte_order_mark":false,"encoding":"latin-1","path":"{0}","saved":{1},"edited":{2}}}]}})",
        file.string(), nlohmann::json(modelWithLink("a") + "<!-- é -->").dump(),
        nlohmann::json(modelWithLink("b") + "<!-- é -->").dump());
    documentOf(readJournal(scratch.write("journal.json", stored)), nullptr).save();
    EXPECT_EQ(scratch.read("m.sdf"), modelWithLink("b") + "<!-- \xE9 -->");
}

TEST_F(RecoveryJournal, AFileThatChangedAfterTheCrashIsNotOverwritten) {
    document.apply(editTo(modelWithLink("b")));
    const Journal journal = roundTrip(document.sources());
    scratch.write("m.sdf", modelWithLink("theirs"));
    document = documentOf(journal, nullptr);
    EXPECT_THROW(document.save(), Failure);
    EXPECT_EQ(scratch.read("m.sdf"), modelWithLink("theirs"));
}

TEST_F(RecoveryJournal, EditsOfAnUnreadableFileAreRecoveredWithoutAnUndoStep) {
    const fs::path file = scratch / "m.sdf";
    document = documentOf({file, {}, {{file, {}, "<sdf><a></b>", modelWithLink("b"), ""}}}, nullptr);
    EXPECT_EQ(linkName(), "b");
    EXPECT_EQ(document.nextUndo(), nullptr);
    EXPECT_TRUE(document.isModified());
}

TEST_F(RecoveryJournal, ADamagedOrNewerJournalIsRefused) {
    for (const auto& [json, code] : {std::pair{"{", "file-unreadable"},
                                     {R"({"version": 1})", "file-unreadable"},
                                     {R"({"version": 2})", "version-unknown"}}) {
        const fs::path file = scratch.write("journal.json", json);
        const Diagnostic failure = failureOf([&] { readJournal(file); });
        EXPECT_EQ(failure.code, code) << json;
        EXPECT_EQ(failure.where.file, file);
    }
}

TEST(StoredOptions, EveryOptionSurvivesWhateverBytesItsPathHolds) {
    const ReadOptions options{.searchPaths = {"/a/100%20", "/b/\xFF"},
                              .arguments = {{"sim", "true"}},
                              .macro = "camera",
                              .folders = {{"pkg", "/c"}},
                              .surroundings = ReadOptions::Surroundings::WorldFile,
                              .worldFile = "/d/w.sdf",
                              .rememberedFolders = {{"other", "/e"}}};
    const ReadOptions read = optionsFromJson(jsonOf(options));
    EXPECT_EQ(read.searchPaths, options.searchPaths);
    EXPECT_EQ(read.arguments, options.arguments);
    EXPECT_EQ(read.macro, "camera");
    EXPECT_EQ(read.folders, options.folders);
    EXPECT_EQ(read.rememberedFolders, options.rememberedFolders);
    EXPECT_EQ(read.surroundings, options.surroundings);
    EXPECT_EQ(read.worldFile, "/d/w.sdf");
}

TEST(StoredOptions, PathsBecomeAbsoluteAndOtherTextGivesTheDefaults) {
    using enum ReadOptions::Surroundings;
    const ReadOptions read =
        optionsFromJson(jsonOf(ReadOptions{.searchPaths = {"x/../y"}, .surroundings = Nothing}));
    EXPECT_THAT(read.searchPaths, testing::ElementsAre(fs::current_path() / "y"));
    EXPECT_EQ(read.surroundings, Nothing);
    EXPECT_EQ(optionsFromJson(jsonOf(ReadOptions())).surroundings, Stage);
    EXPECT_EQ(optionsFromJson(R"({"macro": "m"})").macro, "");
}

} // namespace
} // namespace rigsight
