#pragma once

// A point cloud as records of bytes, which is how PCD, PLY and ROS's PointCloud2 all store one.

#include <cstdint>
#include <string>
#include <vector>

namespace rigsight {

struct CloudReading;

struct PackedCloud {
    /// Numbered as in ROS's PointField and in PCL.
    enum class Type : uint8_t { Uint16 = 4, Uint32 = 6, Float32 = 7 };
    struct Field {
        std::string name;
        Type type;
    };

    int width, height;
    std::vector<Field> fields;   ///< Each takes one word.
    std::vector<uint32_t> words; ///< Point by point.
};

struct CloudPacking {
    uint8_t alpha = 0;     ///< The fourth byte of a colour.
    bool hasRings = false; ///< Whether each point states its row.
};

/// Packs x, y and z, and then whichever the cloud has of `rgb` or `intensity`, `ring`, `time`, `label` and
/// `instance`.
PackedCloud packCloud(const CloudReading& cloud, const CloudPacking& packing);

} // namespace rigsight
