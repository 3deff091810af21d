#pragma once

#include "core/text/xml/element.h"

namespace rigsight {

class SourceSet;

constexpr size_t maxXmlDepth = 90;
constexpr size_t maxXmlElements = 1'500'000;
constexpr size_t maxXmlAttributes = 1000; ///< On one element.

struct XmlOptions {
    bool mayStopShort = false; ///< A fragment may lack its last end tags, or have spare ones.
    bool keepComments = false;
};

/// The top-level elements of a file; there is at least one. Line numbers and `...` from a listing are
/// passed over. Throws Failure with the line at fault.
std::vector<Element> parseXml(const SourceSet& sources, FileId file, XmlOptions options = {});

} // namespace rigsight
