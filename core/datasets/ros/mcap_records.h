#pragma once

#include <cstdint>
#include <string_view>

namespace rigsight {

constexpr std::string_view mcapMagic = "\x89MCAP0\r\n";
constexpr size_t mcapRecordHead = 9; ///< Its kind and its length.

enum class McapOp : uint8_t {
    Header = 1,
    Footer,
    Schema,
    Channel,
    Message,
    Chunk,
    MessageIndex,
    ChunkIndex,
    Statistics = 11,
    SummaryOffset = 14,
    DataEnd
};

} // namespace rigsight
