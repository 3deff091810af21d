#pragma once

#include "core/formats/reader.h"

namespace rigsight {

/// The scene as the SDF that Rigsight reads. Each vehicle is an include of its URDF, with its devices as
/// sensors.
Element sdfOfUwsimScene(Reader& reader, const Element& scene);

/// Once that is read: holds the vehicles' joints at their `<jointValues>`, and lists no plugin that the files
/// lack.
void finishUwsimScene(Reader& reader);

/// Whether the world's UWSim scene has text from that file.
bool isOfUwsimScene(const World& world, FileId file);

} // namespace rigsight
