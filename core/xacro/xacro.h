#pragma once

// Expands xacro into an XML tree that records where each element and value was written.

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
    /// Non-null for a file that the user has opened or pasted, which may be only part of a robot. A fragment
    /// or macro then takes its undefined names from `arguments`, and lists those still missing here.
    XacroNeeds* needs = nullptr;
    std::string macro; ///< The macro to call, with `arguments` as its parameters. May be empty.
};

/// Whether the file has the `.xacro` extension, declares xacro's namespace or uses its tags, or is a fragment
/// that holds `${` or `$(`.
bool isXacro(const fs::path& file, const Element& root);

/// Returns the tree with all xacro tags and expressions expanded. Each element keeps its source span, and
/// each value its chain of origins. A missing package or include is a warning; after a missing include, so is
/// a call of an unknown macro. Throws Failure for any other error.
Element expandXacro(const Element& root, const XacroContext& context);

/// Returns the ranges in `text` of the literal paths passed to `load_yaml`, without their quotes.
std::vector<ByteRange> yamlPathsIn(std::string_view text);

/// Escapes `${` and `$(`, so that xacro does not expand them.
std::string escapeForXacro(std::string_view text);
Element escapeForXacro(Element element);

} // namespace rigsight
