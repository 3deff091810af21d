#pragma once

#include "core/document/document.h"

namespace rigsight {

/// Reads a document again when another program saves one of its files.
class DiskFollower {
public:
    explicit DiskFollower(Document document);

    /// The new document, or null. While the files have errors it stays null, and each version's are reported
    /// once.
    const Document* look(Diagnostics& problems);

private:
    std::vector<fs::file_time_type> timesOnDisk() const;

    Document document_;
    std::vector<fs::file_time_type> read_, seen_;
};

} // namespace rigsight
