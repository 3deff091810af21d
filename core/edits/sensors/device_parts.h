#pragma once

// Identifies a device as presets define it: `NAME_link`, its `NAME_…_frame` links, and the sensors on them.

#include "core/model/sensor.h"
#include "core/sensors/presets/presets.h"

namespace rigsight {

struct World;

bool isPartOfDevice(std::string_view linkName, const std::string& deviceName);
/// Returns the links of the model's device `name`, with the body first. Empty if there is no `NAME_link`.
std::vector<int> linksOfDevice(const World& world, int model, const std::string& name);

struct DeviceParts {
    std::string name;
    std::vector<const Sensor*> sensors;
    /// The device's links. Empty for a single sensor on a link that belongs to the robot.
    std::vector<int> links;
    int mount = none; ///< The index of the link that the device is fixed to.
    Pose worldFromDevice = Pose::Identity();
};

/// Returns the device that a sensor is part of. Throws Failure if the sensor is not on a link.
DeviceParts partsOfDevice(const World& world, const Sensor& sensor);

/// Returns a preset of the device that a sensor is part of, with its current settings. Throws Failure.
Preset presetOf(const World& world, const Sensor& sensor, const std::string& name);

} // namespace rigsight
