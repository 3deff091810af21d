#include "core/base/installation.h"

#include "core/base/files/files.h"

#include <link.h>

#include <dlfcn.h>

namespace rigsight {

std::string_view programVersion() {
    return RIGSIGHT_VERSION;
}

namespace {

/// Returns `rigsight/NAME` in the XDG base directory that `variable` names, or else in `usual` below the home
/// folder. The path is empty when neither is set.
fs::path userFolder(const char* variable, std::string_view usual, std::string_view name) {
    if (const char* stated = std::getenv(variable); stated && *stated == '/')
        return fs::path(stated) / "rigsight" / name;
    const char* home = std::getenv("HOME");
    return home && *home != 0 ? fs::path(home) / usual / "rigsight" / name : fs::path();
}

fs::path underShare(std::string_view path) {
    return canonicalPath(installationRoot() / "share" / path);
}

} // namespace

fs::path installationRoot() {
    Dl_info symbol{};
    link_map* object = nullptr;
    dladdr1(reinterpret_cast<void*>(&installationRoot), &symbol, reinterpret_cast<void**>(&object),
            RTLD_DL_LINKMAP);
    // The loader gives the main program an empty name.
    return canonicalPath(*object->l_name == 0 ? "/proc/self/exe" : object->l_name)
        .parent_path()
        .parent_path();
}

fs::path bundledModels() {
    return underShare("rigsight/models");
}

fs::path bundledPresets() {
    return underShare("rigsight/presets");
}

fs::path bundledSdk() {
    return underShare("rigsight/sdk");
}

fs::path bundledManual() {
    return underShare("doc/rigsight/README.md");
}

fs::path userPresets() {
    return userFolder("XDG_CONFIG_HOME", ".config", "presets");
}

fs::path userState() {
    return userFolder("XDG_STATE_HOME", ".local/state", "");
}

fs::path userPlugins() {
    return userFolder("XDG_CONFIG_HOME", ".config", "plugins");
}

} // namespace rigsight
