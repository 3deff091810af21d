#include "core/datasets/writers/writers.h"

#include <fmt/core.h>

namespace rigsight {

std::string pictureName(const Firing& firing, const Shot& shot) {
    return fmt::format("{}_{:06}", shot.stem, firing.number);
}

std::string splitOrTrain(const std::string& split) {
    return split.empty() ? "train" : split;
}

double visibleShareOf(const Box& box) {
    return static_cast<double>(box.visiblePixels) /
           static_cast<double>(std::max(box.amodal.value().pixels, box.visiblePixels));
}

void joinParts(const KeptParts& parts, const std::string& key, const fs::path& file,
               const std::vector<std::string>& splits) {
    streamFile(file, [&](FileWriter& writer) {
        parts.forEach(key, [&](const std::string& split, const std::string& part) {
            if (splits.empty() || std::ranges::count(splits, splitOrTrain(split)) > 0)
                writer.add(part);
        });
    });
}

} // namespace rigsight
