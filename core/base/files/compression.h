#pragma once

#include "core/base/files/file_streams.h"

#include <cstdint>
#include <string>

namespace rigsight {

constexpr uint64_t maxUnpackedBytes = uint64_t{2} << 30U;

std::string packZstd(std::string_view bytes);
bool isZstd(std::string_view bytes);
/// For a file of any size. Throws Failure.
void unpackZstdFile(const FileReader& packed, FileWriter& unpacked);

/// `method` is `zstd`, `lz4`, `bz2`, `none` or empty. `size` is what should come out, or 0 when that is not
/// known. Throws Failure.
std::string unpack(const std::string& method, std::string_view bytes, uint64_t size = 0);

} // namespace rigsight
