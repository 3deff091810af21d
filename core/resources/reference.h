#pragma once

#include "core/text/span.h"

#include <string>

namespace rigsight {

/// One place where a file names another.
struct Reference {
    std::string uri;
    Span span;        ///< The text that spells the URI.
    std::string file; ///< What it led to; empty when nothing was found.
};

} // namespace rigsight
