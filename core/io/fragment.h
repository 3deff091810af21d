#pragma once

// Reads fragments: incomplete SDF or URDF files, such as a bare `<sensor>` copied from a tutorial.

#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

class SourceSet;

/// Whether a file that starts with this element is a complete document and not a fragment.
bool isDocumentRoot(const Element& element);

/// Wraps the top-level elements of a file in one implied element. `roots` must not be empty.
Element fragmentOf(std::vector<Element> roots);

/// Returns the tag of the SDF element that `part` belongs in, or an empty string if that is unknown.
std::string parentTagOf(const Element& part);
/// Returns the path from a `<sensor>` to the children of `tag`, such as `camera/image/`, or nullopt if the
/// tag does not belong in a sensor.
std::optional<std::string> pathInSensor(const std::string& tag);
/// Whether the fragment's elements belong in a URDF `<robot>`.
bool isUrdfFragment(const Element& fragment);

/// Returns an `<sdf>` or `<robot>` that holds each element of the fragment in its proper place, inside
/// implied parents. Throws Failure if no element belongs in either.
Element wrapFragment(Element fragment, const SourceSet& sources);

} // namespace rigsight
