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

fs::path underShare(std::string_view path) {
    return canonicalPath(canonicalPath("/proc/self/exe").parent_path().parent_path() / "share" / path);
}

} // namespace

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
    return configured("presets");
}

fs::path userPlugins() {
    return configured("plugins");
}

} // namespace rigsight
