// Decides where an addition to a world is written. Someone else's world is left alone: the addition goes into
// an overlay, which is a world file of the user's own that the project names.
#pragma once

#include "core/base/files/files.h"

namespace rigsight {

class Draft;
struct Element;

/// Whether additions go into an overlay. They do if the project has one, or if the world is a road, is
/// read-only or installed, or is neither in the folder nor in the package of the opened file.
bool addsToOverlay(const Draft& draft);
/// Returns the folder of the file that `addAtTop` writes to, which relative paths in an addition start from.
fs::path folderOfAdditions(const Draft& draft);
/// Adds a model, a light or a plugin to the world, or to the opened file's root if there is no world. Creates
/// the overlay and the project if they are needed. Throws Failure.
void addAtTop(Draft& draft, const Element& part);
/// Whether the world has no `<spherical_coordinates>`, and could be given them.
bool lacksGpsOrigin(const Draft& draft);
/// Throws Failure unless the document has a world.
void requireWorld(const Draft& draft);

} // namespace rigsight
