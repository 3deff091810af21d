#pragma once

#include "core/model/target.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// What a Gazebo Sim world must load for those to run: naming any system turns the default three off, so they
/// come first.
std::vector<Element> worldSystems(const Target& target, const std::vector<std::string>& systems);
/// What that `<world>` needs for one more system: the default three only while it names none.
std::vector<Element> systemsToAdd(const Element& world, const Target& target, const std::string& system);
/// Those of `worldSystems`, as a minimal world.
std::string worldSystemsDocument(const Target& target, const std::vector<std::string>& systems);

/// Puts a world's origin at latitude 0 and longitude 0. Without one, a GPS in Gazebo Sim reads only zeros.
Element sphericalCoordinatesElement();

} // namespace rigsight
