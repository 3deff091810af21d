#pragma once

#include "core/source/element.h"
#include "core/source/resources.h"
#include "core/source/source_set.h"

namespace rigsight {

using XacroArguments = std::map<std::string, std::string>;

struct XacroContext {
    SourceSet& sources;
    ResourceFinder& finder;
    const XacroArguments& arguments;
    Diagnostics& problems;
};

/// Whether the file is named as xacro, declares its prefix or uses its tags.
bool isXacro(const fs::path& file, const Element& root);

/// The tree with all of xacro's tags and expressions worked out. Each element keeps the bytes that it
/// was written in, and each value its chain of origins. A missing package or include is a warning, and
/// so then is a call of a macro that it may have defined. Throws Failure for anything else.
Element expandXacro(const Element& root, const XacroContext& context);

/// `text` as a xacro file must hold it, so that it is not taken for an expression.
std::string escapeForXacro(std::string_view text);

} // namespace rigsight
