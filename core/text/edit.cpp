#include "core/text/edit.h"

#include "core/text/source_set.h"

#include <algorithm>

namespace rigsight {

void Edit::addTogether(std::vector<Splice> together) {
    // Applying the splices from the end of each file backwards keeps the earlier offsets valid.
    std::ranges::stable_sort(together, {}, [](const Splice& splice) { return splice.span.range.begin; });
    splices.insert(splices.end(), together.rbegin(), together.rend());
}

Splice minimalSplice(const SourceSet& sources, FileId file, std::string_view text) {
    std::string_view old = sources.file(file).text();
    const auto same = static_cast<size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
    old.remove_prefix(same);
    text.remove_prefix(same);
    const auto tail = static_cast<size_t>(
        std::ranges::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).in1 - old.rbegin());
    return {{file, {same, same + old.size() - tail}}, std::string(text.substr(0, text.size() - tail))};
}

Edit applyEdit(SourceSet& sources, const Edit& edit) {
    std::map<FileId, std::string> texts;
    Edit inverse{edit.label};
    while (edit.laterFiles && sources.size() < edit.laterFiles->size())
        sources.adopt(*edit.laterFiles, sources.size());
    for (const auto& [span, replacement] : edit.splices) {
        if (span.file < 0 || span.file >= sources.size())
            throw Failure({}, "edit-invalid", "the edit names a file that is not open");
        std::string& text = texts.try_emplace(span.file, sources.file(span.file).text()).first->second;
        const ByteRange range = span.range;
        if (range.begin > range.end || range.end > text.size())
            throw Failure({sources.file(span.file).path().string()}, "edit-invalid",
                          "the edit reaches outside the file");
        inverse.splices.push_back({{span.file, {range.begin, range.begin + replacement.size()}},
                                   text.substr(range.begin, range.size())});
        text.replace(range.begin, range.size(), replacement);
    }
    std::ranges::reverse(inverse.splices);
    for (auto& [file, text] : texts)
        sources.replaceText(file, std::move(text));
    return inverse;
}

} // namespace rigsight
