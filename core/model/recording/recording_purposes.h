// Starting points for a recording's settings, by what the recording is for.
#pragma once

#include "core/model/recording/dataset_config.h"

namespace rigsight {

struct RecordingPurpose {
    std::string name, title, help;
    /// The settings that it makes or removes. The sensors, the length and the randomisers are left alone.
    std::vector<ConfigChange> changes;
};

const std::vector<RecordingPurpose>& recordingPurposes();
/// Throws `std::out_of_range` for an unknown name.
const RecordingPurpose& recordingPurposeNamed(const std::string& name);

} // namespace rigsight
