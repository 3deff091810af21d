#pragma once

#include "core/io/reader.h"

namespace rigsight {

/// The root element of the file that an `<include>` names, through `model.config` for a folder.
/// Null, with the reason reported, when there is none to read.
const Element* openInclude(Reader& reader, const Element& include);

/// The model file of a model's folder: the newest version that `model.config` lists, else `model.sdf`.
fs::path modelFileIn(Reader& reader, const fs::path& folder);
/// For a missing file with a template beside it, such as `iris.sdf.jinja`, what to tell the user; else empty.
std::string whyNotGenerated(const fs::path& file);

} // namespace rigsight
