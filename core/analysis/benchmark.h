#pragma once

#include "core/model/placement.h"

namespace rigsight {

class Assets;

struct BenchmarkResult {
    double framesPerSecond;
    double firstFrameSeconds; ///< From the start of the process, so loading counts.
    double peakMegabytes;     ///< Resident memory of the whole process.
};

/// Computes a first frame, then times `frames` more, a thirtieth of a second apart. Nothing carries over
/// between frames but the loaded meshes and textures. Clouds and overlays, which are views of other readings,
/// are left out. With `annotations`, each camera also gives masks, and boxes with their visible fractions.
BenchmarkResult runBenchmark(const std::shared_ptr<const World>& world, const Assets& assets,
                             const std::vector<const Sensor*>& sensors, uint64_t frames,
                             bool annotations = false);

/// Sways each model that carries one of `sensors` by up to a few centimetres and a degree.
Overrides swayRigs(const World& world, const std::vector<const Sensor*>& sensors, uint64_t frame);

} // namespace rigsight
