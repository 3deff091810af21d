#include "core/text/diff.h"

#include "core/text/source_set.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

using Lines = std::vector<std::string_view>;

struct DiffLine {
    char mark; ///< ' ', '-' or '+'
    std::string_view text;
};

/// Splits text into lines, each with its line ending.
Lines linesOf(std::string_view text) {
    Lines lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// Returns the fewest lines to skip in each text to reach a common line, or all the remaining lines when no
/// match is near.
std::pair<size_t, size_t> nextMatch(const Lines& a, size_t i, const Lines& b, size_t j) {
    constexpr size_t reach = 2000;
    const size_t restA = a.size() - i;
    const size_t restB = b.size() - j;
    for (size_t skipped = 1; skipped < std::min(restA + restB, reach); ++skipped)
        for (size_t inA = 0; inA <= skipped; ++inA)
            if (inA < restA && skipped - inA < restB && a[i + inA] == b[j + skipped - inA])
                return {inA, skipped - inA};
    return {restA, restB};
}

std::vector<DiffLine> align(const Lines& a, const Lines& b) {
    std::vector<DiffLine> lines;
    for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        if (i < a.size() && j < b.size() && a[i] == b[j]) {
            lines.push_back({' ', a[i++]});
            ++j;
            continue;
        }
        const auto [removed, added] = nextMatch(a, i, b, j);
        for (size_t n = 0; n < removed; ++n)
            lines.push_back({'-', a[i++]});
        for (size_t n = 0; n < added; ++n)
            lines.push_back({'+', b[j++]});
    }
    return lines;
}

} // namespace

std::string unifiedDiff(std::string_view name, std::string_view before, std::string_view after) {
    if (before == after)
        return "";
    constexpr size_t context = 3;
    const std::vector<DiffLine> lines = align(linesOf(before), linesOf(after));
    std::vector<bool> shown(lines.size());
    for (size_t i = 0; i < lines.size(); ++i)
        if (lines[i].mark != ' ')
            for (size_t n = i - std::min(i, context); n < std::min(lines.size(), i + context + 1); ++n)
                shown[n] = true;

    std::string diff = fmt::format("--- {0}\n+++ {0}\n", name);
    size_t oldLine = 0;
    size_t newLine = 0;
    for (size_t i = 0; i < lines.size(); ++i, ++oldLine, ++newLine) {
        std::string hunk;
        size_t oldCount = 0;
        size_t newCount = 0;
        for (; i < lines.size() && shown[i]; ++i) {
            hunk.append(1, lines[i].mark).append(lines[i].text);
            if (!lines[i].text.ends_with('\n'))
                hunk += "\n\\ No newline at end of file\n";
            oldCount += lines[i].mark != '+' ? 1 : 0;
            newCount += lines[i].mark != '-' ? 1 : 0;
        }
        if (!hunk.empty())
            diff += fmt::format("@@ -{},{} +{},{} @@\n{}", oldLine + std::min<size_t>(oldCount, 1), oldCount,
                                newLine + std::min<size_t>(newCount, 1), newCount, hunk);
        oldLine += oldCount;
        newLine += newCount;
    }
    return diff;
}

std::string unsavedChanges(const SourceSet& sources) {
    std::string diff;
    for (const FileId id : sources.modifiedFiles())
        diff += unifiedDiff(sources.file(id).path().string(), sources.savedFile(id).text(),
                            sources.file(id).text());
    return diff;
}

} // namespace rigsight
