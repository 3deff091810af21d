#pragma once

#include "core/base/files/files.h"

#include <cstdint>
#include <memory>

namespace rigsight {

/// SHA-256, in the hexadecimal that `sha256sum` prints.
class Digest {
public:
    Digest();

    Digest& add(std::string_view bytes);
    /// Throws Failure.
    Digest& addFile(const fs::path& file);
    /// Of values that have no padding in them.
    template <typename Value>
    Digest& addValues(const Value* values, size_t count) {
        return add({reinterpret_cast<const char*>(values), count * sizeof(Value)});
    }
    /// Once only.
    std::string text();

private:
    std::shared_ptr<void> context_;
};

std::string md5Of(std::string_view bytes);
std::string base64Of(std::string_view bytes);
/// Empty for text that is not base 64. Padding becomes zero bytes at the end.
std::string fromBase64(std::string_view text);
/// `before` is that of the bytes that came before these.
uint32_t crc32Of(std::string_view bytes, uint32_t before = 0);

} // namespace rigsight
