#pragma once

// Helpers shared by the dataset writers.

#include "core/datasets/dataset_format.h"

namespace rigsight {

/// Implements `DatasetFormat::open` for a format whose writer is a single function, `Add`.
template <void (*Add)(const DatasetSetup&, const Instant&, FrameFiles&)>
std::unique_ptr<DatasetWriter> openPlain(const DatasetSetup& setup, Diagnostics& /*problems*/) {
    struct Writer final : DatasetWriter {
        explicit Writer(const DatasetSetup& given) : own(given) {}
        void add(const Instant& instant, FrameFiles& files) const override { Add(own, instant, files); }
        const DatasetSetup& own;
    };
    return std::make_unique<Writer>(setup);
}

/// Returns the image's file stem and sample number, such as `camera_000000`.
std::string imageNameOf(const SensorSample& sample, const AnnotatedImage& annotated);
/// Returns `split`, or "train" if it is empty, for formats that need every frame to be in a split.
std::string splitOrTrain(const std::string& split);
/// Returns the visible fraction of the pixels that the object would cover in the image if nothing occluded
/// it. `box.amodal` must be set.
double visibleShareOf(const Box& box);

/// Returns a lidar's valid points as KITTI stores them: x, y, z, and the intensity from 0 to 1.
std::string velodyneFileOf(const CloudReading& cloud);

/// Concatenates the parts under `key` into a file. If `splits` is not empty, only their parts are included.
void joinParts(const SpooledParts& parts, const std::string& key, const fs::path& file,
               const std::vector<std::string>& splits = {});

/// Returns the style in which formats that store only 8-bit images save a camera's images.
inline ImageStyle eightBitStyleOf(const SensorSample& sample, bool jpeg = false) {
    return {.jpeg = jpeg, .eightBit = true, .encoding = sample.sensor->encoding};
}

} // namespace rigsight
