#include "core/base/modules.h"

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/base/installation.h"

#include <dlfcn.h>

namespace rigsight {

void* loadModuleSymbol(const std::string& module, const char* name) {
    const fs::path file = installationRoot() / "lib/rigsight" / (module + ".so");
    void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol)
        throw Failure({file.string()}, "installation-damaged",
                      std::string("this part of Rigsight cannot be loaded: ") + dlerror());
    return symbol;
}

} // namespace rigsight
