#pragma once

// Watches a document's files for changes on disk, by polling.

#include "core/document/document.h"

namespace rigsight {

/// Reads a document again when another program saves one of its files.
class DocumentWatcher {
public:
    explicit DocumentWatcher(Document document);

    /// Polls the files, and returns the reloaded document, or null if there is no new one. Also returns null
    /// while the files have errors, which are reported once for each saved version.
    const Document* look(Diagnostics& problems);

private:
    std::vector<fs::file_time_type> timesOnDisk() const;

    Document document_;
    std::vector<fs::file_time_type> read_, seen_;
};

} // namespace rigsight
