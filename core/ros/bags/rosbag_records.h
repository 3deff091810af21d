#pragma once

// Constants of the ROS 1 bag format, version 2.0, shared by its reader and writer.

#include <cstdint>
#include <string_view>

namespace rigsight {

constexpr std::string_view rosbagMagic = "#ROSBAG V2.0\n";

enum class RosbagOp : uint8_t { Message = 2, Header, Index, Chunk, ChunkInfo, Connection };

} // namespace rigsight
