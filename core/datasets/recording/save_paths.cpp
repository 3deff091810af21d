#include "core/datasets/recording/save_paths.h"

#include "core/base/files/folders.h"
#include "core/base/numbers.h"
#include "core/datasets/recording/plan.h"
#include "core/text/xml/element_path.h"

namespace rigsight {
namespace {

fs::path ownSavePathOf(const Sensor& sensor) {
    const Element* save = sensor.element ? findElement(*sensor.element, "camera/save") : nullptr;
    return save && parseBool(save->attribute("enabled")).value_or(true) ? save->childText("path") : "";
}

} // namespace

fs::path savePathOf(const World& world, const std::vector<std::string>& sensors) {
    for (const Sensor& sensor : world.sensors)
        if (!ownSavePathOf(sensor).empty() &&
            (sensors.empty() || std::ranges::any_of(sensors, [&](const std::string& name) {
                 return ("::" + sensor.id).ends_with("::" + name);
             })))
            return ownSavePathOf(sensor);
    return {};
}

void linkSavePaths(const RecordingPlan& plan, const fs::path& folder, Diagnostics& problems) {
    const std::vector<RecordedSensor>& sensors = plan.setup().sensors;
    const auto isFolders = [&](const RecordedSensor& recorded) {
        return !ownSavePathOf(*recorded.sensor).empty() &&
               canonicalPath(ownSavePathOf(*recorded.sensor) / ".") == canonicalPath(folder / ".");
    };
    if (std::ranges::none_of(sensors, isFolders))
        return;
    for (const RecordedSensor& recorded : sensors) {
        const fs::path own = ownSavePathOf(*recorded.sensor);
        for (const fs::path& entry :
             own.empty() ? std::vector<fs::path>() : entriesOf(folder / "gazebo" / recorded.stem)) {
            std::error_code error;
            if (fs::create_directories(own, error); !fs::exists(own / entry.filename(), error))
                fs::create_symlink(canonicalPath(entry).lexically_relative(canonicalPath(own)),
                                   own / entry.filename(), error);
            if (error)
                problems.warning({own.string()}, "file-unwritable",
                                 "cannot link the sensor's files here: " + error.message());
        }
    }
}

} // namespace rigsight
