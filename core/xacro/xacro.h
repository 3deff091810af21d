#pragma once

#include "core/resources/reference.h"
#include "core/resources/resource_finder.h"
#include "core/text/source_set.h"
#include "core/text/xml/element.h"
#include "core/xacro/xacro_needs.h"

namespace rigsight {

using XacroArguments = std::map<std::string, std::string>;

struct XacroContext {
    SourceSet& sources;
    ResourceFinder& finder;
    const XacroArguments& arguments;
    Diagnostics& problems;
    std::vector<Reference>& references;
    /// Set for a file that the user has opened or pasted, which may be only a part of a robot. A fragment and
    /// a macro then take the names that they leave undefined from `arguments`, and list the rest here.
    XacroNeeds* needs = nullptr;
    std::string macro; ///< To call, with `arguments` for its parameters.
};

/// Whether the file is named as xacro, declares its prefix or uses its tags; or is a fragment with `${`.
bool isXacro(const fs::path& file, const Element& root);

/// The tree with all of xacro's tags and expressions worked out. Each element keeps the bytes that it
/// was written in, and each value its chain of origins. A missing package or include is a warning, and
/// so then is a call of a macro that it may have defined. Throws Failure for anything else.
Element expandXacro(const Element& root, const XacroContext& context);

/// The paths that `text` spells out in calls of `load_yaml`, without their quotes.
std::vector<ByteRange> yamlPathsIn(std::string_view text);

/// `text` as a xacro file must hold it, so that it is not taken for an expression.
std::string escapeForXacro(std::string_view text);
Element escapeForXacro(Element element);

} // namespace rigsight
