#include "core/base/installation.h"

#include "core/base/files.h"

namespace rigsight {

std::string_view programVersion() {
    return RIGSIGHT_VERSION;
}

fs::path bundledModels() {
    return canonicalPath(canonicalPath("/proc/self/exe").parent_path().parent_path() /
                         "share/rigsight/models");
}

fs::path sampleRover() {
    return bundledModels() / "rover/model.sdf";
}

} // namespace rigsight
