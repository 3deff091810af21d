#pragma once

#include "core/base/diagnostic.h"
#include "core/io/uwsim/uwsim_forms.h"
#include "core/model/sensor.h"

namespace rigsight {

struct World;

/// The devices that give what a sensor gives; none where UWSim has nothing of the kind.
std::vector<DeviceForm> deviceFormsFor(const Sensor& sensor);

/// The sensor as one of them.
Element writeDevice(const World& world, const Sensor& sensor, const DeviceForm& form);
/// The entry of `<rosInterfaces>` that publishes it, under the sensor's own topics where it has some.
Element writeInterface(const World& world, const Sensor& sensor, const DeviceForm& form);
/// As a `<position>` and an `<orientation>`.
std::vector<Element> writeUwsimPose(const Pose& pose);

/// A scene with a vehicle for each model that has any of the sensors. `urdf` is the file of a model that is
/// one. Throws Failure when UWSim has none of them.
Element writeUwsimScene(const World& world, const std::vector<const Sensor*>& sensors,
                        const std::string& urdf, Diagnostics& notes);

} // namespace rigsight
