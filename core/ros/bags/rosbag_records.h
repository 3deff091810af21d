#pragma once

#include <cstdint>
#include <string_view>

namespace rigsight {

constexpr std::string_view rosbagMagic = "#ROSBAG V2.0\n";

enum class RosbagOp : uint8_t { Message = 2, Header, Index, Chunk, ChunkInfo, Connection };

} // namespace rigsight
