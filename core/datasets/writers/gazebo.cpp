#include "core/base/text.h"
#include "core/base/units.h"
#include "core/datasets/json.h"
#include "core/datasets/writers/writers.h"
#include "core/sensors/false_colour.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string savedBoxesOf(const Shot& shot) {
    std::string csv =
        shot.givesSolids ? "label,x,y,z,w,h,l,roll,pitch,yaw\n" : "label,x_center,y_center,width,height\n";
    for (const Annotation& object : shot.objects) {
        const Eigen::AlignedBox2d& box = object.box.pixels;
        std::vector<double> row{box.center().x(), box.center().y(), box.sizes().x(), box.sizes().y()};
        if (shot.givesSolids) { // in OpenGL's view frame, with Y up and Z backward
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

void addSavedShot(const Firing& firing, const Shot& shot, FrameFiles& files) {
    const auto numbered = [&](std::string_view start) {
        return fmt::format("{}/{}_{:07}", shot.stem, start, firing.number);
    };
    files.addPicture(numbered("images/image"), shot.picture, eightBitStyleOf(firing));
    files.add(numbered("boxes/boxes") + ".csv", savedBoxesOf(shot));
    if (shot.givesSolids) // Gazebo leaves whoever draws them to guess the lens
        files.add(numbered("camera_info/camera_info") + ".json",
                  textOf({{"width", shot.calibration.width},
                          {"height", shot.calibration.height},
                          {"K", jsonNumbers(shot.calibration.cameraMatrix())},
                          {"D", jsonNumbers(shot.calibration.distortion)},
                          {"distortion_model", shot.calibration.distortionModel}}) +
                      "\n");
    bool plain = !shot.givesBoxes;
    for (const Reading& reading : firing.measurement.readings) {
        if (const auto* map = std::get_if<ImageReading>(&reading.data);
            map && std::holds_alternative<SharedImage<LabelPixel>>(map->pixels)) {
            files.addPicture(numbered("labels_maps/labels"), *map);
            files.addPicture(numbered("colored_maps/colored"), {.pixels = falseColour(*map).image});
            plain = false;
        }
    }
    if (plain)
        files.addPicture(fmt::format("{}/{}_{}", shot.stem, UniqueFileNames().take(firing.sensor->sensor->id),
                                     firing.number),
                         shot.picture, eightBitStyleOf(firing));
}

void addGazebo(const DatasetSetup& /*setup*/, const Instant& instant, FrameFiles& files) {
    for (const Firing& firing : instant.firings)
        for (const Shot& shot : firing.shots)
            addSavedShot(firing, shot, files);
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
    return {"gazebo",
            "Gazebo's <save> layout",
            DatasetFormat::Holds::Cameras,
            {.solids = true},
            openGazebo,
            [](const DatasetFacts&, const KeptParts&, const fs::path& folder) { createFolder(folder); }};
}

} // namespace rigsight
