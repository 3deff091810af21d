#include "core/datasets/dataset_format.h"

#include "core/datasets/coco.h"

namespace rigsight {

const std::vector<DatasetFormat>& datasetFormats() {
    static const std::vector<DatasetFormat> formats{{"coco", "COCO boxes and masks", openCoco}};
    return formats;
}

std::vector<std::string> datasetFormatNames() {
    std::vector<std::string> names;
    for (const DatasetFormat& format : datasetFormats())
        names.push_back(format.name);
    return names;
}

} // namespace rigsight
