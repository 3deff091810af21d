#pragma once

// Reads SDF's `<actor>` element.

#include "core/io/reader.h"

namespace rigsight {

/// Reads an `<actor>` into the model with index `model`: its scripted trajectory, and a link with its skin.
void readActor(Reader& reader, const Element& actor, int model);

} // namespace rigsight
