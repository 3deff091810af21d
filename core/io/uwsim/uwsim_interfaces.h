#pragma once

#include "core/gazebo/topics.h"
#include "core/model/entity.h"

namespace rigsight {

/// The device, vehicle or object of the world's UWSim scene that an entity is made from; otherwise null.
const Element* uwsimElementOf(const World& world, const Entity& entity);

/// The entries of `<rosInterfaces>` that name a device or a vehicle. A device's own comes first.
std::vector<const Element*> interfacesOf(const Element& scene, const Element& named);
/// The child by which an entry does that.
const Element* mentionIn(const Element& interface);

/// Empty for a sensor that is no UWSim device.
std::optional<std::vector<Topic>> uwsimTopicsOf(const World& world, const Sensor& sensor);
/// Each with the index of its vehicle's model.
std::vector<std::pair<int, Topic>> uwsimVehicleTopicsOf(const World& world);

/// Null unless the world is read from a UWSim scene.
const Element* uwsimSceneOf(const World& world);

} // namespace rigsight
