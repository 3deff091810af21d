#include "core/base/files/compression.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"

#include <bzlib.h>
#include <lz4frame.h>
#include <zstd.h>

#include <functional>
#include <memory>
#include <span>

namespace rigsight {
namespace {

enum class Unpacking { Going, Finished, Failed };
/// One step of streaming decompression. Advances `input` and `output` past the bytes consumed and produced.
using UnpackStep = std::function<Unpacking(std::string_view& input, std::span<char>& output)>;

Unpacking outcomeOf(bool failed, bool finished) {
    if (failed)
        return Unpacking::Failed;
    return finished ? Unpacking::Finished : Unpacking::Going;
}

UnpackStep zstdSteps() {
    return [context = std::shared_ptr<ZSTD_DCtx>(ZSTD_createDCtx(), ZSTD_freeDCtx)](std::string_view& input,
                                                                                    std::span<char>& output) {
        ZSTD_inBuffer from{input.data(), input.size(), 0};
        ZSTD_outBuffer to{output.data(), output.size(), 0};
        const size_t result = ZSTD_decompressStream(context.get(), &to, &from);
        input.remove_prefix(from.pos);
        output = output.subspan(to.pos);
        return outcomeOf(ZSTD_isError(result) != 0, result == 0 && input.empty());
    };
}

UnpackStep lz4Steps() {
    LZ4F_dctx* made = nullptr;
    LZ4F_createDecompressionContext(&made, LZ4F_VERSION);
    return [context = std::shared_ptr<LZ4F_dctx>(made, LZ4F_freeDecompressionContext)](
               std::string_view& input, std::span<char>& output) {
        size_t taken = input.size();
        size_t given = output.size();
        const size_t result = LZ4F_decompress(context.get(), output.data(), &given,
                                              std::to_address(input.begin()), &taken, nullptr);
        input.remove_prefix(taken);
        output = output.subspan(given);
        return outcomeOf(LZ4F_isError(result) != 0, result == 0 && input.empty());
    };
}

UnpackStep bz2Steps() {
    const std::shared_ptr<bz_stream> stream(new bz_stream{}, [](bz_stream* done) {
        BZ2_bzDecompressEnd(done);
        delete done;
    });
    BZ2_bzDecompressInit(stream.get(), 0, 0);
    return [stream](std::string_view& input, std::span<char>& output) {
        stream->next_in = const_cast<char*>(std::to_address(input.begin()));
        stream->avail_in = static_cast<unsigned>(input.size());
        stream->next_out = output.data();
        stream->avail_out = static_cast<unsigned>(output.size());
        const int result = BZ2_bzDecompress(stream.get());
        input.remove_prefix(input.size() - stream->avail_in);
        output = output.last(stream->avail_out);
        return outcomeOf(result < 0, result == BZ_STREAM_END);
    };
}

} // namespace

std::string packZstd(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

bool isZstd(std::string_view bytes) {
    return bytes.starts_with("\x28\xB5\x2F\xFD");
}

void unpackZstdFile(const FileReader& packed, FileWriter& unpacked) {
    constexpr size_t blockBytes = 1U << 20U;
    const UnpackStep step = zstdSteps();
    std::string buffer(blockBytes, '\0');
    Unpacking state = Unpacking::Going;
    for (uint64_t offset = 0; offset < packed.size() && state != Unpacking::Failed; offset += blockBytes) {
        const std::string block = packed.read(offset, blockBytes);
        std::string_view input = block;
        for (bool mayHoldMore = true; mayHoldMore;) {
            throwIfCancelled();
            std::span<char> room(buffer);
            state = step(input, room);
            unpacked.add(std::string_view(buffer).substr(0, buffer.size() - room.size()));
            mayHoldMore = state == Unpacking::Going && (!input.empty() || room.empty());
        }
    }
    if (state != Unpacking::Finished)
        throw Failure({packed.path().string()}, "dataset-damaged", "the zstd data is damaged or cut short");
}

std::string unpack(const std::string& method, std::string_view bytes, uint64_t size) {
    if (method.empty() || method == "none")
        return std::string(bytes);
    UnpackStep step;
    for (const auto& [name, make] : {std::pair{"zstd", &zstdSteps}, {"lz4", &lz4Steps}, {"bz2", &bz2Steps}})
        if (method == name)
            step = make();
    if (!step)
        throw Failure({}, "format-unknown",
                      "the compression " + inQuotes(method) + " is not zstd, lz4 or bz2");
    // The stated size is untrusted, so the buffer grows only as data is actually decompressed.
    const uint64_t most = size > 0 ? size : maxUnpackedBytes;
    std::string unpacked(std::min<uint64_t>(most + 1, 8 * bytes.size() + 4096), '\0');
    size_t filled = 0;
    Unpacking state = Unpacking::Going;
    while (state == Unpacking::Going && filled <= most) {
        if (std::max(size, filled + 1) > maxUnpackedBytes)
            throw Failure({}, "limit-exceeded", "a chunk unpacks to more than the limit of 2 GiB");
        if (filled == unpacked.size())
            unpacked.resize(std::min<uint64_t>(most + 1, 2 * filled));
        std::span<char> room = std::span(unpacked).subspan(filled);
        const size_t before = bytes.size() + room.size();
        state = step(bytes, room);
        filled = unpacked.size() - room.size();
        if (state == Unpacking::Going && bytes.size() + room.size() == before)
            break;
    }
    if (state != Unpacking::Finished || (size > 0 && filled != size))
        throw Failure({}, "dataset-damaged", "a " + method + " chunk is damaged");
    unpacked.resize(filled);
    return unpacked;
}

} // namespace rigsight
