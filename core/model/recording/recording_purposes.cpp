#include "core/model/recording/recording_purposes.h"

#include <algorithm>

namespace rigsight {
namespace {

std::vector<ConfigChange> purposeSettings(const char* formats, const char* images, const char* clouds,
                                          const char* maxRate) {
    return {{"record/formats", formats},
            {"record/images", images},
            {"record/clouds", clouds},
            {"record/max_rate", maxRate ? std::optional<std::string>(maxRate) : std::nullopt},
            {"record/every", std::nullopt},
            {"record/rates", std::nullopt}};
}

} // namespace

const std::vector<RecordingPurpose>& recordingPurposes() {
    static const std::vector<RecordingPurpose> purposes{
        {"replay", "Replay in ROS 2",
         "An MCAP bag of every sensor, with JPEG images and at most 10 frames a second.",
         purposeSettings("[mcap]", "jpeg", "lidar", "10")},
        {"detector", "Train a detector",
         "JPEG images with boxes and masks, as COCO and YOLO, at most 5 a second.",
         purposeSettings("[coco, yolo]", "jpeg", "lidar", "5")},
        {"pose", "Train a pose estimator",
         "Images with depth and each object's pose, as BOP, at most 5 a second.",
         purposeSettings("[bop]", "png", "lidar", "5")},
        {"lossless", "Keep everything",
         "Every reading at its sensor's own rate, without loss, in plain files.",
         purposeSettings("[native]", "png", "all", nullptr)}};
    return purposes;
}

const RecordingPurpose& recordingPurposeNamed(const std::string& name) {
    const auto& all = recordingPurposes();
    return all.at(std::ranges::find(all, name, &RecordingPurpose::name) - all.begin());
}

} // namespace rigsight
