// Rules about elements, plugin settings, XML prefixes and values that Gazebo does not recognise.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/sensors/kinds.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using enum Severity;

/// What SDF allows in the parts of a sensor that people write by hand.
const std::map<std::string, std::string_view> schema{
    {"", "always_on update_rate visualize topic enable_metrics pose plugin frame frame_id gz_frame_id "
         "ignition_frame_id air_pressure air_speed altimeter camera "
         "contact force_torque gps imu lidar logical_camera magnetometer navsat ray rfid rfidtag sonar "
         "transceiver"},
    {"camera/", "horizontal_fov image clip save depth_camera noise distortion lens visibility_mask "
                "camera_info_topic triggered trigger_topic optical_frame_id "
                "segmentation_type box_type pose frame"},
    {"camera/image/", "width height format anti_aliasing"},
    {"camera/clip/", "near far"},
    {"camera/distortion/", "k1 k2 k3 p1 p2 center"},
    {"camera/lens/",
     "type scale_to_hfov custom_function cutoff_angle env_texture_size intrinsics projection"},
    {"camera/lens/intrinsics/", "fx fy cx cy s"},
    {"lidar/", "scan range noise visibility_mask"},
    {"lidar/scan/", "horizontal vertical"},
    {"lidar/scan/horizontal/", "samples resolution min_angle max_angle"},
    {"lidar/scan/vertical/", "samples resolution min_angle max_angle"},
    {"lidar/range/", "min max resolution"},
};

std::string inSnakeCase(const std::string& name) {
    std::string snake;
    for (const char c : name)
        snake.append(c >= 'A' && c <= 'Z' && !snake.empty() ? "_" : "") += c;
    return toLower(snake);
}

/// Returns the path at which an unknown element was probably meant to be, or an empty string if that is
/// unclear.
std::string meantPathOf(const Sensor& sensor, const std::string& holder, const std::string& name) {
    const std::vector<std::string_view> words = splitWords(schema.at(holder));
    const std::vector<std::string> siblings(words.begin(), words.end());
    if (const std::string snake = inSnakeCase(name); std::ranges::count(siblings, snake) > 0)
        return holder + snake;
    std::vector<std::string> homes;
    for (const auto& [place, names] : schema)
        if (isAnyOf(name, names) &&
            (place.empty() || sensor.element->child(place.substr(0, place.find('/')))))
            homes.push_back(place + name);
    if (homes.size() == 1)
        return homes.front();
    const std::string near = nearestWord(name, siblings);
    return near.empty() ? "" : holder + near;
}

Fix intrinsicsFor(const Sensor& sensor, const Element& verticalFov) {
    const Config config(kindOf(sensor), sensor.settings);
    const double angle = parseNumber(verticalFov.value.text).value_or(0);
    if (angle <= 0 || angle >= pi || sensor.repeats > 1 || !config.has("camera/image/height") ||
        config.stated("camera/lens/intrinsics/fy"))
        return {};
    Fix fix{"Turn it into fy"};
    for (const std::string name : {"fx", "fy", "cx", "cy"}) {
        const std::string key = "camera/lens/intrinsics/" + name;
        fix.changes.push_back(setValue(
            sensor, key,
            formatNumber(name == "fy" ? config.number("camera/image/height") / 2 / std::tan(angle / 2)
                                      : config.number(key),
                         8)));
    }
    fix.changes.push_back(removeFromSensor(sensor, verticalFov));
    return fix;
}

void checkChildren(Checker& checker, const Sensor& sensor, const Element& element,
                   const std::string& holder) {
    for (const Element& child : element.children) {
        if (child.name.find(':') != std::string::npos)
            continue;
        if (const std::string below = holder + (child.name == "ray" ? "lidar" : child.name) + "/";
            isAnyOf(child.name, schema.at(holder))) {
            if (schema.contains(below))
                checkChildren(checker, sensor, child, below);
            continue;
        }
        std::string meant = child.name == "vertical_fov" ? "" : meantPathOf(sensor, holder, child.name);
        if (meant.starts_with("lidar/") && sensor.element->child("ray"))
            meant.replace(0, 5, "ray");
        Fix fix;
        if (!meant.empty() && child.children.empty() && !findElement(*sensor.element, meant) &&
            sensor.repeats == 1)
            fix = {"Make it " + meant,
                   {setValue(sensor, meant, child.value.text), removeFromSensor(sensor, child)}};
        std::string advice = meant.empty() ? "" : "; it belongs at " + meant;
        if (child.name == "vertical_fov") {
            advice = "; the vertical angle follows from the image's size, or from fy in the intrinsics";
            fix = intrinsicsFor(sensor, child);
        }
        const std::string message =
            fmt::format("{}: SDF has no <{}> in <{}>, so it has no effect{}", checker.world.shortName(sensor),
                        child.name, element.name, advice);
        checker.report(Warning, child, message, fix).subject = {Entity::Kind::Sensor, sensor.id};
    }
}

void checkElements(Checker& checker, const Sensor& sensor) {
    if (!isLegacySensor(*sensor.written))
        checkChildren(checker, sensor, *sensor.element, "");
}

void checkPluginSettings(Checker& checker) {
    for (const PluginSite& site : checker.plugins) {
        if (!site.type || site.type->generation != checker.target.generation)
            continue;
        const Element& plugin = *site.element;
        std::vector<std::string> idle;
        for (const Element& child : plugin.children)
            if (const PluginParam* row = site.type->withKey(child.name);
                row ? row->effect == PluginParam::Effect::Ignored : child.name != "ros" && !checker.isSim())
                idle.push_back(child.name);
        if (!idle.empty())
            checker.report(Note, site,
                           fmt::format("{} does not read {}", inQuotes(libraryOf(plugin)), listed(idle)));
    }
}

void checkRequired(Checker& checker) {
    for (const PluginSite& site : checker.plugins)
        if (site.type && site.type->generation == checker.target.generation && !checker.isSim())
            for (const PluginParam& row : site.type->params)
                if (row.required && !site.element->child(row.param.key) && site.type->family != "projector")
                    checker.report(Error, site,
                                   fmt::format("{} will not start without <{}>",
                                               inQuotes(libraryOf(*site.element)), row.param.key));
}

void findUndeclared(const Element& element, std::set<std::string> declared,
                    std::map<std::string, const Element*>& found) {
    std::vector<std::string> names{element.name};
    for (const Attribute& attribute : element.attributes)
        if (attribute.name.starts_with("xmlns:"))
            declared.insert(attribute.name.substr(6));
        else
            names.push_back(attribute.name);
    for (const std::string& name : names)
        if (const std::string prefix = name.substr(0, name.find(':'));
            prefix != name && isAnyOf(prefix, "gz ignition") && !declared.contains(prefix))
            found.emplace(prefix, &element);
    for (const Element& child : element.children)
        findUndeclared(child, declared, found);
}

void checkPrefixes(Checker& checker) {
    const SourceSet& sources = checker.input.sources;
    for (FileId id = 0; id < sources.size(); ++id) {
        const std::string& text = sources.file(id).text();
        if (!trim(text).starts_with('<') ||
            (text.find("gz:") == std::string::npos && text.find("ignition:") == std::string::npos))
            continue;
        std::vector<Element> roots;
        try {
            roots = parseXml(sources, id);
        } catch (const Failure&) {
            continue; // a fragment, or what the reader has reported
        }
        std::map<std::string, const Element*> found;
        findUndeclared(roots.front(), {}, found);
        const bool xacro =
            roots.front().findAttribute("xmlns:xacro") || sources.file(id).path().extension() == ".xacro";
        for (const auto& [prefix, user] : found)
            checker.report(
                xacro ? Error : Note, *user,
                fmt::format("the prefix {} is not declared, so xacro {} stop with 'unbound prefix'",
                            inQuotes(prefix), xacro ? "will" : "and other strict parsers would"),
                {.title = "Declare it on the root element",
                 .splices = {addAttribute(sources, roots.front(), "xmlns:" + prefix,
                                          "http://gazebosim.org/schema")}});
    }
}

void checkFormat(Checker& checker, const Sensor& sensor, const Config& config, const std::string& camera) {
    const std::string path = camera + "image/format";
    const std::string& format = textAt(*sensor.element, path);
    constexpr std::string_view inSim = "R8G8B8 RGB_INT8 L8 L_INT8 L16 L_INT16";
    constexpr std::string_view elsewhere =
        "B8G8R8 BGR_INT8 RGBA_INT8 BGRA_INT8 R16G16B16 RGB_INT16 RGB_INT32 BGR_INT16 BGR_INT32 R_FLOAT16 "
        "RGB_FLOAT16 R_FLOAT32 RGB_FLOAT32";
    const bool bayer = isAnyOf(format, "BAYER_RGGB8 BAYER_BGGR8 BAYER_GBRG8 BAYER_GRBG8");
    if (format.empty() || isAnyOf(format, inSim))
        return;
    std::string nearest = config.has("thermal/resolution") ? "L16" : "R8G8B8";
    if (const std::string lower = toLower(format);
        lower.starts_with("mono") || lower.starts_with("gr") || lower.starts_with('l'))
        nearest = lower.ends_with("16") ? "L16" : "L8";
    const Fix fix = setting(sensor, path, nearest);
    const bool known = bayer || (isAnyOf(format, elsewhere) && format != "R16G16B16");
    if (!known && checker.isSim())
        checker
            .report(Error, sensor, path,
                    fmt::format("{} is no pixel format, so {} will not load the file", inQuotes(format),
                                checker.target.name),
                    fix)
            .stopsLoading = true;
    else if (!bayer && !isAnyOf(format, elsewhere))
        checker.report(Warning, sensor, path,
                       fmt::format("{} is no pixel format, so Gazebo will log an error and use R8G8B8",
                                   inQuotes(format)),
                       fix);
    else if (checker.isSim() && isAnyOf(sensor.kind, "camera wideanglecamera") &&
             (!bayer || checker.target.release == Release::Fortress))
        checker.report(Warning, sensor, path,
                       fmt::format("{} has no {} camera, so it will log an error and use another encoding",
                                   checker.target.name, format),
                       fix);
}

void checkAnnotationType(Checker& checker, const Sensor& sensor, const Config& config, const std::string&) {
    for (const std::string key : {"camera/box_type", "camera/segmentation_type"}) {
        const std::string& word = textAt(*sensor.element, key);
        if (!config.has(key) || word.empty())
            continue;
        std::vector<std::string> words;
        for (const Choice& choice : config.kind().findParam(key)->choices) {
            words.push_back(choice.value);
            words.insert(words.end(), choice.aliases.begin(), choice.aliases.end());
        }
        if (std::ranges::count(words, word) > 0)
            continue;
        const std::string meant =
            std::ranges::count(words, toLower(word)) > 0 ? toLower(word) : nearestWord(word, words);
        checker.report(
            Error, sensor, key,
            fmt::format("{} is none of {}, so the sensor will not load", inQuotes(word), join(words, ", ")),
            meant.empty() ? Fix() : setting(sensor, key, meant));
    }
}

} // namespace

std::vector<CheckRule> spellingRules() {
    return {{"element-ignored", "Element has no effect", {checkElements}},
            {"plugin-setting-ignored", "Plugin ignores a parameter", {checkPluginSettings}},
            {"plugin-setting-missing", "Plugin lacks a parameter", {checkRequired}},
            {"xml-prefix-undeclared", "XML prefix is not declared", {checkPrefixes}},
            {"pixel-format-unsupported", "Unsupported pixel format", {checkFormat}},
            {"annotation-type-invalid", "Unknown annotation type", {checkAnnotationType}}};
}

} // namespace rigsight
