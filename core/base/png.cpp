#include "core/base/png.h"

#include "core/base/files/digest.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>

namespace rigsight {
namespace {

std::string bigEndian(size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

void addChunk(std::string& file, std::string_view type, std::string_view data) {
    file.append(bigEndian(data.size()))
        .append(type)
        .append(data)
        .append(bigEndian(crc32Of(data, crc32Of(type))));
}

void subtractRow(const char* row, const char* above, char* out, size_t count) {
#pragma omp simd
    for (size_t i = 0; i < count; ++i)
        out[i] = static_cast<char>(row[i] - above[i]);
}

} // namespace

std::string pngFileOf(const PngPixels& pixels, std::string_view palette) {
    const size_t stride = static_cast<size_t>(pixels.width) * pixels.channels * pixels.bytesPerValue;

    std::string rows((stride + 1) * pixels.height, 0);
    for (int y = 0; y < pixels.height; ++y) {
        const char* row = static_cast<const char*>(pixels.values) + y * stride;
        char* out = &rows[y * (stride + 1)];
        *out++ = y > 0 ? 2 : 0; // PNG's Up filter: each byte minus the one above it
        if (y > 0)
            subtractRow(row, row - stride, out, stride);
        else
            std::copy_n(row, stride, out);
        for (size_t i = 0; pixels.bytesPerValue == 2 && i < stride; i += 2) // PNG is big-endian
            std::swap(out[i], out[i + 1]);
    }
    thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()), 0);
    packed.resize(
        libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));

    const char colourType =
        palette.empty() ? std::array<char, 5>{0, 0, 4, 2, 6}.at(pixels.channels) : char{3};
    std::string file = "\x89PNG\r\n\x1A\n";
    addChunk(file, "IHDR",
             bigEndian(pixels.width) + bigEndian(pixels.height) +
                 std::string{static_cast<char>(8 * pixels.bytesPerValue), colourType, 0, 0, 0});
    if (!palette.empty())
        addChunk(file, "PLTE", palette);
    addChunk(file, "IDAT", packed);
    addChunk(file, "IEND", "");
    return file;
}

} // namespace rigsight
