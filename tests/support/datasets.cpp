#include "tests/support/datasets.h"

#include "core/base/files/digest.h"
#include "core/base/text.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"

namespace rigsight {

Diagnostics recordInto(const Scratch& scratch, const Document& document,
                       const std::vector<ConfigChange>& changes, const std::string& folder) {
    Diagnostics problems;
    record(
        RecordingPlan(document, changes, problems), {scratch / folder},
        [](const RecordingState&) { return true; }, problems);
    return problems;
}

Document openWithProject(const Scratch& scratch, const std::string& content, const std::string& more) {
    scratch.write("w.sdf", worldOf(content));
    return openToRender(scratch.write("p.rigsight.yaml", "version: 1\nmodel: w.sdf\n" + more));
}

Json jsonIn(const Scratch& scratch, const std::string& name) {
    return Json::parse(scratch.read(name));
}

std::vector<Json> jsonLinesIn(const Scratch& scratch, const std::string& name) {
    std::vector<Json> lines;
    for (const std::string text = scratch.read(name); const std::string_view line : split(text, '\n'))
        if (!line.empty())
            lines.push_back(Json::parse(line));
    return lines;
}

std::map<std::string, std::string> contentsOf(const fs::path& folder) {
    std::map<std::string, std::string> contents;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        contents[entry.path().lexically_relative(folder)] =
            entry.is_directory() ? "" : Digest().addFile(entry.path()).text();
    return contents;
}

} // namespace rigsight
