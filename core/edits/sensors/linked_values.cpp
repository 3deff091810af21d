#include "core/edits/sensors/linked_values.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "core/io/sensor_reader.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"

#include <fmt/core.h>

namespace rigsight {

std::vector<Assignment> withLinkedValues(const Sensor& sensor, const Field& field, const std::string& text) {
    const std::string k = "camera/lens/intrinsics/";
    const std::string& key = field.param->key;
    std::vector<Assignment> values{{field.key, text}};
    const Config old(kindOf(sensor), sensor.settings, field.repeat);
    if (!old.has(k + "fx") || (!old.stated(k + "fx") && key != k + "fx"))
        return values;
    const auto also = [&](const std::string& other, double value) {
        values.push_back({old.storedKey(other), formatNumber(value, 8)});
    };
    const auto scale = [&](const char* name, double factor) {
        also(k + name, old.number(k + name) * factor);
    };

    // Try the change on a copy of the camera with the same field of view and no intrinsics, to isolate its
    // effect.
    Sensor plain = sensor;
    plain.settings[old.storedKey("camera/horizontal_fov")] = effectiveValue(old, "camera/horizontal_fov");
    std::erase_if(plain.settings,
                  [&](const auto& entry) { return entry.first.starts_with(old.storedKey(k)); });
    const auto settings = trialSettings(plain, values);
    if (!settings)
        return values;
    const Config now(kindOf(sensor), *settings, field.repeat);
    const double zoom = now.number(k + "fx") / old.number(k + "fx");
    if (key == k + "fx") {
        scale("fy", zoom);
        also("camera/horizontal_fov", angleFromFocal(now, now.number(key)));
    } else if (key == "camera/image/height") {
        scale("cy", now.number(key) / old.number(key));
    } else if (key == "camera/image/width" || key == "camera/horizontal_fov" || field.param->convert) {
        scale("fx", zoom);
        scale("fy", zoom);
        if (key == "camera/image/width")
            scale("cx", zoom);
    }
    return values;
}

Setting effectiveValue(const Config& config, std::string_view key) {
    constexpr std::string_view focal = "camera/lens/intrinsics/fx";
    constexpr std::string_view angle = "camera/horizontal_fov";
    if (config.kind().findParam(key)->overriddenBy != focal || !config.stated(focal))
        return config.value(key);
    Settings agreed = config.settings();
    agreed[config.storedKey(angle)] = angleFromFocal(config, config.number(focal));
    return config.withSettings(agreed).value(key);
}

Provenance provenanceOf(const Document& document, const Sensor& sensor, const Field& field) {
    const Value* value = placeOf(kindOf(sensor), field, *sensor.element).path.findValue(*sensor.element);
    if (field.param->convert)
        return {hasLens(kindOf(sensor)) ? "Worked out from the field of view"
                                        : "Worked out from each axis's noise",
                sensor.written->span};
    if (!value || value->origins.empty() || value->origins.back().span.file == noFile)
        return {"Not in the file; this is the default", sensor.written->span};
    const Origin& origin = value->origins.back();
    const SourceLocation where = document.sources().locate(origin.span);
    std::string text = fmt::format("{}:{}", fs::path(where.file).filename().string(), where.line);
    const std::map<Origin::Kind, std::string> routes{{Origin::Kind::MacroArgument, "the parameter"},
                                                     {Origin::Kind::Omitted, "the parameter"},
                                                     {Origin::Kind::Property, "the property"},
                                                     {Origin::Kind::Argument, "the argument"},
                                                     {Origin::Kind::YamlEntry, "the entry"}};
    if (const auto named = std::ranges::find_if(
            value->origins, [&](const Origin& step) { return routes.contains(step.kind); });
        named != value->origins.end())
        text += fmt::format(", by {} {}", routes.at(named->kind), inQuotes(named->name));
    else if (origin.kind == Origin::Kind::Expression)
        text += ", computed";
    if (const auto& call = sensor.written->call)
        text += ", in the macro " + inQuotes(call->macro);
    return {text, origin.span};
}

} // namespace rigsight
