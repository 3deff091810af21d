#pragma once

#include "core/base/files.h"
#include "core/sensors/reading.h"
#include "core/world/class_names.h"

namespace rigsight {

/// Writes one format into its own folder. Every call may throw Failure.
class DatasetWriter {
public:
    virtual ~DatasetWriter() = default;

    /// Frames come in order. The measurements have annotations.
    virtual void addFrame(uint64_t frame, const std::vector<Measurement>& measurements) = 0;
    /// Leaves a whole dataset of the frames so far, even when the recording was cancelled.
    virtual void finish() = 0;
};

struct DatasetFormat {
    std::string name;
    std::string title;
    std::unique_ptr<DatasetWriter> (*open)(const fs::path& folder, const ClassNames& classes);
};

/// To add a format, write one file and list it in `dataset_format.cpp`.
const std::vector<DatasetFormat>& datasetFormats();
std::vector<std::string> datasetFormatNames();

} // namespace rigsight
