#include "core/io/uwsim/uwsim_forms.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

std::vector<std::string> tagsIn(std::string_view words) {
    const std::vector<std::string_view> tags = splitWords(words);
    return {tags.begin(), tags.end()};
}

Pose withAxes(const Vec3& x, const Vec3& y) {
    Pose pose = Pose::Identity();
    pose.linear() << x, y, x.cross(y);
    return pose;
}

std::vector<UwsimDeviceSchema> ownDeviceForms() {
    using Pairs = std::vector<std::pair<std::string, std::string>>;
    // An OpenGL camera looks along -Z, with +Y up.
    const Pose openGl = withAxes(-Vec3::UnitZ(), -Vec3::UnitX());
    const Pairs lens{{"pose", "position"},
                     {"camera/image/width", "resw"},
                     {"camera/image/height", "resh"},
                     {"camera/horizontal_fov", "fovy"},
                     {"camera/vertical_fov", "fovy"},
                     {"camera/diagonal_fov", "fovy"},
                     {"camera/focal_length", "fovy"},
                     {"camera/lens/intrinsics/", "parameters"},
                     {"camera/clip/", "parameters"}};
    Pairs colour = lens;
    colour.insert(colour.end(), {{"camera/image/format", "grayscale"},
                                 {"camera/noise/stddev", "std"},
                                 {"camera/projection", "baseline"}});
    const Pose same = Pose::Identity();
    const Pairs beam{{"pose", "position"}, {"lidar/range/max", "range"}, {"visualize", "visible"}};
    Pairs fan = beam;
    fan.insert(fan.end(), {{"lidar/scan/horizontal/min_angle", "initAngle"},
                           {"lidar/scan/horizontal/max_angle", "finalAngle"},
                           {"lidar/scan/horizontal/samples", "angleIncr"}});

    std::vector<UwsimDeviceSchema> forms;
    // Every device starts with its name and its link. Only cameras have a second topic, the camera info.
    const auto add = [&](const char* tag, const char* kind, const std::string& children,
                         const Pose& deviceFromSensor, const Pairs& places, const char* interface = "",
                         const Pairs& topics = {}) {
        forms.push_back({tag, kind, tagsIn("name relativeTo " + children), deviceFromSensor, places,
                         interface, topics.size() > 1 ? "cameraName" : "name", topics});
    };
    const auto addNoisy = [&](const char* tag, const char* kind, const char* noise, const char* interface,
                              const char* role) {
        add(tag, kind, "position orientation std", same, {{"pose", "position"}, {noise, "std"}}, interface,
            {{role, "topic"}});
    };
    add("virtualCamera", "camera",
        "resw resh position orientation baseline frameId fovy parameters showpath grayscale std", openGl,
        colour, "VirtualCameraToROSImage", {{"image", "imageTopic"}, {"info", "infoTopic"}});
    add("virtualRangeImage", "depth_camera", "resw resh position orientation frameId fovy parameters", openGl,
        lens, "RangeImageSensorToROSImage", {{"depth", "imageTopic"}, {"info", "infoTopic"}});
    add("structuredLightProjector", "", "fov image_name laser position orientation", openGl,
        {{"pose", "position"}});
    add("objectPicker", "", "range position orientation", same, {{"pose", "position"}});
    add("rangeSensor", "gpu_lidar", "range visible position orientation", same, beam, "RangeSensorToROSRange",
        {{"range", "topic"}});
    add("multibeamSensor", "gpu_lidar", "visible position orientation initAngle finalAngle angleIncr range",
        withAxes(-Vec3::UnitZ(), Vec3::UnitY()), fan, "multibeamSensorToLaserScan", {{"scan", "topic"}});
    addNoisy("imu", "imu", "imu/orientation_noise", "ImuToROSImu", "imu");
    addNoisy("pressureSensor", "air_pressure", "air_pressure/pressure/noise/stddev", "PressureSensorToROS",
             "air_pressure");
    addNoisy("gpsSensor", "navsat", "navsat/position_sensing/horizontal/noise/stddev", "GPSSensorToROS",
             "navsat");
    addNoisy("dvlSensor", "dvl", "gz:dvl/tracking/bottom_mode/noise/stddev", "DVLSensorToROS", "own");
    return forms;
}

} // namespace

std::optional<std::string> UwsimDeviceSchema::placeOf(std::string_view key) const {
    const auto found =
        std::ranges::find_if(places, [&](const auto& place) { return key.starts_with(place.first); });
    return found == places.end() ? std::nullopt : std::optional(found->second);
}

UwsimDeviceSchema deviceFormOf(const std::string& tag) {
    static const std::vector<UwsimDeviceSchema> own = ownDeviceForms();
    if (const auto found = std::ranges::find(own, tag, &UwsimDeviceSchema::tag); found != own.end())
        return *found;
    UwsimDeviceSchema form{.tag = tag, .interface = tag + "ROS", .topics = {{"own", "topic"}}};
    if (libraryOfKind(tag).empty())
        return form;
    form.kind = tag;
    form.children = tagsIn("name relativeTo position orientation");
    form.places = {{"pose", "position"}};
    for (const Param& param : kindForType(tag, false)->params)
        if (param.key.starts_with(tag + "/"))
            form.places.emplace_back(param.key, form.children.emplace_back(param.key.substr(tag.size() + 1)));
    // Sort in descending order, so that no key hides a longer key that it is a prefix of.
    std::ranges::sort(form.places, std::greater());
    return form;
}

const std::vector<std::string>& orderWithin(const std::string& tag) {
    static const std::map<std::string, std::vector<std::string>> orders{
        {"UWSimScene", tagsIn("oceanState simParams camera nedOrigin netTracingScript CustomCommsChannel "
                              "AcousticCommsChannel vehicle object rosInterfaces")},
        {"vehicle", tagsIn("name file fdm tf vr jointValues position orientation scaleFactor virtualCamera "
                           "structuredLightProjector rangeSensor objectPicker imu pressureSensor gpsSensor "
                           "dvlSensor virtualRangeImage multibeamSensor simulatedDevices echo ForceSensor "
                           "DredgeTool CustomCommsDevice AcousticCommsDevice LedArray")},
        {"object", tagsIn("name file position orientation scaleFactor offsetp offsetr physics")},
        {"rosInterfaces",
         tagsIn("ROSOdomToPAT PATToROSOdom WorldToROSTF ArmToROSJointState ROSJointStateToArm "
                "VirtualCameraToROSImage ROSImageToHUD ROSTwistToPAT RangeSensorToROSRange ROSPoseToPAT "
                "ImuToROSImu PressureSensorToROS GPSSensorToROS DVLSensorToROS RangeImageSensorToROSImage "
                "multibeamSensorToLaserScan SimulatedDeviceROS contactSensorToROS echoROS ForceSensorROS "
                "ROSPointCloudLoader RangeCameraToPCL CustomCommsDeviceROS AcousticCommsDeviceROS")},
        {"position", tagsIn("x y z")},
        {"orientation", tagsIn("r p y")},
        {"parameters", tagsIn("fx fy x0 y0 f n k")},
        {"", tagsIn("name cameraName topic imageTopic infoTopic vehicleName rate depth")}}; // any interface
    return orders.at(orders.contains(tag) ? tag : "");
}

std::vector<const Element*> uwsimEntriesOf(const Element& holder) {
    const std::vector<std::string>& order = orderWithin("vehicle");
    const auto firstDevice = std::ranges::find(order, "virtualCamera");
    std::vector<const Element*> entries;
    for (const Element& child : holder.children)
        if (child.name == "simulatedDevices" || child.name == "SimulatedDeviceROS")
            std::ranges::copy(uwsimEntriesOf(child), std::back_inserter(entries));
        else if (std::find(order.begin(), firstDevice, child.name) == firstDevice)
            entries.push_back(&child);
    return entries;
}

const std::string& uwsimNameOf(const Element& element) {
    return element.childText(element.child("dccommsId") ? "dccommsId" : "name");
}

std::optional<double> parseUwsimNumber(std::string_view text) {
    const bool negative = text.starts_with('-');
    for (const auto& [word, value] : {std::pair{"M_PI", pi}, {"M_PI_2", pi / 2}, {"M_PI_4", pi / 4}})
        if (text.substr(negative ? 1 : 0) == word)
            return negative ? -value : value;
    return parseNumber(text);
}

} // namespace rigsight
