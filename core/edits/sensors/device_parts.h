// A device as presets see it: `NAME_link`, its `NAME_…_frame` links, and the sensors on them.
#pragma once

#include "core/model/sensor.h"
#include "core/sensors/presets/presets.h"

namespace rigsight {

struct World;

bool isPartOfDevice(std::string_view linkName, const std::string& deviceName);
/// The body first, if there is one.
std::vector<int> linksOfDevice(const World& world, int model, const std::string& name);

struct DeviceParts {
    std::string name;
    std::vector<const Sensor*> sensors;
    /// Empty for a sensor that stands alone on a link of the robot's own.
    std::vector<int> links;
    int mount = none; ///< The link that it is fixed to.
    Pose worldFromDevice = Pose::Identity();
};

/// Throws Failure for a sensor that is on no link.
DeviceParts partsOfDevice(const World& world, const Sensor& sensor);

/// The device that a sensor is part of, as it is set now. Throws Failure.
Preset presetOf(const World& world, const Sensor& sensor, const std::string& name);

} // namespace rigsight
