#pragma once

// Merges, downsamples, colours and writes the point clouds of several sensors.

#include "core/datasets/files/cloud_files.h"

namespace rigsight {

struct CloudPoint {
    Vec3f position;
    float intensity = 0;
    Rgb8 colour{200, 200, 200};
    uint8_t source = 0; ///< The index of the cloud that the point came from.
    uint16_t label = 0;
};

/// Transforms the clouds into one frame and concatenates them, dropping invalid points. Positions are in
/// metres.
std::vector<CloudPoint> mergeClouds(const std::vector<CloudReading>& clouds, const Pose& frameFromWorld);

constexpr double smallestVoxel = 0.001; ///< In metres.

/// Keeps one point in each voxel whose side is `side` metres. A side of 0 keeps every point.
std::vector<CloudPoint> voxelDownsample(std::vector<CloudPoint> points, double side);

enum class CloudColouring { Image, Height, Label, Intensity };
void recolour(std::vector<CloudPoint>& points, CloudColouring colouring);

/// Writes the points with their colours, as PLY if the file's extension is `.ply` and otherwise as PCD.
/// Throws Failure.
void writePoints(const fs::path& file, const std::vector<CloudPoint>& points);

} // namespace rigsight
