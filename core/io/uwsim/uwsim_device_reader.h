#pragma once

// Converts the devices of a UWSim scene to SDF sensors.

#include "core/io/reader.h"

namespace rigsight {

/// Returns the elements that represent a device in a URDF's `<gazebo>` block: a `<sensor>` and, for
/// structured light, a `<projector>`.
std::vector<Element> partsOfDevice(Reader& reader, const Element& scene, const Element& device);

} // namespace rigsight
