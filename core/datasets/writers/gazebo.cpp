// The dataset format that imitates the folders written by Gazebo's `<save>`.

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/datasets/writers/writers.h"
#include "core/sensors/display/false_colour.h"
#include "core/text/json.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string savedBoxesOf(const AnnotatedImage& annotated) {
    std::string csv = annotated.givesSolids ? "label,x,y,z,w,h,l,roll,pitch,yaw\n"
                                            : "label,x_center,y_center,width,height\n";
    for (const Annotation& object : annotated.objects) {
        const Eigen::AlignedBox2d& box = object.box.pixels;
        std::vector<double> row{box.center().x(), box.center().y(), box.sizes().x(), box.sizes().y()};
        if (annotated.givesSolids) { // in OpenGL's view frame, with Y up and Z backward
            const auto pose = xyzRpyOf(poseAt(Vec3::Zero(), {pi, 0, 0}) * object.solid.opticalFromBox);
            row.assign(pose.begin(), pose.end());
            row.insert(row.begin() + 3, object.solid.size.begin(), object.solid.size.end());
        }
        csv += std::to_string(object.box.id.label);
        for (const double value : row)
            csv += fmt::format(",{:.6f}", value);
        csv += "\n";
    }
    return csv;
}

void addSavedImage(const SensorSample& sample, const AnnotatedImage& annotated, FrameFiles& files) {
    const auto numbered = [&](std::string_view start) {
        return fmt::format("{}/{}_{:07}", annotated.stem, start, sample.number);
    };
    files.addImage(numbered("images/image"), annotated.image, eightBitStyleOf(sample));
    files.add(numbered("boxes/boxes") + ".csv", savedBoxesOf(annotated));
    // an addition: Gazebo saves no intrinsics with which to project 3D boxes
    if (annotated.givesSolids)
        files.add(numbered("camera_info/camera_info") + ".json",
                  textOf({{"width", annotated.calibration.width},
                          {"height", annotated.calibration.height},
                          {"K", jsonNumbers(annotated.calibration.cameraMatrix())},
                          {"D", jsonNumbers(annotated.calibration.distortion)},
                          {"distortion_model", annotated.calibration.distortionModel}}) +
                      "\n");
    bool plain = !annotated.givesBoxes;
    for (const Reading& reading : sample.measurement.readings) {
        if (const auto* map = std::get_if<ImageReading>(&reading.data);
            map && std::holds_alternative<SharedImage<LabelPixel>>(map->pixels)) {
            files.addImage(numbered("labels_maps/labels"), *map);
            files.addImage(numbered("colored_maps/colored"), {.pixels = falseColour(*map).image});
            plain = false;
        }
    }
    if (plain)
        files.addImage(fmt::format("{}/{}_{}", annotated.stem,
                                   UniqueFileNames().take(sample.sensor->sensor->id), sample.number),
                       annotated.image, eightBitStyleOf(sample));
}

void addGazebo(const DatasetSetup& /*setup*/, const Instant& instant, FrameFiles& files) {
    for (const SensorSample& sample : instant.sensorSamples)
        for (const AnnotatedImage& annotated : sample.annotatedImages)
            addSavedImage(sample, annotated, files);
}

std::unique_ptr<DatasetWriter> openGazebo(const DatasetSetup& setup, Diagnostics& problems) {
    if (const ClassNames& classes = setup.facts.classes; !classes.empty() && classes.rbegin()->first > 255)
        throw Failure({}, "limit-exceeded",
                      fmt::format("the class {} has the label {}, and Gazebo's formats stop at 255; use "
                                  "another format, or lower labels",
                                  inQuotes(classes.rbegin()->second), classes.rbegin()->first));
    return openPlain<addGazebo>(setup, problems);
}

} // namespace

DatasetFormat gazeboFormat() {
    return {
        "gazebo",
        "Gazebo's <save> layout",
        DatasetFormat::Holds::Cameras,
        {.solids = true},
        openGazebo,
        [](const DatasetMetadata&, const SpooledParts&, const fs::path& folder) { createFolder(folder); }};
}

} // namespace rigsight
