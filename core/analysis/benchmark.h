#pragma once

// Measures the frame rate, start-up time and memory of sensor simulation.

#include "core/model/kinematics/placement.h"
#include "core/render/path_tracing/photo_options.h"
#include <optional>

namespace rigsight {

class Assets;

struct BenchmarkResult {
    double framesPerSecond;
    double firstFrameSeconds; ///< Measured from the start of the process, so it includes loading.
    double peakMegabytes;     ///< The peak resident memory of the whole process, in MiB.
};

/// Computes a first frame, then times `frames` more, 1/30 s apart. Only the loaded meshes and textures carry
/// over between frames. Point clouds and overlays, which derive from other readings, are left out. With
/// `annotations`, each camera also produces masks, and bounding boxes with their visible fractions.
BenchmarkResult runBenchmark(const std::shared_ptr<const World>& world, const Assets& assets,
                             const std::vector<const Sensor*>& sensors, uint64_t frames,
                             bool annotations = false,
                             const std::optional<PhotoOptions>& photo = std::nullopt);

/// Sways each model that carries one of `sensors` by up to a few centimetres and a degree.
Overrides swayRigs(const World& world, const std::vector<const Sensor*>& sensors, uint64_t frame);

} // namespace rigsight
