#pragma once

// A reference by URI from one file to another.

#include "core/text/span.h"

#include <string>

namespace rigsight {

/// One place where a file names another.
struct Reference {
    std::string uri;
    Span span;        ///< The text that spells the URI.
    std::string file; ///< The resolved path; empty when nothing was found.
};

} // namespace rigsight
