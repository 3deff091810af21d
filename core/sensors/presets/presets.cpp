#include "core/sensors/presets/presets.h"

#include "core/base/installation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/sensors/kinds.h"
#include "core/text/source_set.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr int presetVersion = 1;

bool isPlainName(std::string_view name) {
    return std::ranges::all_of(name, [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-';
    });
}

std::string plainNameOf(const Yaml& value, const std::string& fallback) {
    std::string name = value.text(fallback);
    if (!isPlainName(name))
        value.refuse("may hold only letters, digits, - and _");
    return name;
}

Preset::Body readBody(const Yaml& body) {
    body.allowOnly({"box", "cylinder", "pose", "colour", "mass", "unverified"});
    Preset::Body result;
    if (body["box"]) {
        result.shape = BoxShape{body["box"].point().cwiseAbs()};
    } else if (const Yaml cylinder = body["cylinder"]) {
        cylinder.allowOnly({"radius", "length"});
        result.shape = CylinderShape{cylinder.need("radius").number(Unit::Metre, 0),
                                     cylinder.need("length").number(Unit::Metre, 0)};
    }
    if (body["pose"])
        result.deviceFromShape = body["pose"].pose();
    if (body["colour"])
        result.colour = body["colour"].point().cast<float>().array().min(1.0F).max(0.0F);
    if (body["mass"])
        result.mass = body["mass"].number(Unit::None, 1e-4);
    return result;
}

void readSettings(const Yaml& list, bool converted, Preset::Imager& imager) {
    const SensorKind& kind = *imager.kind;
    for (const auto& [key, value] : list.entries()) {
        if (key == "unverified") // the flag of a mode
            continue;
        const Param* param = kind.findParam(key);
        if (!param || param->type == ParamType::Pose)
            value.refuse("is not a setting of a " + kind.name);
        if (static_cast<bool>(param->convert) != converted)
            continue;
        const ParsedSetting parsed = parseSetting(*param, withoutUnits(*param, value.text()));
        if (!parsed.value)
            throw Failure(value.where(), "value-invalid", parsed.problem);
        if (!converted) {
            imager.settings[key] = *parsed.value;
            continue;
        }
        for (const auto& [stored, setting] :
             param->convert({kind, imager.settings}, std::get<double>(*parsed.value)))
            imager.settings[stored] = setting;
    }
}

void checkRules(const Yaml& entry, const Preset::Imager& imager) {
    for (const Rule& rule : imager.kind->rules)
        if (const auto finding = rule({*imager.kind, imager.settings});
            finding && finding->severity == Severity::Error)
            throw Failure(entry.where(), finding->code, finding->message);
}

Preset::Mode readMode(const Yaml& entry, Preset::Imager imager) {
    Preset::Mode mode{.isVerified = !entry["unverified"].flag(false)};
    const Settings usual = imager.settings;
    for (const bool converted : {false, true})
        readSettings(entry, converted, imager);
    checkRules(entry, imager);
    for (const auto& [key, value] : imager.settings)
        if (entry[key] || !usual.contains(key) || usual.at(key) != value)
            mode.settings[key] = value;
    const Config config(*imager.kind, imager.settings);
    if (config.has("camera/image/width"))
        mode.name = fmt::format("{}x{}@", config.integer("camera/image/width"),
                                config.integer("camera/image/height"));
    else if (config.has("lidar/scan/horizontal/samples"))
        mode.name = fmt::format("{}@", config.integer("lidar/scan/horizontal/samples"));
    mode.name += formatNumber(config.number("update_rate"));
    if (std::ranges::count(imager.modes, mode.name, &Preset::Mode::name) > 0)
        entry.refuse("has the same resolution and rate as an earlier mode");
    return mode;
}

Preset::Imager readImager(const Yaml& entry) {
    entry.allowOnly({"name", "type", "pose", "enabled", "settings", "unverified", "modes"});
    Preset::Imager imager{.name = plainNameOf(entry["name"], ""),
                          .kind = kindForType(entry.need("type").text(), false),
                          .deviceFromImager = entry["pose"] ? entry["pose"].pose() : Pose::Identity()};
    if (!imager.kind || !imager.kind->findParam("pose") || !imager.kind->repeated.empty())
        entry["type"].refuse("is " + inQuotes(entry["type"].text()) +
                             ", which is not a type of sensor that a preset can hold");
    for (const bool converted : {false, true})
        for (const char* list : {"settings", "unverified"})
            readSettings(entry[list], converted, imager);
    for (const auto& figure : entry["unverified"].entries())
        imager.unverified.push_back(figure.first);
    checkRules(entry, imager);
    imager.isEnabled = entry["enabled"].flag(true);
    for (const Yaml& mode : entry["modes"].items())
        imager.modes.push_back(readMode(mode, imager));
    return imager;
}

Preset readPreset(const fs::path& file) {
    SourceSet sources;
    const Yaml root = Yaml::parse(sources.file(sources.open(file)).text(), file.string(), presetVersion);
    root.allowOnly({"version", "title", "note", "name", "vendor_mesh", "body", "sensors"});
    Preset preset{.name = file.stem().string(),
                  .title = root["title"].text(file.stem().string()),
                  .note = root["note"].text(""),
                  .deviceName = plainNameOf(root["name"], "camera"),
                  .vendorMesh = toLower(root["vendor_mesh"].text("")),
                  .body = readBody(root["body"]),
                  .bodyVerified = !root["body"]["unverified"].flag(false),
                  .file = file,
                  .isUsers = file.parent_path() != bundledPresets()};
    for (const Yaml& entry : root.need("sensors").items()) {
        Preset::Imager imager = readImager(entry);
        if (std::ranges::count(preset.imagers, imager.name, &Preset::Imager::name) > 0)
            entry.refuse("has the same name as an earlier sensor; give each sensor a different 'name'");
        preset.imagers.push_back(std::move(imager));
    }
    if (std::ranges::none_of(preset.imagers, &Preset::Imager::isEnabled))
        root["sensors"].refuse("must list at least one sensor that is enabled");
    return preset;
}

std::map<std::string, fs::path> presetFiles() {
    std::map<std::string, fs::path> files;
    for (const fs::path& folder : {bundledPresets(), userPresets()})
        for (std::error_code absent; const auto& entry : fs::directory_iterator(folder, absent))
            if (entry.path().extension() == ".yaml")
                files[entry.path().stem().string()] = entry.path();
    return files;
}

std::string entryOf(const std::string& key, const Setting& value) {
    return key + ": " +
           (std::holds_alternative<std::string>(value) ? yamlQuoted(formatSetting(value))
                                                       : formatSetting(value));
}

std::string listOf(std::span<const double> numbers) {
    return "[" + replaceAll(formatNumbers(numbers, 9), " ", ", ") + "]";
}

} // namespace

std::string presetTextOf(const Preset& preset) {
    std::string text = fmt::format(
        "version: {}\ntitle: {}\n{}name: {}\nbody:\n", presetVersion, yamlQuoted(preset.title),
        preset.note.empty() ? "" : "note: " + yamlQuoted(preset.note) + "\n", yamlQuoted(preset.deviceName));
    if (const auto* box = std::get_if<BoxShape>(&preset.body.shape))
        text += "  box: " + listOf({box->size.data(), 3}) + "\n";
    if (const auto* cylinder = std::get_if<CylinderShape>(&preset.body.shape))
        text += fmt::format("  cylinder: {{radius: {}, length: {}}}\n", cylinder->radius, cylinder->length);
    text += fmt::format("  pose: {}\n  colour: [{}, {}, {}]\n  mass: {}\nsensors:\n",
                        listOf(xyzRpyOf(preset.body.deviceFromShape)), preset.body.colour[0],
                        preset.body.colour[1], preset.body.colour[2], preset.body.mass);
    for (const Preset::Imager& imager : preset.imagers) {
        text += fmt::format("  - name: {}\n    type: {}\n    pose: {}\n", yamlQuoted(imager.name),
                            imager.kind->name, listOf(xyzRpyOf(imager.deviceFromImager)));
        text += imager.isEnabled ? "" : "    enabled: false\n";
        std::map<std::string, std::string> lists;
        for (const auto& [key, value] : imager.settings)
            lists[std::ranges::count(imager.unverified, key) > 0 ? "unverified" : "settings"] +=
                "      " + entryOf(key, value) + "\n";
        for (const Preset::Mode& mode : imager.modes) {
            std::vector<std::string> entries;
            for (const auto& [key, value] : mode.settings)
                entries.push_back(entryOf(key, value));
            lists["modes"] += fmt::format("      - {{{}{}}}\n", join(entries, ", "),
                                          mode.isVerified ? "" : ", unverified: true");
        }
        for (const char* name : {"settings", "unverified", "modes"})
            text += lists.contains(name) ? fmt::format("    {}:\n{}", name, lists[name]) : "";
    }
    return text;
}

bool Preset::hasUnverifiedFigures() const {
    return std::ranges::any_of(imagers, [](const Imager& imager) { return !imager.unverified.empty(); });
}

std::vector<Preset> allPresets(Diagnostics& problems) {
    std::vector<Preset> presets;
    for (const auto& entry : presetFiles()) {
        try {
            presets.push_back(readPreset(entry.second));
        } catch (const Failure& failure) {
            const Diagnostic& reason = failure.diagnostic();
            problems.warning(reason.where, reason.code, reason.message + "; the preset is left out");
        }
    }
    return presets;
}

Preset findPreset(const std::string& name) {
    if (toLower(name).ends_with(".yaml") || toLower(name).ends_with(".yml"))
        return readPreset(name);
    std::vector<std::string> names;
    std::vector<std::string> near;
    for (const auto& [known, file] : presetFiles()) {
        if (toLower(known) == toLower(name))
            return readPreset(file);
        names.push_back(known);
        if (known.find(toLower(name)) != std::string::npos)
            near.push_back(known);
    }
    std::string hint = near.empty() ? didYouMean(name, names) : "; did you mean " + join(near, " or ") + "?";
    if (hint.empty())
        hint = "; there are " + join(names, ", ");
    throw Failure({}, "preset-unknown", fmt::format("no preset is named {}{}", inQuotes(name), hint));
}

fs::path savePreset(const Preset& preset, bool overwrite) {
    if (preset.name.empty() || !isPlainName(preset.name))
        throw Failure({}, "name-invalid",
                      "a preset's name may hold only letters, digits, - and _, not " + inQuotes(preset.name));
    if (userPresets().empty())
        throw Failure({}, "path-not-found", "there is no folder for presets; set HOME or XDG_CONFIG_HOME");
    fs::path file = userPresets() / (preset.name + ".yaml");
    if (const auto files = presetFiles(); !overwrite && files.contains(preset.name))
        throw Failure({files.at(preset.name).string()}, "file-exists",
                      "a preset has this name already; nothing was written");
    createFolder(userPresets());
    replaceFiles({{file, presetTextOf(preset)}});
    return file;
}

} // namespace rigsight
