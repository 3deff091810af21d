#include "core/document/document_watcher.h"

namespace rigsight {

DocumentWatcher::DocumentWatcher(Document document)
    : document_(std::move(document)), read_(timesOnDisk()), seen_(read_) {}

std::vector<fs::file_time_type> DocumentWatcher::timesOnDisk() const {
    std::vector<fs::file_time_type> times(document_.sources().size());
    std::error_code missing;
    for (FileId id = 0; id < document_.sources().size(); ++id)
        times[id] = fs::last_write_time(document_.sources().file(id).path(), missing);
    return times;
}

const Document* DocumentWatcher::look(Diagnostics& problems) {
    // An editor saves in several steps, so wait until the files are unchanged between two polls.
    if (const auto now = timesOnDisk(); std::exchange(seen_, now) != now || now == read_)
        return nullptr;
    read_ = seen_;
    try {
        Document fresh(document_.file(), document_.options(), document_.assets());
        for (const Diagnostic& problem : fresh.snapshot().problems)
            if (problem.severity == Severity::Error || !document_.snapshot().problems.contains(problem))
                problems.add(problem);
        if (fresh.snapshot().problems.hasErrors())
            return nullptr;
        document_ = std::move(fresh);
    } catch (const Failure& failure) {
        problems.add(failure.diagnostic());
        return nullptr;
    }
    if (const auto now = timesOnDisk(); now.size() != read_.size())
        read_ = seen_ = now;
    return &document_;
}

} // namespace rigsight
