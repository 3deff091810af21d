#include "core/gazebo/legacy_sensor.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_splices.h"

#include <algorithm>
#include <array>

namespace rigsight {
namespace {

struct Renaming {
    std::string_view old;
    std::string_view modern;
    double scale = 1; ///< The modern value is the old one times this.
    int word = -1;    ///< Which word to use if the old element holds two values; otherwise -1.
};

constexpr std::array<Renaming, 16> renamings{{
    {"updateRate", "update_rate"},
    {"alwaysOn", "always_on"},
    {"displayRays", "visualize"},
    {"hfov", "camera/horizontal_fov", degree},
    {"imageSize", "camera/image/width", 1, 0},
    {"imageSize", "camera/image/height", 1, 1},
    {"imageFormat", "camera/image/format"},
    {"nearClip", "camera/clip/near"},
    {"farClip", "camera/clip/far"},
    {"rayCount", "ray/scan/horizontal/samples"},
    {"verticalRayCount", "ray/scan/vertical/samples"},
    {"minAngle", "ray/scan/horizontal/min_angle", degree},
    {"maxAngle", "ray/scan/horizontal/max_angle", degree},
    {"minRange", "ray/range/min"},
    {"maxRange", "ray/range/max"},
    {"resRange", "ray/range/resolution"},
}};

/// Text that is not numeric is returned unchanged, so that the SDF reader reports it.
std::string scaled(const std::string& text, double scale) {
    const auto numbers = parseNumbers(text);
    if (scale == 1 || !numbers)
        return text;
    std::vector<std::string> words;
    for (const double number : *numbers) {
        // Prefer six digits, so that degrees stored as eight digits of radians come back as they were typed.
        const std::string brief = formatNumber(number * scale, 6);
        words.push_back(scale > 1 && nearlyEqual(parseNumber(brief).value_or(0), number * scale)
                            ? brief
                            : formatNumber(number * scale, scale > 1 ? 10 : 15));
    }
    return join(words, " ");
}

void putFrom(const Element& source, Element& sensor, std::string_view place, std::string text) {
    const ElementPath path = pathOf(place);
    putValue(sensor, path, std::move(text));
    Element* element = &sensor;
    for (const PathStep& step : path.steps) {
        element = &*std::ranges::find(element->children, step.name, &Element::name);
        element->span = source.span;
    }
}

Element modernPlugin(const Element& controller) {
    Element plugin{.name = "plugin", .span = controller.span};
    plugin.set("name", controller.attribute("name")).set("filename", libraryOf(controller));
    for (const Element& child : controller.children) {
        if (child.name.starts_with("interface:"))
            continue;
        std::string& name = plugin.add(child).name;
        name = replaceAll(
            replaceAll(replaceAll(name, "distortion_k", "distortionK"), "distortion_t", "distortionT"),
            "focal_length", "focalLength");
    }
    return plugin;
}

std::string threeNumbersIn(const Element& legacy, std::string_view name) {
    return legacy.childText(name).empty() ? "0 0 0" : legacy.childText(name);
}

} // namespace

bool isLegacySensor(const Element& element) {
    return element.name.starts_with("sensor:");
}

bool isSensor(const Element& element) {
    return element.name == "sensor" || isLegacySensor(element);
}

bool isPlugin(const Element& element) {
    return element.name == "plugin" || element.name.starts_with("controller:");
}

const std::string& libraryOf(const Element& plugin) {
    return plugin.attribute(plugin.name == "plugin" ? "filename" : "plugin");
}

Element modernised(const Element& legacy) {
    Element sensor{
        .name = "sensor", .attributes = legacy.attributes, .span = legacy.span, .call = legacy.call};
    std::erase_if(sensor.attributes,
                  [](const Attribute& attribute) { return attribute.name.starts_with("xmlns"); });
    std::string type = legacy.name.substr(legacy.name.find(':') + 1);
    if (const Element* place = legacy.child("xyz") ? legacy.child("xyz") : legacy.child("rpy"))
        putFrom(*place, sensor, "pose",
                threeNumbersIn(legacy, "xyz") + " " + scaled(threeNumbersIn(legacy, "rpy"), degree));
    for (const auto& [old, modern, scale, word] : renamings) {
        const Element* source = legacy.child(old);
        if (!source)
            continue;
        const std::vector<std::string_view> words = splitWords(source->value.text);
        putFrom(*source, sensor, modern,
                word >= 0 && words.size() == 2 ? std::string(words[word])
                                               : scaled(source->value.text, scale));
    }
    if (const auto rays = parseNumber(legacy.childText("rayCount")),
        ranges = parseNumber(legacy.childText("rangeCount"));
        rays && ranges && *rays > 0)
        putFrom(*legacy.child("rangeCount"), sensor, "ray/scan/horizontal/resolution",
                formatNumber(*ranges / *rays));
    for (const Element& child : legacy.children) {
        if (!isPlugin(child))
            continue;
        sensor.add(child.name == "plugin" ? child : modernPlugin(child));
        if (const std::string& library = libraryOf(child);
            type == "camera" &&
            (library.find("depth") != std::string::npos || library.find("kinect") != std::string::npos))
            type = "depth";
    }
    sensor.set("type", type);
    return sensor;
}

std::vector<LegacyValue> legacyValues(const Element& legacy, const std::string& path,
                                      const std::string& text) {
    if (path == "pose") {
        std::vector<double> pose = parseNumbers(text).value_or(std::vector<double>());
        pose.resize(6);
        return {{"xyz", formatNumbers(std::span(pose).first(3))},
                {"rpy", scaled(formatNumbers(std::span(pose).last(3), 15), 1 / degree)}};
    }
    const auto* renaming = std::ranges::find(renamings, path, &Renaming::modern);
    if (renaming == renamings.end())
        return {};
    const std::string old(renaming->old);
    if (renaming->word < 0)
        return {{old, scaled(text, 1 / renaming->scale)}};
    std::vector<std::string_view> size = splitWords(legacy.childText(old));
    if (size.size() != 2)
        size = {"320", "240"};
    size[renaming->word] = text;
    return {{old, join({size.begin(), size.end()}, " ")}};
}

} // namespace rigsight
