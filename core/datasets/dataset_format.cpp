#include "core/datasets/dataset_format.h"

#include <algorithm>

namespace rigsight {

// These are defined in writers/.
DatasetFormat nativeFormat();
DatasetFormat cocoFormat();
DatasetFormat yoloFormat();
DatasetFormat yoloObbFormat();
DatasetFormat yoloPoseFormat();
DatasetFormat vocFormat();
DatasetFormat kittiFormat();
DatasetFormat semanticKittiFormat();
DatasetFormat bopFormat();
DatasetFormat gazeboFormat();
DatasetFormat mcapFormat();
DatasetFormat rosbagFormat();

const std::vector<DatasetFormat>& datasetFormats() {
    static const std::vector<DatasetFormat> formats{nativeFormat(),  cocoFormat(),          yoloFormat(),
                                                    yoloObbFormat(), yoloPoseFormat(),      vocFormat(),
                                                    kittiFormat(),   semanticKittiFormat(), bopFormat(),
                                                    gazeboFormat(),  mcapFormat(),          rosbagFormat()};
    return formats;
}

const DatasetFormat* findDatasetFormat(const std::string& name) {
    const auto found = std::ranges::find(datasetFormats(), name, &DatasetFormat::name);
    return found == datasetFormats().end() ? nullptr : &*found;
}

std::vector<std::string> datasetFormatNames() {
    std::vector<std::string> names;
    for (const DatasetFormat& format : datasetFormats())
        names.push_back(format.name);
    return names;
}

} // namespace rigsight
