#pragma once

#include "core/formats/reader.h"

namespace rigsight {

/// Adds the robot under a `<robot>` element as one model, with its links as they are written.
void readUrdf(Reader& reader, const Element& robot);

} // namespace rigsight
