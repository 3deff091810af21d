// The KITTI dataset format. KITTI's boxes rotate only about the camera's Y axis. So its "rectified camera" is
// here the real camera made level, and P holds the tilt; for a level camera the two are the same.

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/datasets/writers/writers.h"

#include "core/base/png.h"
#include "core/datasets/files/image_files.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

/// The largest angle, in radians, that is still below π when printed with four decimals.
constexpr double widestAngle = static_cast<int>(pi * 1e4) / 1e4;

Pose worldFromLevelOf(const Pose& worldFromOptical) {
    Vec3 ahead = worldFromOptical.linear().col(2);
    // a vertical camera takes its heading from the image's Y axis
    if (ahead.head<2>().norm() < 1e-3)
        ahead = worldFromOptical.linear().col(1) * ahead.z();
    return poseAt(worldFromOptical.translation(), {0, 0, std::atan2(ahead.y(), ahead.x())}) *
           sensorFromOptical();
}

std::string calibrationLine(const std::string& name, const Eigen::MatrixXd& matrix) {
    std::string line = name + ":";
    for (const double value : matrix.reshaped<Eigen::RowMajor>())
        line += fmt::format(" {:.12e}", std::abs(value) < 1e-11 ? 0.0 : value);
    return line + "\n";
}

std::string kittiCalibration(const AnnotatedImage& left, const AnnotatedImage& right,
                             const Pose& worldFromLevel, const Pose& worldFromLidar) {
    std::string text;
    for (int camera = 0; camera < 4; ++camera) {
        const AnnotatedImage& annotated = camera % 2 == 0 ? left : right;
        const Eigen::Matrix3d intrinsics =
            Eigen::Matrix<double, 3, 3, Eigen::RowMajor>(annotated.calibration.cameraMatrix().data());
        text +=
            calibrationLine(fmt::format("P{}", camera),
                            intrinsics * (annotated.worldFromOptical.inverse() * worldFromLevel).affine());
    }
    return text + calibrationLine("R0_rect", Eigen::Matrix3d::Identity()) +
           calibrationLine("Tr_velo_to_cam", (worldFromLevel.inverse() * worldFromLidar).affine()) +
           calibrationLine("Tr_imu_to_velo", Pose::Identity().affine());
}

std::string kittiLabels(const AnnotatedImage& annotated, const Pose& levelFromWorld) {
    const Eigen::AlignedBox2d image(Vec2::Zero(),
                                    Vec2(annotated.image.width() - 1, annotated.image.height() - 1));
    const Vec2 toCentres = Vec2::Constant(-0.5);
    std::string text;
    for (const Annotation& object : annotated.objects) {
        const Pose levelFromBox = levelFromWorld * object.worldFromUpright;
        const Vec3& size = object.uprightSize;
        const Vec3 foot = levelFromBox * Vec3(0, 0, -size.z() / 2);
        const double turn = std::atan2(-levelFromBox.linear()(2, 0), levelFromBox.linear()(0, 0));
        const double visible = visibleShareOf(object.box);
        const Eigen::AlignedBox2d whole =
            object.box.amodal->whole.merged(object.box.pixels).translated(toCentres).intersection(image);

        text += fmt::format(
            "{} {:.2f} {} {:.4f} {:.2f} {:.2f} {:.2f} {:.2f} {:.5f} {:.5f} {:.5f} {:.5f} {:.5f} {:.5f} "
            "{:.4f}\n",
            asOneField(object.box.className), object.box.amodal->truncation,
            static_cast<int>(visible < 0.95) + static_cast<int>(visible < 0.5),
            std::clamp(std::remainder(turn - std::atan2(foot.x(), foot.z()), 2 * pi), -widestAngle,
                       widestAngle),
            whole.min().x(), whole.min().y(), whole.max().x(), whole.max().y(), size.z(), size.y(), size.x(),
            foot.x(), foot.y(), foot.z(), std::clamp(turn, -widestAngle, widestAngle));
    }
    return text;
}

/// Encodes flow as KITTI 2015 does: 16 bits in steps of 1/64 px about 32768, and a flag for the valid pixels.
std::string kittiFlowOf(const Image<Vec3f>& flow, bool onlyVisible) {
    const auto levels = mapPixels<std::array<uint16_t, 3>>(flow, [&](const Vec3f& motion) {
        const Eigen::Array2f counts = (motion.head<2>().array() * 64 + 32768).round();
        const bool isValid = (counts >= 0 && counts <= 65535).all() && (!onlyVisible || motion.z() > 0);
        return isValid ? std::array<uint16_t, 3>{static_cast<uint16_t>(counts.x()),
                                                 static_cast<uint16_t>(counts.y()), 1}
                       : std::array<uint16_t, 3>{};
    });
    return pngFileOf({flow.width(), flow.height(), 3, 2, levels.data()});
}

void addFlowAndDisparity(std::span<const Reading> readings, const std::string& name, FrameFiles& files) {
    for (const Reading& reading : readings) {
        const auto* image = std::get_if<ImageReading>(&reading.data);
        if (image && image->channel->name == "disparity")
            files.addLater("training/disp_occ_0/" + name + ".png", [pixels = *image] {
                return encodePng({.pixels = share(depthCountsOf(pixels.as<float>(), 1000.0 / 256))});
            });
        for (const bool onlyVisible : {false, true})
            if (image && image->channel->name == "flow")
                files.addLater(
                    fmt::format("training/flow_{}/{}.png", onlyVisible ? "noc" : "occ", name),
                    [flow = *image, onlyVisible] { return kittiFlowOf(flow.as<Vec3f>(), onlyVisible); });
    }
}

void addKitti(const DatasetSetup& setup, const Instant& instant, FrameFiles& files) {
    const auto isTaken = [](const RecordedSensor& sensor) { return sensor.forTraining; };
    for (const SensorSample& sample : instant.sensorSamples) {
        if (!sample.sensor->forTraining || sample.annotatedImages.empty())
            continue;
        // The sample numbers of several cameras are interleaved.
        const std::string name =
            fmt::format("{:06}", sample.number * std::ranges::count_if(setup.sensors, isTaken) +
                                     std::count_if(setup.sensors.data(), sample.sensor, isTaken));
        const AnnotatedImage& left = sample.annotatedImages.front();
        const AnnotatedImage& right = sample.annotatedImages[sample.annotatedImages.size() > 1 ? 1 : 0];
        const Pose worldFromLevel = worldFromLevelOf(left.worldFromOptical);
        files.addImage("training/image_2/" + name, left.image, eightBitStyleOf(sample));
        if (&right != &left)
            files.addImage("training/image_3/" + name, right.image, eightBitStyleOf(sample));
        const auto readings =
            std::span(sample.measurement.readings).subspan(left.firstReading, left.readingCount);
        addFlowAndDisparity(readings, name, files);
        // Readers take a disparity's baseline from P2 and P3, even if there is no second image.
        AnnotatedImage partner = right;
        for (const Reading& reading : readings)
            if (const auto* image = std::get_if<ImageReading>(&reading.data); image && &right == &left)
                partner.worldFromOptical.translate(Vec3(image->baseline, 0, 0));
        files.add("training/label_2/" + name + ".txt", kittiLabels(left, worldFromLevel.inverse()));
        files.add("training/calib/" + name + ".txt",
                  kittiCalibration(left, partner, worldFromLevel,
                                   instant.lidar ? instant.lidar->worldFromCloud
                                                 : worldFromLevel * sensorFromOptical().inverse()));
        if (instant.lidar)
            files.add("training/velodyne/" + name + ".bin", velodyneFileOf(*instant.lidar));
        files.keep("names", name + "\n");
        files.keep("samples", fmt::format("{} {} {} {}.{:09}\n", name, sample.sensor->field, sample.number,
                                          instant.stamp / stampsPerSecond, instant.stamp % stampsPerSecond));
    }
}

std::unique_ptr<DatasetWriter> openKitti(const DatasetSetup& setup, Diagnostics& problems) {

    if (setup.looksDown)
        problems.warning({}, "camera-steep",
                         "KITTI is for level cameras: under one that looks down so steeply, some objects "
                         "have a z below 0, which loaders may drop");
    return openPlain<addKitti>(setup, problems);
}

void finishKitti(const DatasetMetadata& facts, const SpooledParts& parts, const fs::path& folder) {
    for (const std::string& split : facts.splits.empty() ? std::vector<std::string>{"train"} : facts.splits)
        joinParts(parts, "names", folder / "ImageSets" / (split + ".txt"), {split});
    joinParts(parts, "samples", folder / "samples.txt");
}

} // namespace

DatasetFormat kittiFormat() {
    return {.name = "kitti",
            .title = "KITTI 3D boxes, calibration and lidar",
            .holds = DatasetFormat::Holds::ImagesAndLidar,
            .needs = {.amodal = true, .uprights = true},
            .open = openKitti,
            .finish = finishKitti,
            .needsPinholes = true};
}

} // namespace rigsight
