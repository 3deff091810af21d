#pragma once

// Loads Rigsight's own shared modules on demand. They hold the libraries that would take longer to load than
// most commands take to run.

#include <string>

namespace rigsight {

/// Returns the symbol `name` from `lib/rigsight/MODULE.so`, which is loaded on first use. Never returns null:
/// throws Failure instead.
void* loadModuleSymbol(const std::string& module, const char* name);

} // namespace rigsight
