#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/datasets/spool.h"

namespace rigsight {

/// Turns instants into files of one format. It keeps nothing from one to the next, so that frames can be
/// recorded in any order, on any machine.
class DatasetWriter {
public:
    virtual ~DatasetWriter() = default;

    /// What goes before the first frame.
    virtual void begin(FrameFiles& /*files*/) const {}
    virtual void add(const Instant& instant, FrameFiles& files) const = 0;
};

/// To add a format, write a file in `writers/` and list it in `dataset_format.cpp`.
struct DatasetFormat {
    /// From least to most. Those that it holds are recorded when the user names none.
    enum class Holds { TrainingImages, ImagesAndLidar, Cameras, Everything };
    /// What takes time, and is left out unless some format needs it.
    struct Needs {
        bool amodal = false, amodalMasks = false, solids = false, uprights = false, trueDepth = false,
             clouds = false, transforms = false;
    };

    std::string name;
    std::string title;
    Holds holds = Holds::TrainingImages;
    Needs needs;
    /// `setup` must outlive the writer. Throws Failure for what the format cannot hold.
    std::unique_ptr<DatasetWriter> (*open)(const DatasetSetup& setup, Diagnostics& problems);
    /// Writes the files that span the frames into the format's own folder, in flat memory.
    void (*finish)(const DatasetFacts& facts, const SpooledParts& parts, const fs::path& folder);
    /// It has no place for distortion, so its cameras are rendered as pinholes with the same K.
    bool needsPinholes = false;
    /// It cannot be trained on without frames to validate with.
    bool needsValidation = false;
};

const std::vector<DatasetFormat>& datasetFormats();
/// Null when there is none.
const DatasetFormat* findDatasetFormat(const std::string& name);
std::vector<std::string> datasetFormatNames();

} // namespace rigsight
