#pragma once

#include "core/datasets/dataset_frame.h"
#include "core/text/json.h"

namespace rigsight {

/// Of the `<topic>` of a sensor that no bridge carries.
constexpr const char* ownTopicRole = "own";

struct RecordMessage {
    std::string role, type;
    Json fields;
    std::string frame;  ///< Empty for the sensor's own.
    std::string suffix; ///< After the role's topic.
};

/// By their names in lower case.
Json fieldsIn(const RecordReading& record);

/// What ROS gets for a reading of named values; nothing for one that only describes another.
std::vector<RecordMessage> messagesOfRecord(const DatasetSetup& setup, const RecordedSensor& sensor,
                                            const std::string& name, const Json& fields);

} // namespace rigsight
