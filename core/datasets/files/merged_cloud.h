// The clouds of several sensors as one.
#pragma once

#include "core/datasets/files/cloud_files.h"

namespace rigsight {

struct CloudPoint {
    Vec3f position;
    float intensity = 0;
    Rgb8 colour{200, 200, 200};
    uint8_t source = 0; ///< Which of the merged clouds it is from.
    uint16_t label = 0;
};

/// Without the pixels and beams that have no reading.
std::vector<CloudPoint> mergeClouds(const std::vector<CloudReading>& clouds, const Pose& frameFromWorld);

constexpr double smallestVoxel = 0.001; ///< In metres.

/// Of each cube of that side, only one point. A side of 0 keeps all.
std::vector<CloudPoint> thinToVoxels(std::vector<CloudPoint> points, double side);

enum class CloudColouring { Image, Height, Label, Intensity };
void recolour(std::vector<CloudPoint>& points, CloudColouring colouring);

/// With their colours, as PLY if the name ends so and else as PCD. Throws Failure.
void writePoints(const fs::path& file, const std::vector<CloudPoint>& points);

} // namespace rigsight
