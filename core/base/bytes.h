#pragma once

// Writes and reads little-endian binary data, as stored in ROS bags and in the recording spool.

#include "core/base/diagnostic.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace rigsight {

static_assert(std::endian::native == std::endian::little);

struct ByteWriter {
    std::string bytes;

    /// Appends a number. The caller must name the type, so that the size written is explicit.
    template <typename Number>
    ByteWriter& put(std::type_identity_t<Number> value) {
        return raw({reinterpret_cast<const char*>(&value), sizeof value});
    }
    ByteWriter& raw(std::string_view more) {
        bytes += more;
        return *this;
    }
    /// Appends the length of `more` as a 32-bit integer, then `more` itself.
    ByteWriter& sized(std::string_view more) {
        return put<uint32_t>(static_cast<uint32_t>(more.size())).raw(more);
    }
};

/// Reads from bytes that it does not own, which must outlive it. Throws Failure on reading past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    size_t position() const { return at_; }
    size_t left() const { return bytes_.size() - at_; }

    std::string_view raw(uint64_t count) {
        if (count > left())
            throw Failure({}, "dataset-damaged", "a record ends too soon");
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }
    template <typename Number>
    Number get() {
        Number value{};
        std::ranges::copy(raw(sizeof value), reinterpret_cast<char*>(&value));
        return value;
    }
    std::string_view sized() { return raw(get<uint32_t>()); }

private:
    std::string_view bytes_;
    size_t at_ = 0;
};

template <typename Values>
std::string_view bytesOf(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(*values.data())};
}

} // namespace rigsight
