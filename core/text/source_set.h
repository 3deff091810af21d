#pragma once

// The text files of a document in memory, with their edited and saved versions.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/text/encoding.h"
#include "core/text/span.h"

#include <algorithm>
#include <map>
#include <memory>

namespace rigsight {

constexpr size_t maxSourceBytes = size_t{64} << 20U;

/// One immutable version of a text file. An edit creates a new SourceFile.
class SourceFile {
public:
    SourceFile(fs::path path, std::string text, Encoding encoding = {});

    /// The path as the user or the including file spelled it.
    const fs::path& path() const { return path_; }
    const std::string& text() const { return text_; }
    const Encoding& encoding() const { return encoding_; }
    std::string_view slice(ByteRange range) const {
        return std::string_view(text_).substr(range.begin, range.size());
    }

    /// Returns the number of the line that holds the byte `offset`, counted from 1.
    int lineAt(size_t offset) const;
    size_t startOfLine(int line) const {
        return lineStarts_[std::clamp<size_t>(line, 1, lineStarts_.size()) - 1];
    }
    /// The offset of the first byte of the line that holds `offset`.
    size_t lineStart(size_t offset) const { return lineStarts_[lineAt(offset) - 1]; }
    /// Returns the line ending (LF, CRLF or CR) that the file uses at `offset`.
    std::string_view lineEnd(size_t offset) const;

private:
    fs::path path_;
    std::string text_;
    Encoding encoding_;
    std::vector<size_t> lineStarts_;
};

/// The text files of one document, each as edited and as last read or saved. Copies are cheap.
class SourceSet {
public:
    /// Reads a file the first time it is asked for. Throws Failure.
    FileId open(const fs::path& path);
    /// Adds text that is not on disk, such as a pasted fragment.
    FileId add(const fs::path& path, std::string text);
    /// Adds an empty file, which is written once an edit has given it text.
    FileId create(const fs::path& path, Encoding encoding);
    /// Adds a file that a copy of this set has opened or created since it was copied.
    void adopt(const SourceSet& copy, FileId id);

    /// Returns the file's id, or `noFile` when it is not open.
    FileId idOf(const fs::path& path) const;
    /// Whether the file is on disk, or is in this set waiting to be saved.
    bool exists(const fs::path& path) const { return isFile(path) || idOf(path) != noFile; }

    int size() const { return static_cast<int>(files_.size()); }
    const SourceFile& file(FileId id) const { return *files_.at(id).edited; }
    const SourceFile& savedFile(FileId id) const { return *files_.at(id).saved; }
    /// Returns the file and line where a span starts. The location is empty for `noFile`.
    SourceLocation locate(const Span& span) const;
    /// The inverse of `locate`: returns an empty span at the start of the line, with `noFile` if the file is
    /// not open.
    Span spanOfLine(const SourceLocation& where) const;

    void replaceText(FileId id, std::string text);
    std::vector<FileId> modifiedFiles() const;
    /// Whether both sets have the same files under the same ids, with the same edited text.
    bool hasTextsOf(const SourceSet& other) const;

    /// Returns the file's text on disk if another program has changed it since it was read or saved. Returns
    /// nullopt if it is unchanged or cannot be read.
    std::optional<DecodedText> changedOnDisk(FileId id) const;
    /// Makes `disk` the saved version of the file, and keeps the edited text.
    void acceptDisk(FileId id, DecodedText disk);

    enum class OnClash { Refuse, Overwrite };
    /// Writes all modified files or none. A clash is a file that has changed on disk since it was read;
    /// `Refuse` then throws Failure.
    void save(OnClash onClash = OnClash::Refuse);

private:
    struct Versions {
        std::shared_ptr<const SourceFile> edited;
        std::shared_ptr<const SourceFile> saved;
        bool created = false;
    };

    FileId insert(const fs::path& path, DecodedText decoded);

    std::vector<Versions> files_;
    std::map<fs::path, FileId> idByPath_;
};

} // namespace rigsight
