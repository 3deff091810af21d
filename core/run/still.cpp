#include "core/run/still.h"

#include "core/base/text.h"
#include "core/datasets/reading_files.h"

namespace rigsight {

std::vector<fs::path> writeStill(Frame& frame, const std::vector<const Sensor*>& sensors,
                                 const fs::path& folder) {
    createFolder(folder);
    std::vector<fs::path> files;
    UniqueFileNames stems;
    for (const Sensor* sensor : sensors) {
        const Measurement measurement = frame.measure(*sensor);
        std::ranges::move(writeReadings(measurement, folder, stems.take(measurement.sensorName)),
                          std::back_inserter(files));
    }
    return files;
}

} // namespace rigsight
