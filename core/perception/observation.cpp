#include "core/perception/observation.h"

#include "core/base/units.h"
#include "core/render/matrices.h"
#include "core/render/scene.h"
#include "core/sensors/display/false_colour.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {

namespace {

CameraObservation cameraObservationOf(const Scene& scene, std::string sensor, const BoxesReading& boxes,
                                      bool seesRed) {
    CameraObservation cameraObservation{std::move(sensor), boxes.image, boxes.lens, boxes.worldFromOptical};
    if (scene.objects().empty())
        return cameraObservation;
    std::vector<GroundTruthBox>& all = cameraObservation.truth.emplace();
    for (const Box& box : boxes.boxes) {
        GroundTruthBox& truth =
            all.emplace_back(GroundTruthBox{.className = box.className,
                                            .pixels = box.pixels,
                                            .ambient = scene.world().environment.temperature});
        if (box.object >= scene.objects().size()) // an image held from another instant
            continue;
        Bounds bounds;
        truth.isHeated = false;
        for (const uint32_t index : scene.objects()[box.object].instances) {
            const Instance& instance = scene.instances()[index];
            bounds.extend(transformed(instance.worldFromShape, instance.bounds()));
            truth.isHeated |=
                instance.signature || (seesRed && instance.material.emissive.isApprox(Colour(1, 0, 0))) ||
                instance.temperature != static_cast<float>(scene.world().environment.temperature);
        }
        truth.range = (bounds.center() - boxes.worldFromOptical.translation()).norm();
        if (box.amodal)
            truth.visibleShare = static_cast<double>(box.visiblePixels) /
                                 static_cast<double>(std::max(box.amodal->pixels, box.visiblePixels));
    }
    return cameraObservation;
}

} // namespace

std::vector<CameraObservation> cameraObservationsOf(const Scene& scene, const Measurement& measurement) {
    std::vector<CameraObservation> cameraObservations;
    std::optional<ImageReading> whiteIsHot;
    for (const Reading& reading : measurement.readings)
        if (const auto* image = std::get_if<ImageReading>(&reading.data); image && reading.name == "thermal")
            whiteIsHot = temperatureOfWhite(*image);
    for (const Reading& reading : measurement.readings)
        if (const auto* boxes = std::get_if<BoxesReading>(&reading.data)) {
            const std::string eye = reading.name.substr(0, reading.name.rfind("boxes")); // as in `left_`
            cameraObservations.push_back(cameraObservationOf(
                scene, measurement.sensorName + (eye.empty() ? "" : "_" + eye.substr(0, eye.size() - 1)),
                *boxes, whiteIsHot.has_value()));
            cameraObservations.back().whiteIsHot = whiteIsHot;
        }
    return cameraObservations;
}

std::optional<ImageReading> temperatureOfWhite(const ImageReading& image) {
    if (image.channel != &colourChannel || !std::holds_alternative<SharedImage<uint8_t>>(image.pixels))
        return std::nullopt;
    return ImageReading{&temperatureChannel, image.pixels, bodyTemperature / 255};
}

std::optional<Image<uint8_t>> greyOf(const ImageReading& image) {
    if (image.channel != &colourChannel)
        return std::nullopt;
    Image<uint8_t> grey(image.width(), image.height());
    cv::Mat target = matrixOf(grey, CV_8UC1);
    cv::cvtColor(matrixOf(*falseColour(image).image, CV_8UC3), target, cv::COLOR_RGB2GRAY);
    return grey;
}

} // namespace rigsight
