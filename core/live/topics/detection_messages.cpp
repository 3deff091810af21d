#include "core/live/topics/detection_messages.h"

#include "core/live/topics/live_plan.h"
#include "core/render/scene.h"
#include "core/ros/messages/message_parts.h"
#include "core/sensors/display/false_colour.h"

namespace rigsight {
namespace {

std::vector<const BoxesReading*> truthsIn(const Measurement& measurement) {
    std::vector<const BoxesReading*> truths;
    for (const Reading& reading : measurement.readings)
        if (const auto* boxes = std::get_if<BoxesReading>(&reading.data))
            truths.push_back(boxes);
    return truths;
}

Json detectionsMessageOf(const Json& header, const std::vector<Detection>& detections) {
    Json list = Json::array();
    for (const Detection& each : detections)
        list.push_back(
            {{"header", header},
             {"bbox", rosBoxOf(each.pixels)},
             {"results",
              Json::array({{{"hypothesis", {{"class_id", each.className}, {"score", each.score}}}}})}});
    return {{"header", header}, {"detections", list}};
}

} // namespace

void forEachDetectionMessage(const LivePlan& plan, const Scene& scene, Stamp stamp,
                             const SensorSample& sample, const std::function<void(const RosMessage&)>& take) {
    const std::vector<CameraObservation> observations = cameraObservationsOf(scene, sample.measurement);
    const std::vector<const BoxesReading*> truths = truthsIn(sample.measurement);
    for (size_t eye = 0; eye < observations.size(); ++eye) {
        const std::string space = cameraTopicPrefix(*sample.sensor, sample.annotatedImages[eye].prefix);
        const Json header = headerOf(stamp, sample.sensor->frames[eye], sample.number);
        Scorers unused;
        const DetectorOutput findings =
            plan.detectors ? plan.detectors->look(observations[eye], &scene, unused) : DetectorOutput();
        const bool seeksMarkers = plan.seeksMarkers && observations[eye].image.channel == &colourChannel;
        if (seeksMarkers) {
            Json markers = Json::array();
            std::vector<FrameTransform> frames;
            for (const MarkerDetection& marker : findings.markers)
                if (marker.pose) {
                    markers.push_back({{"header", header},
                                       {"id", marker.id},
                                       {"pose", {{"pose", rosPoseOf(*marker.pose)}}},
                                       {"confidence", 1}});
                    // A TF frame can have only one parent, so markers are children of `world`, whichever
                    // cameras see them.
                    frames.push_back(
                        {"world", marker.frame, sample.annotatedImages[eye].worldFromOptical * *marker.pose});
                }
            take({space + "markers", "aruco_msgs/MarkerArray", {{"header", header}, {"markers", markers}}});
            if (!frames.empty())
                take(transformsMessage("/tf", stamp, frames));
        }
        for (const auto& [detector, matchResult] : findings.matchResults)
            take({space + detector + "_detections", "vision_msgs/Detection2DArray",
                  detectionsMessageOf(header, matchResult.detections)});
        if (!seeksMarkers && findings.matchResults.empty() && scene.objects().empty())
            continue;
        // When a detector is being evaluated, its marks already include the ground truth.
        const SharedImage<Rgb8> image = findings.matchResults.empty()
                                            ? share(drawBoxes(*truths.at(eye)))
                                            : falseColour(observations[eye].image).image;
        RosMessage message{space + "overlay", "sensor_msgs/Image",
                           rosImageOf(withMarks(*image, findings.marks), "rgb8")};
        message.fields["header"] = header;
        take(message);
        if (const auto named = sample.sensor->topics.find("overlay"); named != sample.sensor->topics.end()) {
            message.topic = named->second; // a bounding box camera's topic, as Gazebo names it
            take(message);
        }
    }
}

} // namespace rigsight
