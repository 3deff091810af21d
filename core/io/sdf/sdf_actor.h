#pragma once

#include "core/io/reader.h"

namespace rigsight {

/// Gives the model that an `<actor>` makes its path, and a link with its skin.
void readActor(Reader& reader, const Element& actor, int model);

} // namespace rigsight
