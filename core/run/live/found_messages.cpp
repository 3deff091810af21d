#include "core/run/live/found_messages.h"

#include "core/datasets/bytes.h"
#include "core/datasets/ros/message_parts.h"
#include "core/render/scene.h"
#include "core/run/live/live_plan.h"
#include "core/sensors/false_colour.h"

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

void forEachFoundMessageOf(const LivePlan& plan, const Scene& scene, Stamp stamp, const Firing& firing,
                           const std::function<void(const RosMessage&)>& take) {
    const std::vector<Sighting> sightings = sightingsOf(scene, firing.measurement);
    const std::vector<const BoxesReading*> truths = truthsIn(firing.measurement);
    for (size_t eye = 0; eye < sightings.size(); ++eye) {
        const std::string space = spaceOfCamera(*firing.sensor, firing.shots[eye].prefix);
        const Json header = headerOf(stamp, firing.sensor->frames[eye], firing.number);
        Scorers unused;
        const Findings findings =
            plan.detectors ? plan.detectors->look(sightings[eye], &scene, unused) : Findings();
        const bool seeksMarkers =
            plan.seeksMarkers && sightings[eye].picture.meaning == ImageReading::Meaning::Light;
        if (seeksMarkers) {
            Json markers = Json::array();
            std::vector<FrameTransform> frames;
            for (const MarkerDetection& marker : findings.markers)
                if (marker.pose) {
                    markers.push_back({{"header", header},
                                       {"id", marker.id},
                                       {"pose", {{"pose", rosPoseOf(*marker.pose)}}},
                                       {"confidence", 1}});
                    // A frame has one parent, however many cameras see it.
                    frames.push_back(
                        {"world", marker.frame, firing.shots[eye].worldFromOptical * *marker.pose});
                }
            take({space + "markers", "aruco_msgs/MarkerArray", {{"header", header}, {"markers", markers}}});
            if (!frames.empty())
                take(transformsMessage("/tf", stamp, frames));
        }
        for (const auto& [detector, verdict] : findings.verdicts)
            take({space + detector + "_detections", "vision_msgs/Detection2DArray",
                  detectionsMessageOf(header, verdict.detections)});
        if (!seeksMarkers && findings.verdicts.empty() && scene.objects().empty())
            continue;
        // Where a detector is judged, its marks already show the truth.
        const SharedImage<Rgb8> picture = findings.verdicts.empty()
                                              ? share(drawBoxes(*truths.at(eye)))
                                              : falseColour(sightings[eye].picture).image;
        const Image<Rgb8> overlay = withMarks(*picture, findings.marks);
        RosMessage message{space + "overlay",
                           "sensor_msgs/Image",
                           {{"header", header},
                            {"height", overlay.height()},
                            {"width", overlay.width()},
                            {"encoding", "rgb8"},
                            {"step", 3 * overlay.width()},
                            {"data", binaryOf(bytesOf(overlay))}}};
        take(message);
        if (const auto named = firing.sensor->topics.find("overlay"); named != firing.sensor->topics.end()) {
            message.topic = named->second; // a box camera's, as Gazebo has it
            take(message);
        }
    }
}

} // namespace rigsight
