#include "core/edits/devices/streams.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/devices/device_elements.h"
#include "core/edits/devices/device_macro.h"
#include "core/edits/devices/preset_edits.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/macro_calls.h"
#include "core/edits/draft/preset_macros.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// The tag that a `<sensor>` has while it is switched off. Gazebo ignores an element with a namespace.
constexpr std::string_view disabledTag = "rigsight:disabled_sensor";

std::vector<const Element*> disabledSensorsOf(const World& world, const Device& device) {
    std::vector<const Element*> found;
    for (const Element* part : elementsOf(world, device))
        std::ranges::copy(part->childrenNamed(disabledTag), std::back_inserter(found));
    return found;
}

bool hasSettingsOf(const Sensor& sensor, const Preset::Mode& mode) {
    const Config config(kindOf(sensor), sensor.settings);
    return std::ranges::all_of(mode.settings, [&](const auto& setting) {
        const auto* number = std::get_if<double>(&setting.second);
        return config.has(setting.first) &&
               (number ? std::abs(config.number(setting.first) - *number) <= 1e-6 * std::abs(*number)
                       : config.value(setting.first) == setting.second);
    });
}

Stream streamNamed(const World& world, const Device& device, const std::string& name) {
    std::vector<std::string> names;
    for (const Stream& stream : streamsOf(world, device)) {
        if (stream.name == name)
            return stream;
        names.push_back(stream.name);
    }
    throw Failure(world.links[device.links.front()].where, "stream-unknown",
                  names.empty()
                      ? fmt::format("the device {} has no sensors, and so no streams", inQuotes(device.name))
                      : fmt::format("the device {} has no stream {}; it has {}", inQuotes(device.name),
                                    inQuotes(name), listed(names)));
}

/// Switches a sensor on or off by changing its tag, and leaves the rest of its text as it is.
void retag(Draft& draft, const Entity& model, const Element& sensor, bool on) {
    draft.requireEditable(sensor.span);
    if (!draft.consent().shared && !draft.isOwnText({model, pathTo(draft.elementOf(model), sensor)}))
        throw Failure(draft.locate(sensor.span), "edit-shared",
                      "the same text also makes the sensor of another device");
    const FileId file = sensor.span.file;
    const std::string tag(on ? "sensor" : disabledTag);
    const std::string declaration = fmt::format(" xmlns:rigsight=\"{}\"", ownNamespace);
    const size_t start = sensor.span.range.begin + 1;
    const bool isDeclaredHere = draft.sources()
                                    .file(file)
                                    .slice(sensor.span.range)
                                    .substr(1 + sensor.name.size())
                                    .starts_with(declaration);
    std::vector<Splice> splices{
        {{file, {start, start + sensor.name.size() + (isDeclaredHere ? declaration.size() : 0)}},
         on || sensor.findAttribute("xmlns:rigsight") ? tag : tag + declaration}};
    if (const size_t end = sensor.content.end + 2; !sensor.selfClosing)
        splices.push_back({{file, {end, end + sensor.name.size()}}, tag});
    draft.splice(splices);
}

/// Sets the macro parameter that switches the stream. Returns false if the device has no such parameter.
bool switchInCall(Draft& draft, const Device& device, const std::string& stream, bool on) {
    if (!device.isPresetMacro)
        return false;
    const std::string parameter = switchParameterOf(stream);
    const Element macro = macroAround(draft.sources(), *draft.world().links[device.links.front()].element);
    for (const std::string_view word : splitWords(macro.attribute("params")))
        if (word.starts_with(parameter + ":=")) {
            const std::string text = on ? "true" : "false";
            draft.requireEditable(device.call->span);
            draft.splice(splicesForArgument(draft.sources(), *device.call, parameter,
                                            word.ends_with(text) ? "" : text));
            return true;
        }
    return false;
}

void switchInDraft(Draft& draft, const Entity& entity, const std::string& name, bool on) {
    const std::shared_ptr<const World> before = draft.snapshot().world;
    const Device& device = deviceAt(*before, entity);
    const Stream stream = streamNamed(*before, device, name);
    if ((stream.sensor != nullptr) == on)
        return;
    if (!on && device.sensors.size() == 1)
        throw Failure(
            stream.sensor->where, "edit-ineffective",
            fmt::format("{} is the only stream of the device {} that is on; delete the device instead",
                        inQuotes(name), inQuotes(device.name)));
    if (switchInCall(draft, device, name, on))
        return;
    if (!on)
        return retag(draft, modelOf(*before, device), *stream.sensor->written, false);
    for (const Element* disabled : disabledSensorsOf(*before, device))
        if (streamNameOf(device, disabled->attribute("name")) == name)
            return retag(draft, modelOf(*before, device), *disabled, true);
    const Preset preset = findPreset(device.preset);
    addImager(draft, device, preset, *std::ranges::find(preset.imagers, name, &Preset::Imager::streamName));
}

} // namespace

std::string streamNameOf(const Device& device, const std::string& sensorName) {
    if (sensorName == device.name)
        return "main";
    return sensorName.starts_with(device.name + "_") ? sensorName.substr(device.name.size() + 1) : sensorName;
}

std::vector<Stream> streamsOf(const World& world, const Device& device) {
    return streamsOf(world, device, presetBehind(device));
}

std::vector<Stream> streamsOf(const World& world, const Device& device, const std::optional<Preset>& preset) {
    std::vector<Stream> streams;
    const auto entryFor = [&](const std::string& name) -> Stream& {
        const auto found = std::ranges::find(streams, name, &Stream::name);
        return found == streams.end() ? streams.emplace_back(Stream{name}) : *found;
    };
    if (preset)
        for (const Preset::Imager& imager : preset->imagers)
            entryFor(imager.streamName()).modes = imager.modes;
    for (const Element* part : elementsOf(world, device))
        for (const Element& child : part->children)
            if (child.name == "sensor" || child.name == disabledTag)
                entryFor(streamNameOf(device, child.attribute("name")));
    for (const int index : device.sensors) {
        Stream& stream = entryFor(streamNameOf(device, world.sensors[index].name));
        stream.sensor = &world.sensors[index];
        for (const Preset::Mode& mode : stream.modes)
            if (hasSettingsOf(*stream.sensor, mode))
                stream.mode = mode.name;
    }
    return streams;
}

Edit switchStream(const Document& document, const Entity& entity, const std::string& stream, bool on,
                  EditConsent consent) {
    return Draft::make(document, on ? "Switch stream on" : "Switch stream off", consent,
                       [&](Draft& draft) { switchInDraft(draft, entity, stream, on); });
}

Edit chooseMode(const Document& document, const Entity& entity, const std::string& stream,
                const std::string& mode, EditConsent consent) {
    return Draft::make(document, "Change mode", consent, [&](Draft& draft) {
        switchInDraft(draft, entity, stream, true);
        const Stream own = streamNamed(draft.world(), deviceAt(draft.world(), entity), stream);
        const auto chosen = std::ranges::find(own.modes, mode, &Preset::Mode::name);
        if (chosen == own.modes.end()) {
            std::vector<std::string> names{"on", "off"};
            std::ranges::transform(own.modes, std::back_inserter(names), &Preset::Mode::name);
            throw Failure(own.sensor->where, "value-invalid",
                          fmt::format("the stream {} has no mode {}; it can be {}", inQuotes(stream),
                                      inQuotes(mode), listed(names)));
        }
        std::vector<Assignment> values;
        for (const auto& [key, value] : chosen->settings)
            if (!hasSettingsOf(*own.sensor, {.settings = {{key, value}}}))
                values.push_back({key, std::holds_alternative<double>(value)
                                           ? formatNumber(std::get<double>(value), 8)
                                           : formatSetting(value)});
        if (!chosen->isVerified)
            draft.remark("no manufacturer's document confirms this mode's figures");
        assignValues(draft, std::string(own.sensor->id), values);
    });
}

} // namespace rigsight
