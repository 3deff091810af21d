#pragma once

#include "core/base/files.h"
#include "core/world/world.h"

#include <functional>

namespace rigsight {

class Assets;

constexpr uint64_t maxRecordedFrames = 1'000'000;

struct RecordingPlan {
    std::shared_ptr<const World> world;
    std::shared_ptr<const Assets> assets;
    fs::path source; ///< The file that the world came from.
    fs::path folder;
    std::vector<std::string> formats;
    std::vector<std::string> sensors; ///< Empty for `defaultRecordedSensors`.
    uint64_t frames = 1;
    uint64_t seed = 0;
    bool sourceHasErrors = false;
};

/// The ids of the sensors that take pictures or, where there are none, of all that can be rendered.
std::vector<std::string> defaultRecordedSensors(const World& world);

/// Is told how many frames are done, first 0, and returns false to stop.
using RecordingProgress = std::function<bool(uint64_t)>;

/// Records into an empty or new folder and returns how many frames it holds. A recording that is
/// stopped still leaves a whole dataset. Throws Failure, before writing anything if the plan is wrong.
uint64_t record(const RecordingPlan& plan, const RecordingProgress& progress);

} // namespace rigsight
