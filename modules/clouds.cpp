// A module, loaded on demand, that writes point clouds as PCD and PLY files with PCL.

// PCL brings in Boost 1.74, whose enum constants Clang 16 to 19 refuse by default.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif
#include "core/datasets/files/packed_cloud.h"

#include <pcl/exceptions.h>
#include <pcl/io/pcd_io.h>
#include <pcl/io/ply_io.h>

#include <bit>
#include <fstream>

namespace rigsight {
namespace {

/// Returns PCL's description of the cloud, without its points.
pcl::PCLPointCloud2 layoutOf(const PackedCloud& cloud) {
    pcl::PCLPointCloud2 layout;
    layout.width = cloud.width;
    layout.height = cloud.height;
    for (const auto& [name, type] : cloud.fields) {
        layout.fields.push_back({name, layout.point_step, static_cast<uint8_t>(type), 1});
        layout.point_step += sizeof(uint32_t);
    }
    return layout;
}

/// PCL generates only the header, because its own writer would copy the points.
void writePcd(const std::string& file, const PackedCloud& cloud) {
    pcl::PCLPointCloud2 layout = layoutOf(cloud);
    for (pcl::PCLPointField& field : layout.fields)
        if (field.name == "rgb") // as a float, an opaque colour can be NaN
            field.datatype = pcl::PCLPointField::UINT32;
    std::ofstream out(file, std::ios::binary);
    out << pcl::PCDWriter().generateHeaderBinary(layout, Eigen::Vector4f::Zero(),
                                                 Eigen::Quaternionf::Identity())
        << "DATA binary\n";
    out.write(reinterpret_cast<const char*>(cloud.words.data()),
              static_cast<std::streamsize>(cloud.words.size() * sizeof(uint32_t)));
    if (!out.flush())
        throw std::system_error(errno, std::generic_category());
}

void writePly(const std::string& file, const PackedCloud& cloud) {
    pcl::PCLPointCloud2 valid = layoutOf(cloud);
    for (size_t first = 0; first < cloud.words.size(); first += cloud.fields.size())
        if (const auto* bytes = reinterpret_cast<const uint8_t*>(&cloud.words[first]);
            !std::isnan(std::bit_cast<float>(cloud.words[first])))
            valid.data.insert(valid.data.end(), bytes, bytes + valid.point_step);
    valid.width = static_cast<pcl::uindex_t>(valid.data.size() / valid.point_step);
    valid.height = 1;
    if (valid.data.empty() // PCL refuses to write an empty cloud
            ? !(std::ofstream(file) << "ply\nformat ascii 1.0\nelement vertex 0\nproperty float "
                                       "x\nproperty float y\nproperty float z\nend_header\n"
                                    << std::flush)
            : pcl::PLYWriter().writeBinary(file, valid) != 0)
        throw pcl::IOException("the file cannot be created");
}

} // namespace

/// Writes a PLY file if `ply`, or else a PCD file. On failure, sets `fault` to the cause. The signature must
/// match the caller's in `core/datasets/files/cloud_files.cpp`.
extern "C" void writeCloudFile(const std::string& file, const PackedCloud& cloud, bool ply,
                               std::string& fault) try {
    (ply ? writePly : writePcd)(file, cloud);
} catch (const pcl::IOException& error) {
    fault = error.what();
} catch (const std::system_error& error) {
    fault = error.what();
}

} // namespace rigsight
