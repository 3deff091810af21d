#pragma once

// Converts readings that consist of named values, such as an IMU's, to ROS messages.

#include "core/datasets/dataset_frame.h"
#include "core/text/json.h"

namespace rigsight {

struct RecordMessage {
    std::string role, type;
    Json fields;
    std::string frame;  ///< The frame_id; empty for the sensor's own frame.
    std::string suffix; ///< Text to append to the role's topic name.
};

/// Returns the record's values, keyed by their names in lower case.
Json fieldsIn(const RecordReading& record);

/// Returns the ROS messages for the record reading called `name`; empty for a record that only describes
/// another reading.
std::vector<RecordMessage> messagesOfRecord(const DatasetSetup& setup, const RecordedSensor& sensor,
                                            const std::string& name, const Json& fields);

} // namespace rigsight
