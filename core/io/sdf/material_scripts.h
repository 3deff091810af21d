#pragma once

#include "core/io/reader.h"

namespace rigsight {

/// One of Gazebo's built-in materials, such as `Gazebo/Orange`. Those with textures get a plain colour.
std::optional<Material> builtInMaterial(std::string_view name);

/// The material that a `<script>` names: from the OGRE scripts at its URIs, else a built-in one.
/// Empty, with a warning, when there is none.
std::optional<Material> readScriptMaterial(Reader& reader, const Element& script);

} // namespace rigsight
