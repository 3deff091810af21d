#pragma once

// Names for new and renamed parts. The checks throw Failure.

#include "core/base/diagnostic.h"
#include "core/model/entity.h"
#include "core/text/xml/element.h"

namespace rigsight {

class Draft;

/// Of any tag but `<plugin>`: in SDF, siblings share one set of names.
const Element* childNamed(const Element& parent, const std::string& name);

/// `wanted`, or that with a number after it where a sensor or model of the world has the name already.
std::string freeName(const World& world, Entity::Kind kind, const std::string& wanted);

SourceLocation locationOf(const Draft& draft, const Entity& entity);

/// Before a part gets the name. `holder` is the element that it is, or will be, in.
void checkName(const Draft& draft, const Entity& wanted, const std::string& name, const Element& holder,
               const SourceLocation& where);
/// Afterwards.
void checkArrived(const Draft& draft, const Entity& entity, const SourceLocation& where);

} // namespace rigsight
