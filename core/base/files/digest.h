#pragma once

// Hashes, checksums and encodings: SHA-256, MD5, CRC-32 and Base64.

#include "core/base/files/files.h"

#include <cstdint>
#include <memory>

namespace rigsight {

/// Computes a SHA-256 hash incrementally.
class Digest {
public:
    Digest();

    Digest& add(std::string_view bytes);
    /// Adds the content of a file. Throws Failure when the file cannot be read.
    Digest& addFile(const fs::path& file);
    /// Adds the bytes of `count` values. `Value` must have no padding.
    template <typename Value>
    Digest& addValues(const Value* values, size_t count) {
        return add({reinterpret_cast<const char*>(values), count * sizeof(Value)});
    }
    /// Finishes the hash and returns it in hexadecimal, as `sha256sum` prints it. Call this only once.
    std::string text();

private:
    std::shared_ptr<void> context_;
};

/// Returns the MD5 hash in hexadecimal.
std::string md5Of(std::string_view bytes);
std::string base64Of(std::string_view bytes);
/// Decodes Base64, or returns an empty string for invalid text. Padding becomes zero bytes at the end.
std::string fromBase64(std::string_view text);
/// Returns the CRC-32 of `bytes`. To continue a checksum, pass the CRC of the preceding bytes as `before`.
uint32_t crc32Of(std::string_view bytes, uint32_t before = 0);

} // namespace rigsight
