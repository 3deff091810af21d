#pragma once

// Renders sensors into memory, and their ground truth only when it is asked for.

#include "core/api/scripted_scene.h"
#include "core/datasets/dataset_frame.h"
#include "core/datasets/frame.h"

#include <mutex>

namespace rigsight {

/// What one sensor gives at one instant.
struct SensorOutput {
    Measurement measurement;
    std::vector<AnnotatedImage> images; ///< One for each camera; empty without ground truth.
    Pose worldFromFrame;                ///< Of a camera's optical frame, or of any other sensor's own.
    double time = 0;
    std::string split;
};

/// One instant of a scene. Thread-safe.
class Rendering {
public:
    Rendering(ScriptedScene scene, FrameOptions options)
        : scene_(std::move(scene)), options_(std::move(options)) {}

    /// Returns the ids of the named sensors, or of all that can be rendered. Throws Failure.
    std::vector<std::string> sensorIds(const std::vector<std::string>& names) const;
    /// With `groundTruth`, cameras also give boxes, masks, true depth and clouds, and lidars give labels.
    /// Throws Failure.
    SensorOutput measure(const std::string& sensorId, bool groundTruth);
    /// Frees the rays' hits, which a later `measure` then traces again.
    void releaseBuffers();

private:
    ScriptedScene scene_;
    FrameOptions options_;
    std::mutex mutex_;
    std::optional<Frame> frame_;
};

} // namespace rigsight
