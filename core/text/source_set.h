#pragma once

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/text/encoding.h"
#include "core/text/span.h"

#include <algorithm>
#include <map>
#include <memory>

namespace rigsight {

constexpr size_t maxSourceBytes = size_t{64} << 20U;

/// One version of one text file. It never changes: an edit makes a new one.
class SourceFile {
public:
    SourceFile(fs::path path, std::string text, Encoding encoding = {});

    /// As the user or the including file spelled it.
    const fs::path& path() const { return path_; }
    const std::string& text() const { return text_; }
    const Encoding& encoding() const { return encoding_; }
    std::string_view slice(ByteRange range) const {
        return std::string_view(text_).substr(range.begin, range.size());
    }

    /// From 1.
    int lineAt(size_t offset) const;
    size_t startOfLine(int line) const {
        return lineStarts_[std::clamp<size_t>(line, 1, lineStarts_.size()) - 1];
    }
    /// The offset of the first byte of the line that holds `offset`.
    size_t lineStart(size_t offset) const { return lineStarts_[lineAt(offset) - 1]; }
    /// The line end that the file uses at `offset`.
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
    /// Takes over a file that a copy of this set has opened or created since.
    void adopt(const SourceSet& copy, FileId id);

    /// `noFile` when it is not open.
    FileId idOf(const fs::path& path) const;
    /// On disk, or waiting here to be saved.
    bool exists(const fs::path& path) const { return isFile(path) || idOf(path) != noFile; }

    int size() const { return static_cast<int>(files_.size()); }
    const SourceFile& file(FileId id) const { return *files_.at(id).edited; }
    const SourceFile& savedFile(FileId id) const { return *files_.at(id).saved; }
    SourceLocation locate(const Span& span) const;
    /// The other way round: where that line starts.
    Span spanOfLine(const SourceLocation& where) const;

    void replaceText(FileId id, std::string text);
    std::vector<FileId> modifiedFiles() const;

    /// The file's text on disk, where another program has changed it since it was read or saved.
    std::optional<DecodedText> changedOnDisk(FileId id) const;
    /// Takes that as what is saved, and leaves the edited text alone.
    void acceptDisk(FileId id, DecodedText disk);

    enum class OnClash { Refuse, Overwrite };
    /// Writes all modified files or none. A clash is a file that changed on disk since it was read.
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
