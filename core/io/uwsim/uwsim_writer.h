#pragma once

// Writes sensors as UWSim devices and scenes.

#include "core/base/diagnostic.h"
#include "core/io/uwsim/uwsim_forms.h"
#include "core/model/sensor.h"

namespace rigsight {

struct World;

/// Returns the UWSim device types that together produce a sensor's data. Empty if UWSim has no equivalent.
std::vector<UwsimDeviceSchema> deviceFormsFor(const Sensor& sensor);

/// Returns the sensor as a device of the type `form`, which must come from `deviceFormsFor`.
Element writeDevice(const World& world, const Sensor& sensor, const UwsimDeviceSchema& form);
/// Returns the `<rosInterfaces>` entry that publishes the device, on the sensor's own topics if it has any.
Element writeInterface(const World& world, const Sensor& sensor, const UwsimDeviceSchema& form);
/// Returns a pose as a `<position>`, in metres, and an `<orientation>`, in radians.
std::vector<Element> writeUwsimPose(const Pose& pose);

/// Returns a scene with one vehicle for each model that has any of the sensors. `urdf` is the model's file if
/// that is a URDF, and otherwise empty. Throws Failure if UWSim supports none of the sensors.
Element writeUwsimScene(const World& world, const std::vector<const Sensor*>& sensors,
                        const std::string& urdf, Diagnostics& notes);

} // namespace rigsight
