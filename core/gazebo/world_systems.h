#pragma once

// The system plugins and other elements that a Gazebo Sim world needs for its sensors to run.

#include "core/model/environment.h"
#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// Returns the plugins that a world must load for `systems` to run. Naming any system disables the three
/// default ones, so those come first.
std::vector<Element> worldSystems(const Target& target, const std::vector<std::string>& systems);
/// Returns the plugins to add to `world` for one more system. The three defaults are included only if the
/// world names no system yet.
std::vector<Element> systemsToAdd(const Element& world, const Target& target, const std::string& system);
/// Returns the SDF text of a minimal world that holds the plugins of `worldSystems`, and `gpsOrigin` if one
/// of them is NavSat.
std::string worldSystemsDocument(const Target& target, const std::vector<std::string>& systems,
                                 const Georeference& gpsOrigin);

/// Puts a world's origin on Earth. Without that, a GPS in Gazebo Sim reads only zeros.
Element sphericalCoordinatesElement(const Georeference& origin);

} // namespace rigsight
