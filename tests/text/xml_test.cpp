#include "core/text/diff.h"
#include "core/text/edit.h"
#include "core/text/source_set.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_parser.h"
#include "tests/support/scratch.h"

#include <random>

namespace rigsight {
namespace {

using testing::HasSubstr;

TEST(Xml, ValuesKnowTheirBytes) {
    SourceSet sources;
    const FileId file = sources.add(
        "a.xml", "<!-- <b>no</b> -- -->\n<?xml version='1.0'?>\n<a x = 'p>q'>\n <b> 1 &lt; 2 </b>\n"
                 " <gz:c y=\"'\"/><d><![CDATA[<e>]]></d></a>");
    const Element root = parseXml(sources, file).front();
    const auto written = [&](const char* path) {
        return sources.file(file).slice(ElementPath::parse(path)->findValue(root)->origins.at(0).span.range);
    };
    EXPECT_EQ(root.childText("b"), "1 < 2");
    EXPECT_EQ(written("b"), "1 &lt; 2");
    EXPECT_EQ(written("@x"), "p>q");
    EXPECT_EQ(written("gz:c/@y"), "'");
    EXPECT_EQ(root.childText("d"), "<e>");
    EXPECT_EQ(sources.locate(root.child("d")->span).line, 5);
}

TEST(Xml, FaultsNameTheirLineAndCause) {
    std::string deep;
    for (int i = 0; i < 100000; ++i)
        deep += "<a>";
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {" \n", 1, "empty"},
        {"just words", 1, "no XML elements"},
        {"<a>\n<b>\n</a>", 3, "</a> does not close <b> from line 2"},
        {"<a>\n<b>", 2, "<b> is never closed"},
        {"<a/>\n</b>", 2, "closes nothing"},
        {"<a>\n<b x='1>\n</b></a>", 2, "never finished"},
        {"<a>\n<b\n<c/></a>", 2, "never finished"},
        {"<a>\n\n<b x=1/></a>", 3, "attribute"},
        {"<a>\n<!-- open", 2, "comment is never closed"},
        {deep, 1, "limit of 90"},
    };
    for (const auto& [text, line, cause] : cases) {
        SourceSet sources;
        const Diagnostic failure =
            failureOf([&, file = sources.add("a.xml", text)] { parseXml(sources, file); });
        EXPECT_EQ(failure.where, (SourceLocation{"a.xml", line})) << cause;
        EXPECT_THAT(failure.message, HasSubstr(cause));
    }
}

TEST(Encodings, ReadAsTheSameTextAndWriteBackTheSameBytes) {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"<\xC3\xA9>"s, "\xEF\xBB\xBF<\xC3\xA9>"s, "<?xml version='1.0' encoding='ISO-8859-1'?><\xE9>"s,
          "\xFF\xFE<\0\xE9\0>\0"s, "\xFE\xFF\0<\0\xE9\0>"s}) {
        const DecodedText decoded = decodeText(bytes, "f");
        EXPECT_THAT(decoded.text, testing::EndsWith("<é>"));
        EXPECT_EQ(encodeText(decoded.text, decoded.encoding), bytes);
    }
    EXPECT_EQ(encodeText("\U0001F600", {"utf-16be"}), "\xD8\x3D\xDE\x00"s);
    EXPECT_EQ(encodeText("€", {"iso-8859-1"}), "&#8364;");
    EXPECT_EQ(failureOf([] { decodeText("\x89PNG\0\0\0"s, "f"); }).code, "file-not-text");
}

TEST(Encodings, AStrayByteChangesNoOtherCharacterAndIsWrittenBack) {
    const std::string bytes = "<!-- 20\xB0 --><w\xC3\xBCrfel/>";
    const DecodedText decoded = decodeText(bytes, "f");
    EXPECT_THAT(decoded.text, testing::EndsWith("<würfel/>"));
    EXPECT_EQ(encodeText(decoded.text, decoded.encoding), bytes);
}

TEST(Splices, AcrossFilesAreUndoneExactly) {
    std::mt19937 random(7);
    for (int round = 0; round < 300; ++round) {
        const std::array<std::string, 2> original{"the first file", "and the second"};
        std::array<std::string, 2> expected = original;
        SourceSet sources;
        sources.add("a", original[0]);
        sources.add("b", original[1]);
        Edit edit;
        for (size_t n = random() % 6; n > 0; --n) {
            const auto file = static_cast<FileId>(random() % 2);
            const size_t begin = random() % (expected[file].size() + 1);
            const size_t length = random() % (expected[file].size() - begin + 1);
            const std::string text(random() % 4, static_cast<char>('A' + n));
            edit.splices.push_back({{file, {begin, begin + length}}, text});
            expected[file] =
                expected[file].substr(0, begin).append(text).append(expected[file].substr(begin + length));
        }
        const Edit inverse = applyEdit(sources, edit);
        EXPECT_EQ((std::array{sources.file(0).text(), sources.file(1).text()}), expected);
        applyEdit(sources, inverse);
        EXPECT_EQ((std::array{sources.file(0).text(), sources.file(1).text()}), original);
    }
}

TEST(Splices, WithOneBadSpliceChangeNothing) {
    SourceSet sources;
    const FileId file = sources.add("a", "text");
    EXPECT_EQ(
        failureOf([&] { applyEdit(sources, {"", {{{file, {0, 1}}, "n"}, {{file, {3, 9}}, ""}}}); }).code,
        "edit-invalid");
    EXPECT_EQ(sources.file(file).text(), "text");
}

TEST(Diff, IsUnified) {
    // As GNU diff -u prints it.
    EXPECT_EQ(unifiedDiff("f", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13",
                          "1\ntwo\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\nnew\n13"),
              "--- f\n+++ f\n@@ -1,5 +1,5 @@\n 1\n-2\n+two\n 3\n 4\n 5\n@@ -10,4 +10,5 @@\n 10\n 11\n "
              "12\n+new\n 13\n"
              "\\ No newline at end of file\n");
}

} // namespace
} // namespace rigsight
