#pragma once

// Opens a real device's recording: a bag, a dataset, or a folder of frames and IMU logs.

#include "core/datasets/readers/playback.h"

namespace rigsight {

enum class Modality { Depth, Image, Thermal, Imu };

/// Returns `depth`, `image`, `thermal` and `imu`, in the order of `Modality`.
std::vector<std::string> modalityNames();

struct RealOptions {
    std::vector<std::string> streams; ///< The streams to use, by their names or their endings; empty for all.
    std::optional<Modality> kind;     ///< What the images are; by default it is guessed.
    /// The metres or kelvin in one count of an integer image; 0 for 1 mm and 0.01 K.
    double unitsPerCount = 0;
};

struct RealStream {
    std::shared_ptr<const PlayedStream> source;
    Modality kind;
    double unitsPerCount;

    /// Returns a frame in metres or kelvin with NaN for no reading, or the levels of an image's green
    /// channel. Throws Failure.
    Image<float> valuesOf(const ImageReading& image) const;
    Image<float> valuesAt(size_t index) const { return valuesOf(source->frame(index).view.image); }
    /// Returns the mean rate in hertz; 0 if the frames have no times, or are too few.
    double rate() const;
    /// Returns up to `count` indices, evenly spread over the stream.
    std::vector<size_t> spread(size_t count) const;
};

/// Returns the streams in the order of their kinds. Throws Failure if there are none.
std::vector<RealStream> openRealRecording(const fs::path& path, const RealOptions& options,
                                          Diagnostics& problems);

/// Reads a file, or the files in a folder or else in its subfolders. Images whose names differ only in their
/// numbers are one stream, and so is each CSV file of an IMU. Throws Failure.
PlayedStreams readLooseFiles(const fs::path& path, Diagnostics& problems);

/// Returns null, with a warning, unless a line near the top names an IMU's columns. Throws Failure.
std::shared_ptr<PlayedStream> readImuLog(const fs::path& file, Diagnostics& problems);

/// Reads a calibration file, or a YAML or JSON file of fx, fy, cx and cy. Throws Failure.
Calibration readIntrinsics(const fs::path& file);

} // namespace rigsight
