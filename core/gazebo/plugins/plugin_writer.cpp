#include "core/gazebo/plugins/plugin_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/control_plugins.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/model/world.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

bool meansTheSame(const std::string& a, const std::string& b) {
    return a == b || (parseNumbers(a) && parseNumbers(a) == parseNumbers(b) && !a.empty()) ||
           (parseBool(a) && parseBool(a) == parseBool(b));
}

std::string scaledBy(const std::string& text, double factor) {
    const auto number = parseNumber(text);
    return number && factor != 1 ? formatNumber(*number * factor) : text;
}

/// Values that users often change are written even when they equal the default.
bool isWorthStating(const PluginParam& row, const std::string& text) {
    static const std::set<std::string> main{"frame",      "body",     "odom_frame", "left", "right",
                                            "separation", "diameter", "near",       "far"};
    return row.required || main.contains(row.role) || !meansTheSame(text, row.initial);
}

/// Whether dropping the setting could matter. An offset, drift or distortion near zero has no effect, and
/// neither has `always_on`.
bool mayMatter(const Element& setting) {
    const auto numbers = parseNumbers(setting.value.text);
    const bool isZero = numbers && !numbers->empty() &&
                        std::ranges::all_of(*numbers, [](double value) { return std::abs(value) < 1e-7; });
    return !isZero && setting.name != "always_on" && setting.name != "alwaysOn";
}

void writeValues(Element& plugin, const PluginType& type, const PluginDraft& draft) {
    std::map<std::string, size_t> used;
    for (const PluginParam& row : type.params) {
        if (row.param.key.empty() || row.effect == PluginParam::Effect::Ignored)
            continue;
        if (row.isTopic()) {
            if (!row.initial.empty() && type.generation == Generation::Ros1)
                plugin.add(row.param.key, row.initial);
            continue;
        }
        auto [value, end] = draft.values.equal_range(row.role);
        for (size_t skip = used[row.role]++; skip > 0 && value != end; --skip)
            ++value;
        for (; value != end; value = row.repeats ? std::next(value) : end) {
            const std::string text = scaledBy(value->second, 1 / row.scale);
            if (row.repeats)
                plugin.add(row.param.key, text);
            else if (!text.empty() && (isWorthStating(row, text) ||
                                       (row.role == "rate" && type.generation == Generation::Sim)))
                putValue(plugin, pathOf(row.param.key), text);
        }
    }
}

/// Returns `name` relative to the namespace `space` if it is inside it, and otherwise unchanged.
std::string seenFrom(const std::string& space, const std::string& name) {
    return name.starts_with(space + "/") ? name.substr(space.size() + 1) : name;
}

void writeTopics(Element& plugin, const PluginType& type, const PluginDraft& draft) {
    const std::string space = absoluteTopic(type.valueIn(plugin, "namespace"));
    if (type.generation != Generation::Ros2) {
        const std::string prefix = absoluteTopic(space + "/" + type.valueIn(plugin, "camera"));
        for (const auto& [role, name] : draft.topics) {
            const size_t leaf = role.rfind('/') + 1;
            const std::string text = seenFrom(absoluteTopic(prefix + "/" + role.substr(0, leaf)), name);
            if (const PluginParam* row = type.withRole("@" + role.substr(leaf));
                row && !row->param.key.empty() && (leaf == 0 || text != name))
                putValue(plugin, pathOf(row->param.key), text);
        }
        return;
    }
    for (const Topic& topic : topicsOfPlugin(plugin, type, draft.model, draft.sensor)) {
        const auto wanted = draft.topics.find(topic.role);
        if (wanted == draft.topics.end() || wanted->second == topic.name)
            continue;
        const std::string rule =
            unmappedTopicOf(plugin, type, topic.role, draft.sensor) + ":=" + seenFrom(space, wanted->second);
        putValue(plugin,
                 pathOf(fmt::format(
                     "ros/remapping[{}]",
                     plugin.child("ros") ? plugin.child("ros")->childrenNamed("remapping").size() + 1 : 1)),
                 rule);
    }
}

} // namespace

RoleValues valuesOf(const Element& plugin, const PluginType& type) {
    RoleValues values;
    for (const PluginParam& row : type.params) {
        if (row.isTopic() || row.effect == PluginParam::Effect::Ignored)
            continue;
        std::vector<std::string> texts;
        if (row.param.key.empty())
            texts = {row.initial}; // fixed in the plugin's code
        else if (row.repeats)
            for (const Element* each : plugin.childrenNamed(row.param.key))
                texts.push_back(each->value.text);
        else
            texts = {textAt(plugin, row.param.key).empty() ? row.initial : textAt(plugin, row.param.key)};
        for (const std::string& text : texts)
            if (!text.empty() &&
                (row.effect == PluginParam::Effect::Works || !meansTheSame(text, row.initial)))
                values.emplace(row.role, scaledBy(text, row.scale));
    }
    return values;
}

void putRole(RoleValues& values, const std::string& role, std::string text) {
    values.erase(role);
    values.emplace(role, std::move(text));
}

std::string valueOf(const RoleValues& values, const std::string& role) {
    return values.contains(role) ? values.lower_bound(role)->second : "";
}

Element writePlugin(const PluginType& type, const PluginDraft& draft, const Target& target) {
    Element plugin = type.generation == Generation::Sim
                         ? gzSystemElement(type.name, target.release)
                         : named("plugin", draft.name).set("filename", type.library);
    writeValues(plugin, type, draft);
    writeTopics(plugin, type, draft);
    return plugin;
}

std::set<std::string> rolesOf(const PluginType& type) {
    std::set<std::string> roles;
    for (const PluginParam& row : type.params)
        if (row.effect != PluginParam::Effect::Ignored)
            roles.insert(row.role);
    return roles;
}

std::vector<Span> noteLostSettings(const Element& plugin, const PluginType& type,
                                   const std::set<std::string>& kept, const Target& target,
                                   const SourceLocation& where, Diagnostics& notes) {
    std::vector<std::string> lost;
    std::vector<std::string> unread;
    std::vector<Span> spans;
    for (const Element& setting : plugin.children) {
        const PluginParam* row = type.withKey(setting.name);
        if (setting.name == "ros") {
            for (const Element& rule : setting.children)
                if (rule.name == "qos" || rule.name == "parameter") {
                    lost.push_back("ros/" + rule.name);
                    spans.push_back(rule.span);
                }
        } else if (!row || (!row->isTopic() && row->effect != PluginParam::Effect::Ignored &&
                            row->role != "namespace" && !kept.contains(row->role) &&
                            !meansTheSame(setting.value.text, row->initial))) {
            if (mayMatter(setting))
                (row ? lost : unread)
                    .push_back(setting.children.empty() ? setting.name + " " + setting.value.text
                                                        : setting.name);
            spans.push_back(setting.span);
        }
    }
    if (!lost.empty())
        notes.warning(where, "export-dropped",
                      fmt::format("{} has no counterpart for these settings of the plugin {}: {}",
                                  target.name, inQuotes(plugin.attribute("name")), join(lost, ", ")));
    if (!unread.empty())
        notes.note(where, "export-dropped",
                   fmt::format("the plugin {} never read these settings, so they are left out: {}",
                               inQuotes(plugin.attribute("name")), join(unread, ", ")));
    return spans;
}

bool loadsIn(const Target& target, const PluginSite& site, const World& world) {
    const std::string& library = libraryOf(*site.element);
    if (!gzSystemClassOf(*site.element).empty())
        return target.dialect == Dialect::Gz;
    if (const ControlPlugins* control = controlPluginsOf(*site.element))
        return loadsIn(target, *control);
    // Gazebo Sim's plugins are named after their class, which nearly always has a namespace.
    if (target.dialect == Dialect::Gz)
        return !site.type && library.find("gazebo_ros") == std::string::npos &&
               (site.element->attribute("name").find("::") != std::string::npos ||
                (generationOf(world) == Generation::Sim && !library.starts_with("libgazebo")));
    if (site.type)
        return findPluginType(target.generation, site.type->name) != nullptr;
    const bool forRos2 = library.find("ros2") != std::string::npos || site.element->child("ros");
    return library.find("gazebo_ros") == std::string::npos || generationOf(world) == target.generation ||
           forRos2 == (target.generation == Generation::Ros2);
}

std::optional<PluginSite> modelPluginOf(const World& world, const Sensor& sensor) {
    const bool mayBeRealSense =
        std::ranges::any_of(splitWords("color depth ired1 ired2"),
                            [&](std::string_view end) { return sensor.name.ends_with(end); });
    if ((sensor.kind != "imu" && sensor.kind != "force_torque" && !mayBeRealSense) || sensor.link == none ||
        std::ranges::any_of(sensor.element->children, isClassicPlugin))
        return std::nullopt;
    for (const PluginSite& site : pluginSitesOf(world)) {
        if (!site.type || site.model != world.links[sensor.link].model)
            continue;
        if (site.type->family == "realsense" && realSenseStreamOf(site, sensor))
            return site;
        if (sensor.kind == "imu"
                ? site.type->family == "imu" &&
                      site.type->valueIn(*site.element, "body") == world.links[sensor.link].name
                : site.type->family == "ft_sensor" && sensor.joint != none &&
                      site.type->valueIn(*site.element, "joint") == world.joints[sensor.joint].name)
            return site;
    }
    return std::nullopt;
}

} // namespace rigsight
