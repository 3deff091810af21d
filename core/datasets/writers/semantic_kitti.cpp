// The SemanticKITTI dataset format: lidar scans with a class and an instance for each point. Each split of
// each lidar is one sequence.

#include "core/base/bytes.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/datasets/writers/writers.h"
#include "core/sensors/display/false_colour.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::vector<std::string> sequenceSplitsOf(const DatasetMetadata& facts) {
    return facts.splits.empty() ? std::vector<std::string>{"train"} : facts.splits;
}

void addSemanticKitti(const DatasetSetup& setup, const Instant& instant, FrameFiles& files) {
    const std::vector<std::string> splits = sequenceSplitsOf(setup.facts);
    const auto split = std::ranges::find(splits, splitOrTrain(instant.split)) - splits.begin();
    for (const SensorSample& sample : instant.sensorSamples) {
        if (!sample.compensatedScan)
            continue;
        const CloudReading& cloud = *sample.compensatedScan;
        const auto lidar =
            std::count_if(setup.sensors.data(), sample.sensor, std::mem_fn(&RecordedSensor::isLidar));
        const std::string sequence = fmt::format("{:02}", lidar * std::ssize(splits) + split);
        std::vector<uint32_t> labels;
        for (size_t i = 0; i < cloud.points->size(); ++i)
            if ((*cloud.points)[i].allFinite())
                labels.push_back(static_cast<uint32_t>((*cloud.labels)[i].instance) << 16U |
                                 (*cloud.labels)[i].label);
        files.add(fmt::format("sequences/{}/velodyne/{:06}.bin", sequence, sample.number),
                  velodyneFileOf(cloud));
        files.add(fmt::format("sequences/{}/labels/{:06}.label", sequence, sample.number),
                  std::string(bytesOf(labels)));
        files.keep(sequence,
                   fmt::format("{} {}",
                               formatNumber(static_cast<double>(instant.stamp) / stampsPerSecond, 15),
                               formatNumbers(xyzRpyOf(cloud.worldFromCloud))));
    }
}

/// Writes a sequence's poses, relative to its first, and its times. There is no camera, so the calibration
/// makes the poses those of the lidar.
void finishSequence(const SpooledParts& parts, const std::string& sequence, const fs::path& folder) {
    std::optional<Pose> firstFromWorld;
    streamFile(folder / "poses.txt", [&](FileWriter& poses) {
        streamFile(folder / "times.txt", [&](FileWriter& times) {
            parts.forEach(sequence, [&](const std::string& /*split*/, const std::string& part) {
                const std::vector<double> numbers = parseNumbers(part).value();
                const Pose worldFromLidar = poseFromXyzRpy(std::span(numbers).subspan(1));
                firstFromWorld = firstFromWorld.value_or(worldFromLidar.inverse());
                const Eigen::Matrix<double, 3, 4, Eigen::RowMajor> rows =
                    (*firstFromWorld * worldFromLidar).affine();
                poses.add(formatNumbers({rows.data(), 12}, 9) + "\n");
                times.add(formatNumber(numbers[0], 15) + "\n");
            });
        });
    });
    std::string calibration;
    for (const char* name : {"P0", "P1", "P2", "P3", "Tr"})
        calibration += fmt::format("{}: 1 0 0 0 0 1 0 0 0 0 1 0\n", name);
    writeFile(folder / "calib.txt", calibration);
}

void finishSemanticKitti(const DatasetMetadata& facts, const SpooledParts& parts, const fs::path& folder) {
    const std::vector<std::string> splits = sequenceSplitsOf(facts);
    std::map<std::string, std::vector<std::string>> sequences;
    for (const std::string& sequence : parts.keys()) {
        finishSequence(parts, sequence, folder / "sequences" / sequence);
        const size_t number = parseEntire<size_t>(sequence).value();
        sequences[splits[number % splits.size()]].push_back(std::to_string(number));
    }
    ClassNames classes = facts.classes;
    classes[0] = "unlabeled";
    std::map<std::string, std::string> sections;
    for (size_t index = 0; const auto& [label, name] : classes) {
        const Rgb8 colour = colourOf({label, 1});
        sections["labels"] += fmt::format("  {}: {}\n", label, yamlQuoted(name));
        sections["color_map"] += fmt::format("  {}: [{}, {}, {}]\n", label, colour.b, colour.g, colour.r);
        sections["learning_map"] += fmt::format("  {}: {}\n", label, index);
        sections["learning_map_inv"] += fmt::format("  {}: {}\n", index, label);
        sections["learning_ignore"] += fmt::format("  {}: {}\n", index++, label == 0);
    }
    sections["split"] =
        fmt::format("  train: [{}]\n  valid: [{}]\n  test: [{}]\n", join(sequences["train"], ", "),
                    join(sequences["val"], ", "), join(sequences["test"], ", "));
    std::string text;
    for (const auto& [name, lines] : sections)
        text += fmt::format("{}:\n{}", name, lines);
    writeFile(folder / "semantic-kitti.yaml", text);
}

} // namespace

DatasetFormat semanticKittiFormat() {
    return {.name = "semantic_kitti",
            .title = "SemanticKITTI lidar scans, with a class for each point",
            .holds = DatasetFormat::Holds::Lidars,
            .open = openPlain<addSemanticKitti>,
            .finish = finishSemanticKitti};
}

} // namespace rigsight
