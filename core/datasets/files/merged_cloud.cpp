#include "core/datasets/files/merged_cloud.h"

#include "core/base/diagnostic.h"
#include "core/sensors/display/false_colour.h"

// PCL brings in Boost 1.74, whose enum constants Clang 16 to 19 refuse by default.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif

#define PCL_NO_PRECOMPILE // instantiates the one filter here, which avoids linking PCL's libraries
#include <pcl/filters/uniform_sampling.h>
#include <pcl/point_types.h>

#include <map>

namespace rigsight {

std::vector<CloudPoint> mergeClouds(const std::vector<CloudReading>& clouds, const Pose& frameFromWorld) {
    std::vector<CloudPoint> merged;
    for (const CloudReading& cloud : clouds) {
        const Eigen::Isometry3f frameFromCloud = (frameFromWorld * cloud.worldFromCloud).cast<float>();
        for (size_t i = 0; i < cloud.points->size(); ++i) {
            if (!(*cloud.points)[i].allFinite())
                continue;
            merged.push_back({frameFromCloud * (*cloud.points)[i],
                              cloud.intensities ? (*cloud.intensities)[i] : 0,
                              cloud.colours ? (*cloud.colours)[i] : CloudPoint().colour,
                              static_cast<uint8_t>(&cloud - clouds.data()),
                              cloud.labels ? (*cloud.labels)[i].label : uint16_t{0}});
        }
    }
    return merged;
}

std::vector<CloudPoint> voxelDownsample(std::vector<CloudPoint> points, double side) {
    if (side <= 0)
        return points;
    // PCL indexes voxels with an int, so it is given one block of 1024³ voxels at a time.
    using Block = pcl::PointCloud<pcl::PointXYZL>;
    std::map<std::array<int, 3>, Block::Ptr> blocks;
    for (const CloudPoint& point : points) {
        const Eigen::Array3i at = (point.position.cast<double>() / side / 1024).array().floor().cast<int>();
        Block::Ptr& block = blocks[{at.x(), at.y(), at.z()}];
        if (!block)
            block = std::make_shared<Block>();
        block->emplace_back(point.position.x(), point.position.y(), point.position.z(),
                            static_cast<uint32_t>(&point - points.data()));
    }
    std::vector<CloudPoint> kept;
    for (const auto& entry : blocks) {
        pcl::UniformSampling<pcl::PointXYZL> filter;
        filter.setInputCloud(entry.second);
        filter.setRadiusSearch(side);
        Block thinned;
        filter.filter(thinned);
        for (const pcl::PointXYZL& point : thinned)
            kept.push_back(points[point.label]);
    }
    return kept;
}

void recolour(std::vector<CloudPoint>& points, CloudColouring colouring) {
    if (colouring == CloudColouring::Image || points.empty())
        return;
    if (colouring == CloudColouring::Label) {
        for (CloudPoint& point : points)
            point.colour = point.label == 0 ? Rgb8{110, 114, 122} : colourOf({point.label, 1});
        return;
    }
    Image<float> values(static_cast<int>(points.size()), 1);
    std::ranges::transform(points, values.data(), [&](const CloudPoint& point) {
        return colouring == CloudColouring::Height ? point.position.z() : point.intensity;
    });
    const DisplayImage display = falseColour({&temperatureChannel, share(std::move(values))}, "rainbow");
    for (size_t i = 0; i < points.size(); ++i)
        points[i].colour = (*display.image)[i];
}

void writePoints(const fs::path& file, const std::vector<CloudPoint>& points) {
    if (points.empty())
        throw Failure({file.string()}, "file-unwritable", "the cloud has no points");
    Image<Vec3f> positions(static_cast<int>(points.size()), 1);
    Image<Rgb8> colours(positions.width(), 1);
    std::ranges::transform(points, positions.data(), &CloudPoint::position);
    std::ranges::transform(points, colours.data(), &CloudPoint::colour);
    writeCloud(file, {share(std::move(positions)), share(std::move(colours))},
               file.extension() == ".ply" ? CloudFormat::Ply : CloudFormat::Pcd);
}

} // namespace rigsight
