#include "core/gazebo/plugins/plugin_rows.h"

#include "core/base/text.h"
#include "core/gazebo/plugins/plugin_roles.h"

namespace rigsight::plugin_rows {

Rows operator+(Rows first, const Rows& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

PluginParam setting(std::string tag, std::string role, std::string initial) {
    Param param = paramForRole(role);
    param.key = std::move(tag);
    if (param.label.empty())
        param.label = param.key;
    if (param.type == ParamType::Text)
        param.initial = initial;
    else
        param.initial = parseSetting(param, initial.empty() ? "0" : initial).value.value();
    return {.role = std::move(role), .param = std::move(param), .initial = std::move(initial)};
}

PluginParam topic(std::string tag, const std::string& role, std::string initial) {
    return setting(std::move(tag), "@" + role, std::move(initial));
}

Rows ownRows(const std::string& tags) {
    Rows rows;
    for (const std::string_view tag : splitWords(tags))
        rows.push_back(setting(std::string(tag), "own"));
    return rows;
}

PluginParam required(PluginParam row) {
    row.required = true;
    return row;
}

PluginParam repeated(PluginParam row) {
    row.repeats = true;
    return row;
}

PluginParam ignored(PluginParam row) {
    row.effect = PluginParam::Effect::Ignored;
    row.param.help += " The plugin ignores it.";
    return row;
}

PluginParam cameraInfoOnly(PluginParam row) {
    row.effect = PluginParam::Effect::InfoOnly;
    row.param.help += " It changes the camera info, but not the image.";
    return row;
}

PluginParam asRadius(PluginParam row) {
    row.scale = 2;
    row.param.label = "Wheel radius";
    return row;
}

PluginType pluginType(Generation generation, std::string name, std::string family, std::string title,
                      PluginHost host, const Rows& rows, std::string caveat) {
    PluginType type{generation, std::move(name),  std::move(family), std::move(title), host,
                    rows,       std::move(caveat)};
    if (generation == Generation::Ros1)
        type.params = rows + Rows{setting("robotNamespace", "namespace"), ignored(setting("alwaysOn", "on"))};
    else if (generation == Generation::Ros2)
        type.params.push_back(setting("ros/namespace", "namespace"));
    if (generation != Generation::Sim)
        type.library = "libgazebo_ros_" + type.name + ".so";
    return type;
}

} // namespace rigsight::plugin_rows
