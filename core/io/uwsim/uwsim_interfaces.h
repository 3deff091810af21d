#pragma once

// Maps a world's entities back to the elements of their UWSim scene, and reads its `<rosInterfaces>`.

#include "core/gazebo/topics.h"
#include "core/model/entity.h"

namespace rigsight {

/// Returns the UWSim device, vehicle or object that an entity was read from, or null if there is none.
const Element* uwsimElementOf(const World& world, const Entity& entity);

/// Returns the `<rosInterfaces>` entries that name a device or a vehicle. A device's main entry comes first.
std::vector<const Element*> interfacesOf(const Element& scene, const Element& named);
/// Returns the child by which a `<rosInterfaces>` entry names its device or vehicle, or null if it has none.
const Element* mentionIn(const Element& interface);

/// Returns a sensor's topics, or nullopt if the sensor is not a UWSim device.
std::optional<std::vector<Topic>> uwsimTopicsOf(const World& world, const Sensor& sensor);
/// Returns the vehicles' topics, each with the index of its vehicle's model.
std::vector<std::pair<int, Topic>> uwsimVehicleTopicsOf(const World& world);

/// Returns the `<UWSimScene>` element, or null if the world was not read from a UWSim scene.
const Element* uwsimSceneOf(const World& world);

} // namespace rigsight
