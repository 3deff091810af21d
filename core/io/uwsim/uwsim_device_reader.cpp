#include "core/io/uwsim/uwsim_device_reader.h"

#include "core/base/numbers.h"
#include "core/io/new_sensor.h"
#include "core/io/uwsim/uwsim_forms.h"
#include "core/io/uwsim/uwsim_interfaces.h"
#include "core/io/uwsim/uwsim_values.h"
#include "core/render/assets/image_decoding.h"
#include "core/sensors/kinds.h"
#include "core/sensors/params/param_groups.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class DeviceReader {
public:
    DeviceReader(Reader& reader, const Element& scene, const Element& device)
        : reader_(reader),
          scene_(scene),
          device_(device),
          values_(reader, &device),
          form_(deviceFormOf(device.name)),
          kind_(form_.kind.empty() ? nullptr : kindForType(form_.kind, false)),
          sensor_(named("sensor", uwsimNameOf(device))) {}

    std::vector<Element> read() {
        sensor_.set("type", kind_ ? kind_->name : std::string(keptDevicePrefix) + device_.name);
        if (kind_ && kind_->isCustom())
            markAsCustom(sensor_, *kind_);
        sensor_.add("pose", formatNumbers(xyzRpyOf(values_.pose() * form_.deviceFromSensor), 15));
        readInterface();
        if (form_.nameTag == "cameraName")
            readCamera();
        else if (form_.kind == "gpu_lidar")
            readBeams();
        else if (kind_ && !libraryOfKind(kind_->name).empty())
            readPluginSettings();
        else if (kind_)
            readNoise();
        if (device_.name == "structuredLightProjector")
            return {sensor_, projector()};
        return {sensor_};
    }

private:
    void put(const std::string& key, const std::string& text) {
        const Param& param = *kind_->findParam(key);
        putValue(sensor_, pathOf(param.usualPath()), text);
        if (!param.needs.first.empty())
            put(param.needs.first, param.needs.second);
    }
    void put(const std::string& key, double value) { put(key, formatNumber(value, 15)); }

    void readInterface() {
        const std::vector<const Element*> interfaces = interfacesOf(scene_, device_);
        const Element* first = interfaces.empty() ? nullptr : interfaces.front();
        sensor_.add("always_on", "true");
        sensor_.add("update_rate",
                    formatNumber(UwsimValues(reader_, first).number("rate", 10, Reader::notNegative)));
        if (!first || first->name != form_.interface)
            return;
        sensor_.add("topic", first->childText(form_.topics.front().second));
        if (form_.kind == "camera" && !first->childText("infoTopic").empty())
            putValue(sensor_, pathOf("camera/camera_info_topic"), first->childText("infoTopic"));
        for (const Element* entry : interfaces)
            if (entry->childText("depth") == "1")
                reader_.warning(*entry, "setting-unapplied",
                                "a virtualCamera gives no depth here; a virtualRangeImage does");
    }

    void readCamera() {
        const double width = values_.number("resw", 160, {1, maxImageSide});
        const double height = values_.number("resh", 120, {1, maxImageSide});
        const UwsimValues stated = values_.in("parameters");
        const double focal = height / 2 / std::tan(values_.number("fovy", 50, {0.1, 179}) * degree / 2);
        const double fx = stated.required("fx", focal, {0.01, 1e7});
        const double fy = stated.required("fy", focal, {0.01, 1e7});
        const double cx = stated.required("x0", width / 2);
        const double cy = stated.required("y0", height / 2);
        put("camera/horizontal_fov", 2 * std::atan(width / 2 / fx));
        put("camera/image/width", width);
        put("camera/image/height", height);
        put("camera/clip/near", stated.number("n", usualUwsimClip.first, Reader::notNegative));
        put("camera/clip/far", stated.number("f", usualUwsimClip.second, Reader::notNegative));
        if (values_.has("parameters"))
            for (const auto& [name, value] :
                 {std::pair{"fx", fx}, {"fy", fy}, {"cx", cx}, {"cy", cy}, {"s", stated.number("k", 0)}})
                put(std::string("camera/lens/intrinsics/") + name, value);
        if (!device_.childText("frameId").empty())
            sensor_.add("gz_frame_id", device_.childText("frameId"));
        if (form_.kind != "camera")
            return;
        put("camera/image/format", values_.number("grayscale", 0, {0, 1}) > 0 ? "L8" : "R8G8B8");
        put("camera/noise/stddev", values_.number("std", 0.005, Reader::notNegative));
        if (const double baseline = values_.number("baseline", 0); baseline != 0)
            put("camera/projection", formatNumbers(std::array<double, 12>{fx, 0, cx - 0.5, -fx * baseline, 0,
                                                                          fy, cy - 0.5, 0, 0, 0, 1, 0}));
    }

    void readBeams() {
        const bool fans = device_.name == "multibeamSensor";
        const double first = fans ? values_.required("initAngle", 0, {-360, 360}) : 0;
        const double last = fans ? values_.required("finalAngle", first, {first, 360}) : 0;
        const double step = fans ? values_.required("angleIncr", 1, {1e-3, 720}) : 1;
        const double steps = std::floor((last - first) / step + 1e-4);
        put("lidar/scan/horizontal/samples", steps + 1);
        put("lidar/scan/horizontal/min_angle", first * degree);
        put("lidar/scan/horizontal/max_angle", (first + steps * step) * degree);
        put("lidar/range/min", 0.01); // Gazebo's lidar needs a minimum range above 0
        put("lidar/range/max", values_.required("range", 10, {0.02, 1e7}));
        put("visualize", values_.number("visible", 0, {0, 1}) > 0 ? "true" : "false");
    }

    void readNoise() {
        if (form_.kind == "dvl")
            addDvlBeams(sensor_, 30);
        if (const double deviation = values_.number("std", 0, Reader::notNegative); deviation > 0)
            put(form_.places.back().first, deviation * (form_.kind == "air_pressure" ? pascalsPerMetre : 1));
    }

    void readPluginSettings() {
        for (const auto& [key, tag] : form_.places)
            if (key != "pose" && device_.child(tag))
                put(key, device_.childText(tag));
    }

    /// Returns the `<projector>`. UWSim's field of view is vertical, and SDF's is horizontal.
    Element projector() const {
        const std::string image = findUwsimData(reader_.at(scene_).file, device_.childText("image_name"));
        const auto size = isFile(image) ? statedSizeOf(readFile(image)) : std::nullopt;
        const double aspect = size && size->second > 0
                                  ? static_cast<double>(size->first) / static_cast<double>(size->second)
                                  : 1;
        Element made = named("projector", uwsimNameOf(device_));
        made.add(*sensor_.child("pose"));
        made.add("texture", image);
        made.add("fov", formatNumber(2 * std::atan(aspect * std::tan(values_.required("fov", 30, {0.1, 170}) *
                                                                     degree / 2))));
        made.add("near_clip", formatNumber(usualUwsimClip.first));
        made.add("far_clip", formatNumber(usualUwsimClip.second));
        return made;
    }

    Reader& reader_;
    const Element& scene_;
    const Element& device_;
    UwsimValues values_;
    UwsimDeviceSchema form_;
    const SensorKind* kind_;
    Element sensor_;
};

} // namespace

std::vector<Element> partsOfDevice(Reader& reader, const Element& scene, const Element& device) {
    return DeviceReader(reader, scene, device).read();
}

} // namespace rigsight
