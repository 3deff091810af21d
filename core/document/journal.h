#pragma once

// Stores unsaved edits as JSON, so that a document can be recovered after a crash.

#include "core/document/document.h"

namespace rigsight {

struct Journal {
    struct Text {
        fs::path path;
        Encoding encoding;
        std::string saved;  ///< The text on disk that the edits started from.
        std::string edited; ///< The last text that the document accepted.
        std::string typed;  ///< The text as typed: equal to `edited`, or a later text with an error.
    };

    fs::path file;
    ReadOptions options;
    std::vector<Text> texts;
};

/// Returns the journal as JSON. `typed` is the document's sources, with any text that the document rejected.
std::string journalOf(const Document& document, const SourceSet& typed);
/// Reads a journal file. Throws Failure if it is unreadable, damaged or from another version.
Journal readJournal(const fs::path& file);
/// The same for a journal's text. `file` is for the error's location.
Journal parseJournal(const std::string& journalText, const fs::path& file);
/// Recovers the document, with the edits as one unsaved undo step. A file that has since changed on disk
/// conflicts on saving, as it would have without the crash. Throws Failure.
Document documentOf(const Journal& journal, const std::shared_ptr<Assets>& assets);

/// Returns the options as JSON, with every path made absolute.
std::string jsonOf(const ReadOptions& options);
/// Parses the output of `jsonOf`. Any other text gives the default options.
ReadOptions optionsFromJson(const std::string& text);

} // namespace rigsight
