#pragma once

#include "core/base/files/files.h"
#include "core/model/placement.h"
#include "core/model/world.h"

namespace rigsight {

class Assets;
class Photos;
struct Variation;

/// What one frame is rendered from.
struct SampledScene {
    std::shared_ptr<const World>
        world; ///< It has the sensors of the world that it was made from, in their places.
    std::shared_ptr<const Assets> assets;
    Overrides overrides;
};

/// Makes the world of each frame, from the seed and the frame's number alone.
class Randomiser {
public:
    /// `sensors` are those that are recorded. Throws Failure, at the line, for a mistake in the
    /// configuration.
    Randomiser(const std::shared_ptr<const World>& world, std::shared_ptr<const Assets> assets,
               const DatasetConfig& datasetConfig, const std::vector<const Sensor*>& sensors);

    /// `time` is along the world's motion.
    SampledScene take(uint64_t number, double time, Diagnostics& problems) const;

    /// By the key that names their folder.
    std::map<std::string, std::vector<fs::path>> photoFiles() const;

private:
    std::shared_ptr<const Photos> photosAt(const DatasetConfig& datasetConfig, const std::string& path);

    World bare_; ///< Without the models that are scattered.
    std::shared_ptr<const Assets> assets_;
    uint64_t seed_;
    std::map<std::string, std::shared_ptr<const Photos>> photos_;
    std::vector<std::function<void(Variation&)>> steps_;
};

} // namespace rigsight
