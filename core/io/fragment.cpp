#include "core/io/fragment.h"

#include "core/base/text.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/io/model_format.h"
#include "core/text/source_set.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

bool isAmong(std::string_view tag, std::string_view tags) {
    return std::ranges::count(splitWords(tags), tag) > 0;
}

std::string homeOfTag(std::string_view tag) {
    for (const auto& [home, tags] : std::initializer_list<std::pair<const char*, const char*>>{
             {"image", "width height format anti_aliasing"},
             {"clip", "near far"},
             {"camera",
              "horizontal_fov image clip noise lens distortion box_type segmentation_type save depth_camera "
              "optical_frame_id camera_info_topic visibility_mask triggered"},
             {"sensor", "camera ray lidar imu logical_camera contact update_rate always_on visualize topic "
                        "gz_frame_id"},
             {"visual", "geometry material transparency"},
             {"link", "sensor visual collision inertial projector"},
             {"model", "link joint frame static plugin"},
             {"sdf", "world model include actor light"}})
        if (isAmong(tag, tags))
            return home;
    return "";
}

/// Returns the sensor type implied by a plugin or a child of `<sensor>`, or an empty string if there is none.
std::string sensorTypeFor(const Element& part) {
    if (isAmong(part.name, "ray lidar imu logical_camera contact"))
        return part.name;
    if (part.name == "box_type" || part.child("box_type"))
        return "boundingbox_camera";
    if (part.name == "segmentation_type" || part.child("segmentation_type"))
        return "segmentation";
    const std::string library = part.name == "plugin" ? toLower(libraryOf(part)) : "";
    for (const auto& [clue, type] : {std::pair{"thermal-sensor", "thermal"},
                                     {"multicamera", "multicamera"},
                                     {"kinect", "depth"},
                                     {"depth", "depth"},
                                     {"camera", "camera"},
                                     {"prosilica", "camera"},
                                     {"gpu_laser", "gpu_ray"},
                                     {"laser", "ray"},
                                     {"ray_sensor", "ray"},
                                     {"ros_range", "ray"},
                                     {"imu_sensor", "imu"},
                                     {"bumper", "contact"}})
        if (library.find(clue) != std::string::npos)
            return type;
    return "";
}

class Wrapper {
public:
    Wrapper(Element fragment, std::string modelName)
        : parts_(std::move(fragment.children)),
          blank_(std::move(fragment)),
          modelName_(std::move(modelName)) {
        blank_.children.clear();
        blank_.attributes.clear();
        blank_.value = {};
        blank_.implied = true;
        for (const Element& part : parts_)
            if (std::string type = sensorTypeFor(part); !type.empty())
                sensorType_ = std::move(type);
    }

    Element wrap(bool urdf) {
        urdf_ = urdf;
        root_ = implied(urdf ? "robot" : "sdf");
        // Outer elements are placed first, so that inner ones can be added to them.
        std::ranges::stable_sort(parts_, {}, [](const Element& part) { return depthOf(parentTagOf(part)); });
        for (Element& part : parts_)
            holderFor(part).add(std::move(part));
        return std::move(root_);
    }

private:
    static int depthOf(std::string tag) {
        int depth = tag.empty() ? 100 : 0;
        for (; !tag.empty(); tag = homeOfTag(tag))
            ++depth;
        return depth;
    }

    Element implied(const std::string& tag) const {
        Element element = blank_;
        element.name = tag;
        if (tag == "robot" || tag == "model")
            element.set("name", modelName_);
        else if (tag == "link" || tag == "visual")
            element.set("name", tag);
        else if (tag == "sensor")
            element.set("name", sensorType_).set("type", sensorType_);
        return element;
    }

    Element& holderFor(const Element& part) {
        std::string home = parentTagOf(part);
        if (urdf_ && !isSensor(part) && home == "link") {
            const auto link = std::ranges::find(root_.children, "link", &Element::name);
            return link == root_.children.end() ? root_.add(implied("link")) : *link;
        }
        if (urdf_ && !isSensor(part) && !pathInSensor(home))
            return isPlugin(part) ? root_.add(implied("gazebo")) : root_;
        if (home.empty())
            home = madeSensor_ ? "sensor" : "model";
        return first(home);
    }

    /// Returns the first element with this tag, and creates it if there is none.
    Element& first(const std::string& tag) {
        if (tag == "sdf")
            return root_;
        if (urdf_ && tag == "link") {
            const Element* link = root_.child("link");
            if (root_.children.empty() || !root_.children.back().findAttribute("reference"))
                root_.add(implied("gazebo").set("reference", link ? link->attribute("name") : "link"));
            return root_.children.back();
        }
        Element& holder = first(homeOfTag(tag));
        const auto found = std::ranges::find(holder.children, tag, &Element::name);
        madeSensor_ |= tag == "sensor";
        return found == holder.children.end() ? holder.add(implied(tag)) : *found;
    }

    std::vector<Element> parts_;
    Element blank_;
    std::string modelName_;
    std::string sensorType_ = "camera";
    Element root_;
    bool urdf_ = false;
    bool madeSensor_ = false;
};

} // namespace

bool isDocumentRoot(const Element& element) {
    // Up to version 1.2, SDF had <gazebo> at its root. A <gazebo> with no version, world or model is a URDF
    // extension block instead.
    if (element.name == "gazebo")
        return element.findAttribute("version") || element.child("world") || element.child("model");
    return formatOfRoot(element) != nullptr;
}

Element fragmentOf(std::vector<Element> roots) {
    const ByteRange whole{roots.front().span.range.begin, roots.back().span.range.end};
    const size_t roomAt = roots.back().isLeftOpen() ? whole.begin : whole.end;
    const FileId file = roots.front().span.file;
    return {.name = "fragment",
            .children = std::move(roots),
            .span = {file, whole},
            .content = {roomAt, roomAt},
            .implied = true};
}

std::string parentTagOf(const Element& part) {
    if (isSensor(part))
        return "link";
    if (isPlugin(part))
        return sensorTypeFor(part).empty() ? "model" : "sensor";
    return homeOfTag(part.name);
}

std::optional<std::string> pathInSensor(const std::string& tag) {
    if (tag == "sensor")
        return "";
    const auto above = tag.empty() ? std::nullopt : pathInSensor(homeOfTag(tag));
    return above ? std::optional(*above + tag + "/") : std::nullopt;
}

bool isUrdfFragment(const Element& fragment) {
    bool urdf = false;
    for (const Element& part : fragment.children) {
        urdf |= isAmong(part.name, "gazebo transmission ros2_control");
        if (isAmong(part.name, "link joint visual collision inertial geometry material"))
            forEachElement(part, [&](const Element& element) {
                urdf |= std::ranges::any_of(element.attributes,
                                            [](const Attribute& attribute) {
                                                return isAmong(attribute.name,
                                                               "xyz rpy link size radius value rgba");
                                            }) ||
                        (element.name == "mesh" && element.findAttribute("filename"));
            });
    }
    return urdf;
}

Element wrapFragment(Element fragment, const SourceSet& sources) {
    const bool urdf = isUrdfFragment(fragment);
    const auto isKnown = [](const Element& part) { return !parentTagOf(part).empty(); };
    if (!urdf && !fragment.children.empty() && std::ranges::none_of(fragment.children, isKnown))
        throw Failure(sources.locate(fragment.children.front().span), "format-unknown",
                      fmt::format("the root element is <{}>, not <sdf>, <robot> or a part of either",
                                  fragment.children.front().name));
    const std::string file = sources.file(fragment.span.file).path().filename();
    const std::string stem = file.substr(0, file.find('.'));
    return Wrapper(std::move(fragment), stem.empty() ? "fragment" : stem).wrap(urdf);
}

} // namespace rigsight
