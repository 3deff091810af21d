#pragma once

// Parts of a file, as tutorials print them.

#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

class SourceSet;

/// Whether a file that starts with this element is whole.
bool isDocumentRoot(const Element& element);

/// One implied element round the top-level ones of a file.
Element fragmentOf(std::vector<Element> roots);

/// The tag of the SDF element that `part` belongs in; empty when it is not known.
std::string homeOf(const Element& part);
/// From a `<sensor>` down to the children of that tag, such as `camera/image/`; empty when it is in none.
std::optional<std::string> pathInSensor(const std::string& tag);
/// Whether the parts are for a URDF's `<robot>`.
bool isUrdfFragment(const Element& fragment);

/// An `<sdf>` or `<robot>` with each part where it belongs, inside implied wrappers. Throws Failure when no
/// part belongs in either.
Element wrapFragment(Element fragment, const SourceSet& sources);

} // namespace rigsight
