#pragma once

// Constants of the MCAP file format, shared by its reader and writer.

#include <cstdint>
#include <string_view>

namespace rigsight {

constexpr std::string_view mcapMagic = "\x89MCAP0\r\n";
constexpr size_t mcapRecordHead = 9; ///< Bytes of a record's opcode and length.

enum class McapOp : uint8_t {
    Header = 1,
    Footer = 2,
    Schema = 3,
    Channel = 4,
    Message = 5,
    Chunk = 6,
    MessageIndex = 7,
    ChunkIndex = 8,
    Statistics = 11,
    SummaryOffset = 14,
    DataEnd = 15
};

} // namespace rigsight
