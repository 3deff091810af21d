// `rigsight info`: lists a file's sensors, plugins, xacro arguments and problems.

#include "app/arguments/model_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/branches.h"
#include "core/edits/devices/streams.h"
#include "core/edits/project/project_edits.h"
#include "core/render/assets/assets.h"
#include "core/sensors/beam_sweep.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

size_t linkCountOf(const World& world) {
    return std::ranges::count_if(world.links,
                                 [&](const Link& link) { return !world.models[link.model].actor; });
}

Json pluginsOf(const World& world) {
    Json plugins = Json::array();
    for (const auto& [name, filename, owner, where] : world.plugins)
        plugins.push_back({{"name", name},
                           {"filename", filename},
                           {"owner", owner.empty() ? Json() : Json(owner)},
                           {"file", where.file},
                           {"line", where.line}});
    return plugins;
}

void printDevices(const World& world) {
    if (!world.devices.empty())
        fmt::print("{}\n", counted(world.devices.size(), "device"));
    for (const Device& device : world.devices) {
        std::vector<std::string> streams;
        for (const Stream& stream : streamsOf(world, device)) {
            const std::string state = stream.sensor ? "on" : "off";
            streams.push_back(stream.name + "=" + (stream.mode.empty() ? state : stream.mode));
        }
        fmt::print("  {}{} on {}: {}\n", device.name, device.preset.empty() ? "" : " (" + device.preset + ")",
                   world.links[world.joints[device.joint].parent].name,
                   streams.empty() ? "no sensor" : join(streams, " "));
    }
}

const std::string& shownTypeOf(const Sensor& sensor) {
    return sensor.type == "custom" ? kindTypeOf(*sensor.element) : sensor.type;
}

void printTable(const World& world) {
    fmt::print("{}, {}, {}\n", counted(world.models.size(), "model"), counted(linkCountOf(world), "link"),
               counted(std::ranges::count(world.sensors, false, &Sensor::isPlugin), "sensor"));
    size_t idWidth = 0;
    size_t typeWidth = 0;
    for (const Plugin& plugin : world.plugins)
        idWidth = std::max(idWidth, plugin.owner.size());
    for (const Sensor& sensor : world.sensors) {
        idWidth = std::max(idWidth, sensor.id.size());
        typeWidth = std::max(typeWidth, shownTypeOf(sensor).size());
    }
    for (const Sensor& sensor : world.sensors) {
        if (sensor.isPlugin())
            continue;
        const Config config(kindOf(sensor), sensor.settings);
        std::string optics;
        if (config.has("camera/image/width"))
            optics = fmt::format("{}x{}  {:.1f}°  ", config.integer("camera/image/width"),
                                 config.integer("camera/image/height"),
                                 angleFromFocal(config, config.number("camera/lens/intrinsics/fx")) / degree);
        if (config.has("lidar/scan/horizontal/samples"))
            optics = fmt::format("{}x{} beams  ", Sweep(config, "horizontal").count,
                                 Sweep(config, "vertical").count);
        const double rate = config.number("update_rate");
        fmt::print("  {:<{}}  {:<{}}  {}{}\n", sensor.id, idWidth, shownTypeOf(sensor), typeWidth, optics,
                   rate > 0 ? formatNumber(rate) + " Hz" : "every step");
    }
    if (!world.plugins.empty())
        fmt::print("{}\n", counted(world.plugins.size(), "plugin"));
    for (const Plugin& plugin : world.plugins)
        fmt::print("  {:<{}}  {}\n", plugin.owner.empty() ? "(world)" : plugin.owner, idWidth,
                   plugin.filename);
}

/// Lists the xacro arguments or, with `variables`, the environment variables. Each has its current value and
/// the values that enable more sensors.
Json inputsOf(const Document& document, const std::vector<HiddenSensors>& hidden, bool variables) {
    const auto given = optionsInForce(document).arguments;
    Json inputs = Json::array();
    for (const auto& [name, fallback] : document.world().needs.arguments) {
        if (name.starts_with('$') != variables)
            continue;
        Json more = Json::object();
        for (const HiddenSensors& each : hidden)
            if (each.changes.size() == 1 && each.changes.contains(name))
                more[each.changes.at(name)] = each.names;
        inputs.push_back({{"name", name.substr(variables ? 1 : 0)},
                          {"value", given.contains(name) ? given.at(name) : fallback},
                          {"more_sensors", more}});
    }
    return inputs;
}

void printInputs(const Json& inputs, std::string_view noun) {
    if (!inputs.empty())
        fmt::print("{}\n", counted(inputs.size(), noun));
    for (const Json& input : inputs)
        fmt::print("  {}={}\n", input["name"].get<std::string>(), input["value"].get<std::string>());
}

ExitStatus printInfo(const ModelArguments& model, bool asJson) {
    const Document document = model.openText();
    const World& world = document.world();
    Diagnostics problems = document.snapshot().problems;
    Assets().load(world, problems);
    report(problems);
    const std::vector<HiddenSensors> hidden = hiddenSensorsOf(document);
    if (!asJson) {
        printTable(world);
        printDevices(world);
        printInputs(inputsOf(document, hidden, false), "xacro argument");
        printInputs(inputsOf(document, hidden, true), "environment variable");
        for (const HiddenSensors& each : hidden)
            fmt::print("Hidden: {}\n", each.text());
        return Done;
    }

    Json more = Json::array();
    for (const HiddenSensors& each : hidden)
        more.push_back({{"with", each.changes}, {"sensors", each.names}});
    printJson({{"links", linkCountOf(world)},
               {"sensors", sensorsJsonOf(world)},
               {"devices", devicesJsonOf(world)},
               {"plugins", pluginsOf(world)},
               {"arguments", inputsOf(document, hidden, false)},
               {"environment", inputsOf(document, hidden, true)},
               {"hidden", more},
               {"problems", jsonOf(problems)}});
    return Done;
}

} // namespace

ExitStatus infoVerb(const CommandLine& line) {
    ModelArguments model;
    bool asJson = false;
    line.parse("rigsight info robot.urdf --json",
               model.around({{"--json", "", &asJson, "Print one JSON value"}}));

    try {
        return printInfo(model, asJson);
    } catch (const Failure& failure) {
        Diagnostics problems;
        problems.add(failure.diagnostic());
        if (asJson)
            printJson({{"links", 0},
                       {"sensors", Json::array()},
                       {"devices", Json::array()},
                       {"plugins", Json::array()},
                       {"problems", jsonOf(problems)}});
        throw;
    }
}

} // namespace rigsight
