#include "core/datasets/writers/writers.h"
#include "core/base/bytes.h"

#include <fmt/core.h>

namespace rigsight {

std::string imageNameOf(const SensorSample& sample, const AnnotatedImage& annotated) {
    return fmt::format("{}_{:06}", annotated.stem, sample.number);
}

std::string splitOrTrain(const std::string& split) {
    return split.empty() ? "train" : split;
}

double visibleShareOf(const Box& box) {
    return static_cast<double>(box.visiblePixels) /
           static_cast<double>(std::max(box.amodal.value().pixels, box.visiblePixels));
}

std::string velodyneFileOf(const CloudReading& cloud) {
    std::vector<float> values;
    for (size_t i = 0; i < cloud.points->size(); ++i)
        if (const Vec3f& point = (*cloud.points)[i]; point.allFinite())
            values.insert(values.end(), {point.x(), point.y(), point.z(),
                                         std::clamp((*cloud.intensities)[i] / 255, 0.0F, 1.0F)});
    return std::string(bytesOf(values));
}

void joinParts(const SpooledParts& parts, const std::string& key, const fs::path& file,
               const std::vector<std::string>& splits) {
    streamFile(file, [&](FileWriter& writer) {
        parts.forEach(key, [&](const std::string& split, const std::string& part) {
            if (splits.empty() || std::ranges::count(splits, splitOrTrain(split)) > 0)
                writer.add(part);
        });
    });
}

} // namespace rigsight
