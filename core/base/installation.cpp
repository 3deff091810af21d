#include "core/base/installation.h"

#include "core/base/files.h"

namespace rigsight {

std::string_view programVersion() {
    return RIGSIGHT_VERSION;
}

namespace {

fs::path configured(std::string_view name) {
    if (const char* config = std::getenv("XDG_CONFIG_HOME"); config && *config == '/')
        return fs::path(config) / "rigsight" / name;
    const char* home = std::getenv("HOME");
    return home && *home != 0 ? fs::path(home) / ".config/rigsight" / name : fs::path();
}

fs::path bundled(std::string_view name) {
    return canonicalPath(canonicalPath("/proc/self/exe").parent_path().parent_path() / "share/rigsight" /
                         name);
}

} // namespace

fs::path bundledModels() {
    return bundled("models");
}

fs::path bundledPresets() {
    return bundled("presets");
}

fs::path bundledSdk() {
    return bundled("sdk");
}

fs::path bundledManual() {
    return bundled("../doc/rigsight/README.md");
}

fs::path userPresets() {
    return configured("presets");
}

fs::path userPlugins() {
    return configured("plugins");
}

} // namespace rigsight
