#pragma once

// Positions in source files: file ids, byte ranges and spans.

#include <cstddef>

namespace rigsight {

/// A file's index in its SourceSet. It stays the same through edits and reloads.
using FileId = int;
constexpr FileId noFile = -1;

/// Bytes of a file's UTF-8 text, from `begin` up to but not including `end`.
struct ByteRange {
    size_t begin = 0;
    size_t end = 0;

    size_t size() const { return end - begin; }
    bool operator==(const ByteRange&) const = default;
};

struct Span {
    FileId file = noFile; ///< `noFile` for content that Rigsight generated and no file holds.
    ByteRange range;

    bool contains(const Span& other) const {
        return file == other.file && range.begin <= other.range.begin && other.range.end <= range.end;
    }
    bool operator==(const Span&) const = default;
};

} // namespace rigsight
