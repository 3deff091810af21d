// A module, loaded on demand, that writes point clouds as PCD and PLY files with PCL.

// PCL brings in Boost 1.74, whose enum constants Clang 16 to 19 refuse by default.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif
#include "core/sensors/reading.h"

#include <pcl/conversions.h>
#include <pcl/io/pcd_io.h>
#include <pcl/io/ply_io.h>
#include <pcl/point_types.h>

#include <bit>
#include <fstream>

namespace rigsight {
namespace {

/// Writes a binary PCD file. PCL generates only the header, because its own writer would copy the points
/// twice, a field at a time.
template <typename Point>
void writePcd(const std::string& file, const CloudReading& cloud) {
    pcl::PointCloud<Point> shape;
    shape.width = cloud.points->width();
    shape.height = cloud.points->height();
    std::string header = pcl::PCDWriter::generateHeader(shape);
    header.erase(header.rfind("POINTS")); // PCL counted the points of the empty `shape`
    std::ofstream out(file, std::ios::binary);
    out << header << "POINTS " << std::to_string(cloud.points->size()) << "\nDATA binary\n";
    const auto add = [&](const auto& image) {
        out.write(reinterpret_cast<const char*>(image.data()), std::ssize(std::as_bytes(image.pixels())));
    };
    if constexpr (std::is_same_v<Point, pcl::PointXYZ>) {
        add(*cloud.points);
    } else {
        struct Packed {
            Vec3f point;
            uint32_t extra;
        };
        Image<Packed> packed(cloud.points->width(), cloud.points->height());
        for (size_t i = 0; i < packed.size(); ++i) {
            const Rgb8* colour = cloud.colours ? &(*cloud.colours)[i] : nullptr;
            packed[i] = {(*cloud.points)[i],
                         colour ? 0xFF000000U | colour->r << 16U | colour->g << 8U | colour->b
                                : std::bit_cast<uint32_t>((*cloud.intensities)[i])};
        }
        add(packed);
    }
    if (!out.flush())
        throw std::system_error(errno, std::generic_category());
}

template <typename Point>
void write(const std::string& file, const CloudReading& cloud, bool ply) {
    if (!ply)
        return writePcd<Point>(file, cloud);
    pcl::PointCloud<Point> points(cloud.points->width(), cloud.points->height());
    points.is_dense = false;
    for (size_t i = 0; i < points.size(); ++i) {
        points[i].getVector3fMap() = (*cloud.points)[i];
        if constexpr (std::is_same_v<Point, pcl::PointXYZRGB>) {
            points[i].r = (*cloud.colours)[i].r;
            points[i].g = (*cloud.colours)[i].g;
            points[i].b = (*cloud.colours)[i].b;
        }
        if constexpr (std::is_same_v<Point, pcl::PointXYZI>)
            points[i].intensity = (*cloud.intensities)[i];
    }
    points.erase(
        std::remove_if(points.begin(), points.end(), [](const Point& point) { return std::isnan(point.x); }),
        points.end());
    if (points.empty() // PCL refuses to write an empty cloud
            ? !(std::ofstream(file) << "ply\nformat ascii 1.0\nelement vertex 0\nproperty float "
                                       "x\nproperty float y\nproperty float z\nend_header\n"
                                    << std::flush)
            : pcl::PLYWriter().write(file, points, true, true) != 0)
        throw pcl::IOException("the file cannot be created");
}

} // namespace

/// Writes a PLY file if `ply`, or else a PCD file. On failure, sets `fault` to the cause. The signature must
/// match the caller's in `core/datasets/files/cloud_files.cpp`.
extern "C" void writeCloudFile(const std::string& file, const CloudReading& cloud, bool ply,
                               std::string& fault) try {
    if (cloud.colours)
        write<pcl::PointXYZRGB>(file, cloud, ply);
    else if (cloud.intensities)
        write<pcl::PointXYZI>(file, cloud, ply);
    else
        write<pcl::PointXYZ>(file, cloud, ply);
} catch (const pcl::IOException& error) {
    fault = error.what();
} catch (const std::system_error& error) {
    fault = error.what();
}

} // namespace rigsight
