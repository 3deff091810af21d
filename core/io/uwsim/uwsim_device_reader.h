#pragma once

#include "core/io/reader.h"

namespace rigsight {

/// What a device is in a URDF's `<gazebo>` block: a `<sensor>` and, for structured light, a `<projector>`.
std::vector<Element> partsOfDevice(Reader& reader, const Element& scene, const Element& device);

} // namespace rigsight
