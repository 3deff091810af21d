// Source files in memory: lines, encodings, saving, changes on disk and diffs. Also JSON values.

#include "core/base/units.h"
#include "core/text/diff.h"
#include "core/text/edit.h"
#include "core/text/json.h"
#include "core/text/source_set.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

TEST(SourceLines, EndAtAnyOfTheThreeLineEndings) {
    const SourceFile file("f", "a\nb\r\nc\rd");
    const std::vector<int> lines{1, 1, 2, 2, 2, 3, 3, 4};
    for (size_t offset = 0; offset < lines.size(); ++offset)
        EXPECT_EQ(file.lineAt(offset), lines[offset]) << offset;
    EXPECT_EQ(file.lineEnd(0), "\n");
    EXPECT_EQ(file.lineEnd(2), "\r\n");
    EXPECT_EQ(file.lineEnd(7), "\r"); // the last line takes the ending before it
    EXPECT_EQ(SourceFile("f", "one line").lineEnd(3), "\n");
    EXPECT_EQ(file.lineStart(4), 2);
    EXPECT_EQ(file.startOfLine(0), 0);
    EXPECT_EQ(file.startOfLine(99), 7);
}

TEST(SourceFiles, AreOpenedOnceUnderAnyNameAndLocateTheirLines) {
    const Scratch scratch;
    SourceSet sources;
    const fs::path path = scratch.write("a", "1\n22\n3");
    fs::create_symlink(path, scratch / "link");
    const FileId id = sources.open(path);
    EXPECT_EQ(sources.open(scratch / "link"), id);
    EXPECT_EQ(sources.spanOfLine({path, 3}), (Span{id, {5, 5}}));
    EXPECT_EQ(sources.locate({id, {2, 6}}), (SourceLocation{path, 2}));
    EXPECT_EQ(sources.spanOfLine({"other", 3}).file, noFile);
    EXPECT_EQ(sources.locate({}), SourceLocation{});
}

TEST(SourceFiles, ACreatedFileIsWrittenOnlyOnceItHasText) {
    const Scratch scratch;
    SourceSet sources;
    const FileId id = sources.create(scratch / "new", {"iso-8859-1"});
    EXPECT_TRUE(sources.exists(scratch / "new"));
    sources.save();
    EXPECT_FALSE(isFile(scratch / "new"));
    sources.replaceText(id, "é");
    sources.save();
    EXPECT_EQ(scratch.read("new"), "\xE9");
    sources.replaceText(id, ""); // as undoing its creation does
    EXPECT_TRUE(sources.modifiedFiles().empty());
}

TEST(SourceFiles, AcceptingTheDisksTextKeepsTheEditAndAllowsASave) {
    const Scratch scratch;
    SourceSet sources;
    const FileId id = sources.open(scratch.write("a", "old\n"));
    sources.replaceText(id, "mine\n");
    EXPECT_FALSE(sources.changedOnDisk(id));
    fs::remove(scratch / "a");
    EXPECT_FALSE(sources.changedOnDisk(id));
    scratch.write("a", "\xEF\xBB\xBFtheirs\n");
    EXPECT_EQ(failureOf([&] { sources.save(); }).code, "file-changed");
    sources.acceptDisk(id, sources.changedOnDisk(id).value());
    EXPECT_THAT(unsavedChanges(sources), testing::EndsWith("@@ -1,1 +1,1 @@\n-theirs\n+mine\n"));
    sources.save();
    EXPECT_EQ(scratch.read("a"), "\xEF\xBB\xBFmine\n");
    EXPECT_EQ(unsavedChanges(sources), "");
}

TEST(SourceEdits, AnEditBringsTheFilesThatItsCopyOpened) {
    SourceSet sources;
    sources.add("a", "first");
    auto copy = std::make_shared<SourceSet>(sources);
    const FileId later = copy->add("b", "second");
    copy->replaceText(later, "a draft");
    Edit edit{"rename", {{{later, {0, 1}}, "S"}}};
    EXPECT_EQ(failureOf([&] { applyEdit(sources, edit); }).code, "edit-invalid");
    edit.laterFiles = copy;
    EXPECT_EQ(applyEdit(sources, edit).label, "rename");
    EXPECT_EQ(sources.file(sources.idOf("b")).text(), "Second");
    EXPECT_THAT(sources.modifiedFiles(), testing::ElementsAre(later));
}

TEST(SourceEdits, SplicesMeasuredTogetherKeepTheirOrderAtOnePlace) {
    SourceSet sources;
    const FileId id = sources.add("a", "abc");
    Edit edit;
    edit.addTogether({{{id, {2, 3}}, ""}, {{id, {1, 1}}, "1"}, {{id, {1, 1}}, "2"}, {{id, {0, 1}}, "AA"}});
    applyEdit(sources, edit);
    EXPECT_EQ(sources.file(id).text(), "AA12b");
}

TEST(SourceEdits, TheMinimalSpliceLeavesTheCommonEnds) {
    SourceSet sources;
    const FileId id = sources.add("a", "abba");
    EXPECT_THAT(minimalSplice(sources, id, "aXa"), testing::FieldsAre(Span{id, {1, 3}}, "X"));
    EXPECT_THAT(minimalSplice(sources, id, "abbba"), testing::FieldsAre(Span{id, {3, 3}}, "b"));
    EXPECT_THAT(minimalSplice(sources, id, "abba"), testing::FieldsAre(Span{id, {4, 4}}, ""));
}

TEST(SourceEncodings, TheDeclarationIsBelievedUnlessItCannotBeTrue) {
    EXPECT_THAT(decodeText("<?xml encoding=\"Windows-1252\"?>\x80", "f").text, testing::EndsWith("€"));
    EXPECT_THAT(decodeText("<?xml encoding='latin-1'?>\xE9", "f").text, testing::EndsWith("é"));
    EXPECT_EQ(decodeText("<?xml encoding='UTF-16'?>", "f").encoding.charset, "utf-8");
    EXPECT_EQ(decodeText("<?xml version='1.0'?><a encoding='latin1'/>", "f").encoding.charset, "utf-8");
    EXPECT_EQ(failureOf([] { decodeText("<?xml encoding='runes'?>", "f"); }).text(),
              "f:1: error: the encoding 'runes' is not known; save the file as UTF-8 [encoding-unknown]");
}

TEST(SourceEncodings, LongAndInvalidTextIsRecognised) {
    std::string text;
    for (int i = 0; i < 20000; ++i)
        text += "é";
    EXPECT_TRUE(isUtf8(text));
    EXPECT_FALSE(isUtf8(text + "\xC3"));
    EXPECT_FALSE(firstStrayByte(text));
    EXPECT_EQ(firstStrayByte(decodeText(text + "\xFF", "f").text).value().offset, 40000);
}

TEST(SourceDiffs, HunksJoinWhereTheirContextTouches) {
    EXPECT_EQ(unifiedDiff("f", "a\n", "a\n"), "");
    EXPECT_EQ(unifiedDiff("f", "", "a\nb\n"), "--- f\n+++ f\n@@ -0,0 +1,2 @@\n+a\n+b\n");
    EXPECT_EQ(unifiedDiff("f", "a\nb\n", ""), "--- f\n+++ f\n@@ -1,2 +0,0 @@\n-a\n-b\n");
    EXPECT_EQ(unifiedDiff("f", "a\n1\n2\n3\n4\n5\n6\nb\n", "1\n2\n3\n4\n5\n6\n"),
              "--- f\n+++ f\n@@ -1,8 +1,6 @@\n-a\n 1\n 2\n 3\n 4\n 5\n 6\n-b\n");
    EXPECT_EQ(unifiedDiff("f", "a\n1\n2\n3\n4\n5\n6\n7\nb\n", "1\n2\n3\n4\n5\n6\n7\n"),
              "--- f\n+++ f\n@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,3 @@\n 5\n 6\n 7\n-b\n");
}

TEST(JsonValues, PosesAndMatricesHaveTheDocumentedOrder) {
    EXPECT_EQ(textOf(jsonOf(poseAt({1, 2.5, 3}, {0, 0, pi / 3}))),
              R"({"position":[1,2.5,3],"orientation":[0,0,0.5,0.866025404]})");
    EXPECT_EQ(textOf(jsonOfRows(Eigen::Matrix2d{{1, 2}, {3, 4.26}}, 1)), "[1,2,3,4.3]");
    EXPECT_EQ(textOf(jsonNumber(1000000.25, 0)), "1000000.25");
    EXPECT_TRUE(jsonNumber(1e15).is_number_float());
    EXPECT_EQ(textOf(Json("a\xFF")), "\"a\uFFFD\"");
}

} // namespace
} // namespace rigsight
