#pragma once

// Parses XML files and pasted fragments into Element trees, with source positions.

#include "core/text/xml/element.h"

namespace rigsight {

class SourceSet;

struct XmlOptions {
    /// Allows a fragment to lack its last end tags, or to have extra ones.
    bool allowFragment = false;
    bool keepComments = false;
};

/// Returns the top-level elements of a file; there is at least one. Line numbers and `...` from a pasted
/// listing are ignored. Throws Failure with the line of the error.
std::vector<Element> parseXml(const SourceSet& sources, FileId file, XmlOptions options = {});

} // namespace rigsight
