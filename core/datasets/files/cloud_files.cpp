#include "core/datasets/files/cloud_files.h"

#include "core/base/diagnostic.h"
#include "core/base/modules.h"
#include "core/datasets/files/packed_cloud.h"

namespace rigsight {

void writeCloud(const fs::path& file, const CloudReading& cloud, CloudFormat format) {
    static const auto write =
        reinterpret_cast<void (*)(const std::string&, const PackedCloud&, bool, std::string&)>(
            loadModuleSymbol("clouds", "writeCloudFile"));
    writeFileWith(file, [&](const fs::path& staged) {
        std::string fault;
        write(staged, packCloud(cloud, {.alpha = 255}), format == CloudFormat::Ply, fault);
        if (!fault.empty())
            throw Failure({file.string()}, "file-unwritable", "cannot write the cloud: " + fault);
    });
}

} // namespace rigsight
