#pragma once

// Compression with zstd, and decompression of zstd, lz4 and bz2.

#include "core/base/files/file_streams.h"

#include <cstdint>
#include <string>

namespace rigsight {

constexpr uint64_t maxUnpackedBytes = uint64_t{2} << 30U;

std::string packZstd(std::string_view bytes);
bool isZstd(std::string_view bytes);
/// Decompresses a zstd file of any size, block by block. Throws Failure.
void unpackZstdFile(const FileReader& packed, FileWriter& unpacked);

/// Decompresses `bytes`. `method` is `zstd`, `lz4`, `bz2`, `none` or empty. `size` is the expected size of
/// the result in bytes, or 0 when unknown. Throws Failure for damaged data or a result over
/// `maxUnpackedBytes`.
std::string unpack(const std::string& method, std::string_view bytes, uint64_t size = 0);

} // namespace rigsight
