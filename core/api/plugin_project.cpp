#include "core/api/plugin_project.h"

#include "core/base/files/new_files.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "core/io/new_sensor.h"
#include "core/sensors/third_party/plugin_loading.h"

#include <fmt/core.h>

namespace rigsight {

std::string writeSensorPlugin(const std::string& name, const fs::path& folder) {
    if (!isPluginName(name, true))
        throw Failure({}, "name-invalid",
                      inQuotes(name) + " cannot be the name of a kind: that is a letter, then up to 63 "
                                       "letters, digits and underscores");
    if (std::ranges::count(sensorTypes(), name) > 0)
        throw Failure({}, "name-duplicate", "there is already a kind of sensor named " + inQuotes(name));
    std::string title = replaceAll(name, "_", " ");
    title[0] = static_cast<char>(std::toupper(title[0]));
    std::vector<FileContent> files{
        {"include/rigsight/plugin.h", readFile(bundledSdk() / "rigsight/plugin.h")}};
    for (const char* file : {"sensor.cpp", "CMakeLists.txt"})
        files.push_back(
            {file, replaceAll(replaceAll(readFile(bundledSdk() / "template" / file), "template_name", name),
                              "Template title", title)});
    writeNewFiles(std::move(files), folder, false);
    return fmt::format("cmake -S {0} -B {1}\ncmake --build {1}\nexport RIGSIGHT_PLUGIN_PATH={2}\n",
                       shellQuoted(folder), shellQuoted(folder / "build"),
                       shellQuoted(canonicalPath(fs::absolute(folder) / "build")));
}

} // namespace rigsight
