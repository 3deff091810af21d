#include "core/text/source_set.h"

namespace rigsight {
namespace {

std::string bytesOf(const SourceFile& file) {
    return encodeText(file.text(), file.encoding());
}

} // namespace

SourceFile::SourceFile(fs::path path, std::string text, Encoding encoding)
    : path_(std::move(path)), text_(std::move(text)), encoding_(std::move(encoding)), lineStarts_{0} {
    for (size_t i = 0; i < text_.size(); ++i)
        if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n'))
            lineStarts_.push_back(i + 1);
}

int SourceFile::lineAt(size_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin());
}

std::string_view SourceFile::lineEnd(size_t offset) const {
    if (lineStarts_.size() == 1)
        return "\n";
    const size_t next = lineStarts_[std::min<size_t>(lineAt(offset), lineStarts_.size() - 1)];
    if (text_[next - 1] == '\r')
        return "\r";
    return next >= 2 && text_[next - 2] == '\r' ? "\r\n" : "\n";
}

FileId SourceSet::open(const fs::path& path) {
    if (const FileId known = idOf(path); known != noFile)
        return known;
    return insert(path, decodeText(readFile(path, maxSourceBytes), path));
}

FileId SourceSet::add(const fs::path& path, std::string text) {
    return insert(path, {std::move(text)});
}

FileId SourceSet::create(const fs::path& path, Encoding encoding) {
    const FileId id = insert(path, {"", std::move(encoding)});
    files_.back().created = true;
    return id;
}

void SourceSet::adopt(const SourceSet& copy, FileId id) {
    const Versions& theirs = copy.files_.at(id);
    idByPath_[canonicalPath(theirs.saved->path())] = size();
    files_.push_back({theirs.saved, theirs.saved, theirs.created});
}

FileId SourceSet::idOf(const fs::path& path) const {
    const auto known = idByPath_.find(canonicalPath(path));
    return known == idByPath_.end() ? noFile : known->second;
}

FileId SourceSet::insert(const fs::path& path, DecodedText decoded) {
    const auto file = std::make_shared<const SourceFile>(path, std::move(decoded.text), decoded.encoding);
    files_.push_back({file, file});
    return idByPath_[canonicalPath(path)] = size() - 1;
}

SourceLocation SourceSet::locate(const Span& span) const {
    if (span.file == noFile)
        return {};
    const SourceFile& source = file(span.file);
    return {source.path().string(), source.lineAt(span.range.begin)};
}

Span SourceSet::spanOfLine(const SourceLocation& where) const {
    const FileId id = idOf(where.file);
    const size_t start = id == noFile ? 0 : file(id).startOfLine(where.line);
    return {id, {start, start}};
}

void SourceSet::replaceText(FileId id, std::string text) {
    auto& edited = files_.at(id).edited;
    edited = std::make_shared<const SourceFile>(edited->path(), std::move(text), edited->encoding());
}

bool SourceSet::hasTextsOf(const SourceSet& other) const {
    return std::ranges::equal(files_, other.files_, [](const Versions& a, const Versions& b) {
        return a.edited == b.edited ||
               (a.edited->path() == b.edited->path() && a.edited->text() == b.edited->text());
    });
}

std::vector<FileId> SourceSet::modifiedFiles() const {
    std::vector<FileId> modified;
    for (FileId id = 0; id < size(); ++id) {
        const bool withdrawn = files_[id].created && file(id).text().empty();
        if (!withdrawn && files_[id].edited != files_[id].saved && file(id).text() != savedFile(id).text())
            modified.push_back(id);
    }
    return modified;
}

std::optional<DecodedText> SourceSet::changedOnDisk(FileId id) const try {
    const std::string bytes = readFile(file(id).path(), maxSourceBytes);
    return bytes == bytesOf(savedFile(id)) ? std::nullopt : std::optional(decodeText(bytes, file(id).path()));
} catch (const Failure&) {
    return std::nullopt; // not written yet, or an editor has removed it and is about to rewrite it
}

void SourceSet::acceptDisk(FileId id, DecodedText disk) {
    Versions& versions = files_.at(id);
    versions.edited = std::make_shared<const SourceFile>(file(id).path(), file(id).text(), disk.encoding);
    versions.saved = std::make_shared<const SourceFile>(file(id).path(), std::move(disk.text), disk.encoding);
}

void SourceSet::save(OnClash onClash) {
    std::vector<FileContent> contents;
    for (const FileId id : modifiedFiles())
        contents.push_back({file(id).path(), bytesOf(file(id))});
    replaceFiles(contents, [&] {
        for (const FileId id : modifiedFiles())
            if (const fs::path& path = file(id).path();
                onClash == OnClash::Refuse && isFile(path) && readFile(path) != bytesOf(savedFile(id)))
                throw Failure({path.string()}, "file-changed",
                              "the file has changed on disk since it was read; nothing was saved");
    });
    for (const FileId id : modifiedFiles())
        files_[id].saved = files_[id].edited;
}

} // namespace rigsight
