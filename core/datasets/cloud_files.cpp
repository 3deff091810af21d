#include "core/datasets/cloud_files.h"

#include "core/base/diagnostic.h"

// PCL brings in Boost 1.74, whose enum constants Clang 16 to 19 refuse by default.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif
#include <pcl/conversions.h>
#include <pcl/io/pcd_io.h>
#include <pcl/point_types.h>

namespace rigsight {
namespace {

template <typename Point>
void write(const fs::path& file, const CloudReading& cloud) {
    pcl::PointCloud<Point> points(cloud.points->width(), cloud.points->height());
    points.is_dense = false;
    for (size_t i = 0; i < points.size(); ++i) {
        points[i].getVector3fMap() = (*cloud.points)[i];
        if constexpr (std::is_same_v<Point, pcl::PointXYZRGB>) {
            points[i].r = (*cloud.colours)[i].r;
            points[i].g = (*cloud.colours)[i].g;
            points[i].b = (*cloud.colours)[i].b;
        }
    }
    writeFileWith(file, [&](const fs::path& staged) {
        try {
            pcl::PCDWriter().writeBinary(staged.string(), points);
        } catch (const pcl::IOException& error) {
            throw Failure({file.string()}, "file-unwritable",
                          std::string("cannot write the cloud: ") + error.what());
        }
    });
}

} // namespace

void writePcd(const fs::path& file, const CloudReading& cloud) {
    if (cloud.colours)
        write<pcl::PointXYZRGB>(file, cloud);
    else
        write<pcl::PointXYZ>(file, cloud);
}

} // namespace rigsight
