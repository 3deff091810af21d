// Unsaved edits as JSON, from which a document is made again after a crash.
#pragma once

#include "core/document/document.h"

namespace rigsight {

struct Journal {
    struct Text {
        fs::path path;
        Encoding encoding;
        std::string saved;  ///< What the edits started from.
        std::string edited; ///< As it last made sense.
        std::string typed;  ///< The same, or with a fault.
    };

    fs::path file;
    ReadOptions options;
    std::vector<Text> texts;
};

/// `typed` is the document's sources, with any text that it could not take.
std::string journalOf(const Document& document, const SourceSet& typed);
/// Throws Failure.
Journal readJournal(const fs::path& file);
/// With the edits as one unsaved step of undo. A file that has changed since is a clash, as it would have
/// been. Throws Failure.
Document documentOf(const Journal& journal, const std::shared_ptr<Assets>& assets);

/// With every path made absolute.
std::string jsonOf(const ReadOptions& options);
/// The defaults, for text that is not from `jsonOf`.
ReadOptions optionsFromJson(const std::string& text);

} // namespace rigsight
