// The manual's commands are run as a reader would run them: each page's in order, in a folder that has the
// samples.

#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "tests/support/program.h"

#include <regex>

namespace rigsight {
namespace {

std::vector<std::string> manualPages() {
    std::vector<std::string> pages{"README.md", "CONTRIBUTING.md"};
    for (const auto& entry : fs::recursive_directory_iterator(projectFolder() / "docs"))
        if (entry.path().extension() == ".md")
            pages.push_back(entry.path().lexically_relative(projectFolder()));
    std::ranges::sort(pages);
    return pages;
}

struct CodeBlock {
    std::string language;
    bool isRun; ///< Unless a comment `<!-- not run: why -->` is on the line above.
    std::vector<std::string> lines;
};

std::vector<CodeBlock> codeBlocksOf(const std::string& page) {
    std::vector<CodeBlock> blocks;
    const std::string text = readFile(projectFolder() / page);
    std::string_view above;
    for (bool inside = false; const std::string_view line : split(text, '\n')) {
        if (line.starts_with("```") && !inside)
            blocks.push_back({std::string(line.substr(3)), !above.starts_with("<!-- not run: ")});
        else if (inside && line != "```")
            blocks.back().lines.emplace_back(line);
        inside = inside != line.starts_with("```");
        above = line;
    }
    return blocks;
}

/// Its groups are the verb and the arguments.
std::regex verbCall() {
    return std::regex(R"(\brigsight (\w+) ([^#]*))");
}

std::vector<std::string> pagesWithCommands() {
    std::vector<std::string> pages = manualPages();
    std::erase_if(pages, [](const std::string& page) {
        return std::ranges::none_of(codeBlocksOf(page), [](const CodeBlock& block) {
            return block.language == "sh" &&
                   (block.isRun || std::regex_search(join(block.lines, "\n"), verbCall()));
        });
    });
    return pages;
}

class Pages : public testing::TestWithParam<std::string> {
protected:
    /// What they print. Each must succeed, unless its comment says `exits 1`.
    std::string runCommands(const CodeBlock& block) {
        // There is no display, so a file that would open in the window is only read.
        std::string script = "set -e\nrigsight() { [[ -e $1 ]] && set -- info \"$@\"; " +
                             shellQuoted(programFile()) + " \"$@\"; }\n";
        for (const std::string& line : block.lines)
            script += line.find("# exits 1") == std::string::npos
                          ? line + "\n"
                          : "set +e\n" + line + "\ntest $? = 1 || exit 9\nset -e\n";
        const Outcome outcome = runCommand(scratch, {"bash", "-c", script});
        EXPECT_EQ(outcome.status, 0) << join(block.lines, "\n") << "\n" << outcome.err;
        return outcome.out + outcome.err;
    }

    /// For what needs root, a cluster or a file of the reader's.
    void checkOptions(const CodeBlock& block) {
        for (const std::string& line : block.lines)
            if (std::smatch parts; std::regex_search(line, parts, verbCall())) {
                const std::string help = runRigsight(scratch, {parts[1], "--help"}).out;
                const std::string rest = parts[2];
                EXPECT_THAT(help, testing::HasSubstr("Usage: rigsight " + parts[1].str()));
                for (const std::string_view word : splitWords(rest))
                    if (word.starts_with("--")) {
                        EXPECT_THAT(help, testing::HasSubstr(
                                              "  " + std::string(word.substr(0, word.find('='))) + " "))
                            << line;
                    }
            }
    }

    Scratch scratch;
    Variable config{"XDG_CONFIG_HOME", scratch / "config"};
};

/// In what a page quotes, `…` stands for anything.
void expectQuoted(const CodeBlock& quote, const std::string& printed) {
    for (const std::string& line : quote.lines) {
        const std::string parts = replaceAll(line, "…", "\n");
        size_t at = 0;
        for (const std::string_view part : split(parts, '\n'))
            at = printed.find(part, at);
        EXPECT_NE(at, std::string::npos) << line << "\nis not in\n" << printed;
    }
}

TEST_P(Pages, TheirCommandsWorkAndPrintWhatTheyQuote) {
    ASSERT_EQ(runRigsight(scratch, {"new", "--samples"}).status, 0);
    std::string printed;
    for (const CodeBlock& block : codeBlocksOf(GetParam())) {
        if (block.language == "sh" && block.isRun)
            printed = runCommands(block);
        else if (block.language == "sh")
            checkOptions(block);
        else if (block.language == "text" || block.language == "diff")
            expectQuoted(block, printed);
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, Pages, testing::ValuesIn(pagesWithCommands()), [](const auto& page) {
    return std::regex_replace(page.param, std::regex("\\W"), "_");
});

std::set<std::string> anchorsOf(const fs::path& page) {
    std::set<std::string> anchors;
    const std::string text = readFile(page);
    for (const std::string_view line : split(text, '\n'))
        if (line.starts_with('#'))
            anchors.insert(
                replaceAll(std::regex_replace(toLower(line), std::regex("^#+ |[^a-z0-9 _-]"), ""), " ", "-"));
    return anchors;
}

TEST(Manual, EveryLinkLeadsSomewhereAndEveryPageAndPictureIsLinked) {
    std::set<fs::path> linked;
    const std::regex link(R"(\]\(([^)#]*)#?([^)]*)\))");
    for (const std::string& name : manualPages()) {
        const fs::path page = projectFolder() / name;
        const std::string text = readFile(page);
        for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
            const fs::path target =
                found->length(1) == 0 ? page : canonicalPath(page.parent_path() / found->str(1));
            ASSERT_TRUE(isFile(target)) << name << " links to " << found->str();
            EXPECT_TRUE(found->length(2) == 0 || anchorsOf(target).contains(found->str(2)))
                << name << " links to " << found->str();
            if (name == "README.md" || target.extension() == ".png")
                linked.insert(target);
        }
    }
    for (const auto& entry : fs::recursive_directory_iterator(projectFolder() / "docs"))
        EXPECT_TRUE(entry.is_directory() || linked.contains(canonicalPath(entry.path()))) << entry.path();
}

} // namespace
} // namespace rigsight
