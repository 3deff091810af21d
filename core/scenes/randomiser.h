#pragma once

// Domain randomisation: makes a different world for each frame of a dataset.

#include "core/base/files/files.h"
#include "core/model/kinematics/placement.h"
#include "core/model/world.h"

namespace rigsight {

class Assets;
struct Illumination;
struct Variation;

/// What one frame is rendered from.
struct SampledScene {
    std::shared_ptr<const World> world; ///< Its sensors are those of the original world, at the same indices.
    std::shared_ptr<const Assets> assets;
    Overrides overrides;
    /// If not null, it lights a photo. The world's lights approximate it.
    std::shared_ptr<const Illumination> illumination;
};

/// Makes the world of each frame, from the seed and the frame's number alone.
class Randomiser {
public:
    /// `sensors` are the sensors to record. Throws Failure, with the line, for a mistake in the
    /// configuration.
    Randomiser(const std::shared_ptr<const World>& world, std::shared_ptr<const Assets> assets,
               const DatasetConfig& datasetConfig, const std::vector<const Sensor*>& sensors);

    /// Samples the scene of frame `number`. `time` is the time in the world's motion, in seconds.
    SampledScene take(uint64_t number, double time, Diagnostics& problems) const;

    /// Returns the images of the user's folders, keyed by the configuration key that names each folder.
    const std::map<std::string, std::vector<fs::path>>& imageFiles() const { return imageFiles_; }

    /// Whether both the scatter and the viewpoint are random.
    bool variesLayoutAndView() const { return variesLayoutAndView_; }

private:
    /// Returns null if the key `path` is not set.
    template <typename Folder>
    std::shared_ptr<const Folder> folderAt(const DatasetConfig& datasetConfig, const std::string& path,
                                           int largestSide);

    World bare_; ///< The world without the shapes of the scattered and distractor models.
    std::shared_ptr<const Assets> assets_;
    uint64_t seed_;
    bool variesLayoutAndView_ = false;
    std::map<std::string, std::vector<fs::path>> imageFiles_;
    std::vector<std::function<void(Variation&)>> steps_;
};

} // namespace rigsight
