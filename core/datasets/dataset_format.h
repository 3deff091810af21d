#pragma once

// The interface that each dataset format implements, and the list of formats.

#include "core/datasets/dataset_frame.h"
#include "core/datasets/spool.h"

namespace rigsight {

/// Converts instants into the files of one format. A writer keeps no state between instants, so frames can be
/// recorded in any order and on any machine.
class DatasetWriter {
public:
    virtual ~DatasetWriter() = default;

    /// Adds the files and data that precede the first frame.
    virtual void begin(FrameFiles& /*files*/) const {}
    virtual void add(const Instant& instant, FrameFiles& files) const = 0;
};

/// Describes one dataset format. To add a format, write a file in `writers/` and list it in
/// `dataset_format.cpp`.
struct DatasetFormat {
    /// The sensors that a format can store, from fewest to most. They are recorded if the user names no
    /// sensors.
    enum class Holds { Lidars, TrainingImages, ImagesAndLidar, Cameras, Everything };
    /// The expensive data that is computed only if some format needs it.
    struct Needs {
        bool amodal = false, amodalMasks = false, solids = false, uprights = false, trueDepth = false,
             clouds = false, transforms = false;
    };

    std::string name;
    std::string title;
    Holds holds = Holds::TrainingImages;
    Needs needs;
    /// Creates the writer. `setup` must outlive it. Throws Failure for data that the format cannot store.
    std::unique_ptr<DatasetWriter> (*open)(const DatasetSetup& setup, Diagnostics& problems);
    /// Writes the files that cover all frames into the format's own folder, in constant memory.
    void (*finish)(const DatasetMetadata& facts, const SpooledParts& parts, const fs::path& folder);
    /// True if the format cannot describe distortion, so its cameras are rendered as pinholes with the same
    /// K.
    bool needsPinholes = false;
    /// True if training on the format requires validation frames.
    bool needsValidation = false;
};

const std::vector<DatasetFormat>& datasetFormats();
/// Null when there is none.
const DatasetFormat* findDatasetFormat(const std::string& name);
std::vector<std::string> datasetFormatNames();

} // namespace rigsight
