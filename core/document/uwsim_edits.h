#pragma once

#include "core/document/draft.h"
#include "core/document/sensor_edits.h"

namespace rigsight {

// Steps on what `uwsimElementOf` finds. All throw Failure.

/// Whether the sensor's file can hold that key of its table. Only a UWSim device lacks some.
bool hasPlaceFor(const World& world, const Sensor& sensor, const std::string& key);

/// A key is one of the sensor's table, or a field of the device or of its interface, as in `fovy` or
/// `position/x`.
void assignToDevice(Draft& draft, const Entity& sensor, const std::vector<Assignment>& assignments);

/// With its interface, on a link of a vehicle.
void addDevice(Draft& draft, const Entity& link, const std::string& name, const std::string& type);
/// Whether it is a device, or an entry of `<rosInterfaces>`.
bool belongsInScene(const Element& part);
void pasteIntoScene(Draft& draft, const std::optional<Entity>& vehicle, const Element& part);
void remountDevice(Draft& draft, const Entity& sensor, const std::string& linkName);
void placeInScene(Draft& draft, const Entity& model, const Pose& worldFromModel);

// With the interfaces that name it.
void removeFromScene(Draft& draft, const Entity& entity);
void renameInScene(Draft& draft, const Entity& entity, const std::string& name);
void duplicateInScene(Draft& draft, const Entity& entity, const std::string& name);

} // namespace rigsight
