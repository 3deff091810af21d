#pragma once

// Finds and opens the file that an SDF `<include>` refers to.

#include "core/io/reader.h"

namespace rigsight {

/// Returns the root element of the file that an `<include>` names, using `model.config` if it names a folder.
/// Reports the reason and returns null if the file cannot be read.
const Element* openInclude(Reader& reader, const Element& include);

/// Returns the model file in a model's folder: the newest version that `model.config` lists, or `model.sdf`.
fs::path modelFileIn(Reader& reader, const fs::path& folder);
/// Returns advice for the user if `file` is missing but has a template beside it, such as `iris.sdf.jinja`.
/// Otherwise returns an empty string.
std::string whyNotGenerated(const fs::path& file);

} // namespace rigsight
