#pragma once

// What several formats share.

#include "core/datasets/dataset_format.h"

namespace rigsight {

/// For a format whose writer is a function of the setup and the instant.
template <void (*Add)(const DatasetSetup&, const Instant&, FrameFiles&)>
std::unique_ptr<DatasetWriter> openPlain(const DatasetSetup& setup, Diagnostics& /*problems*/) {
    struct Writer final : DatasetWriter {
        explicit Writer(const DatasetSetup& given) : own(given) {}
        void add(const Instant& instant, FrameFiles& files) const override { Add(own, instant, files); }
        const DatasetSetup& own;
    };
    return std::make_unique<Writer>(setup);
}

/// `S_000000`
std::string imageNameOf(const SensorSample& sensorSample, const AnnotatedImage& annotated);
/// For the formats that have no place for frames outside a split.
std::string splitOrTrain(const std::string& split);
/// Of what the object would cover in the image if nothing hid it. It must have been traced alone.
double visibleShareOf(const Box& box);

/// Joins the parts under `key` into a file, or only those of the `splits` that are given.
void joinParts(const SpooledParts& parts, const std::string& key, const fs::path& file,
               const std::vector<std::string>& splits = {});

/// How the formats that hold only 8-bit images store those of a camera.
inline ImageStyle eightBitStyleOf(const SensorSample& sensorSample, bool jpeg = false) {
    return {.jpeg = jpeg, .eightBit = true, .encoding = sensorSample.sensor->encoding};
}

template <typename To, typename From, typename Convert>
Image<To> mapPixels(const Image<From>& image, Convert convert) {
    Image<To> result(image.width(), image.height());
    std::ranges::transform(image.pixels(), result.data(), convert);
    return result;
}

} // namespace rigsight
