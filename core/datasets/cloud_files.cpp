#include "core/datasets/cloud_files.h"

#include "core/base/diagnostic.h"

// PCL brings in Boost 1.74, whose enum constants Clang 16 to 19 refuse by default.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif
#include <pcl/conversions.h>
#include <pcl/io/pcd_io.h>
#include <pcl/io/ply_io.h>
#include <pcl/point_types.h>

namespace rigsight {
namespace {

template <typename Point>
void write(const fs::path& file, const CloudReading& cloud, CloudFormat format) {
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
    if (format == CloudFormat::Ply)
        points.erase(std::remove_if(points.begin(), points.end(),
                                    [](const Point& point) { return std::isnan(point.x); }),
                     points.end());
    writeFileWith(file, [&](const fs::path& staged) {
        try {
            if (format == CloudFormat::Pcd)
                pcl::PCDWriter().writeBinary(staged.string(), points);
            else if (points.empty()) // which PCL refuses
                writeFile(staged, "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nproperty float "
                                  "y\nproperty float z\nend_header\n");
            else if (pcl::PLYWriter().write(staged.string(), points, true, true) != 0)
                throw pcl::IOException("the file cannot be created");
        } catch (const pcl::IOException& error) {
            throw Failure({file.string()}, "file-unwritable",
                          std::string("cannot write the cloud: ") + error.what());
        }
    });
}

} // namespace

void writeCloud(const fs::path& file, const CloudReading& cloud, CloudFormat format) {
    if (cloud.colours)
        write<pcl::PointXYZRGB>(file, cloud, format);
    else if (cloud.intensities)
        write<pcl::PointXYZI>(file, cloud, format);
    else
        write<pcl::PointXYZ>(file, cloud, format);
}

} // namespace rigsight
