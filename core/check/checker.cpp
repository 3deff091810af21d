#include "core/check/checker.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/text/source_set.h"

#include <fmt/core.h>

namespace rigsight {

Checker::Checker(const CheckInput& input)
    : input(input), world(*input.world), target(input.target), plugins(pluginSitesOf(world)) {}

bool Checker::seesWholeWorld() const {
    return world.declared &&
           std::ranges::count(input.readerProblems, "include-not-found", &Diagnostic::code) == 0;
}

std::vector<const Sensor*> Checker::sensors() const {
    std::vector<const Sensor*> found;
    for (const Sensor& sensor : world.sensors)
        if (!sensor.isPlugin() && sensor.link != none && sensor.tree != none)
            found.push_back(&sensor);
    return found;
}

Problem& Checker::report(Severity severity, const Element& at, std::string message, Fix fix) {
    if (fix.changes.empty() && fix.splices.empty())
        fix = {};
    return problems.emplace_back(Problem{{severity, rule, input.sources.locate(at.span), std::move(message)},
                                         {},
                                         {},
                                         std::move(fix),
                                         false,
                                         at.span});
}

void Checker::report(Severity severity, const PluginSite& site, std::string message) {
    report(severity, *site.element, std::move(message)).subject = site.owner;
}

void Checker::refuse(const Element& at, const std::string& cause, Fix fix) {
    Problem& problem =
        report(Severity::Error, at, fmt::format("{}, so {} will not load the file", cause, target.name),
               std::move(fix));
    problem.stopsLoading = true;
    for (const Sensor* sensor : sensors())
        if (sensor->element->span.contains(at.span) && !chainTo(*sensor->element, at).empty())
            problem.subject = {Entity::Kind::Sensor, sensor->id};
}

Problem& Checker::report(Severity severity, const Sensor& sensor, const std::string& path,
                         const std::string& message, Fix fix) {
    std::vector<const Element*> chain =
        path.empty() ? std::vector{sensor.element.get()} : pathOf(path).walk(*sensor.element);
    while (chain.size() > 1 && chain.back()->span.file == noFile)
        chain.pop_back();
    if (isLegacySensor(*sensor.written) && !fix.changes.empty() &&
        fix.changes.front().kind != Change::Kind::Port)
        fix = {};
    Problem& problem = report(severity, *chain.back(),
                              fmt::format("{}: {}", world.shortName(sensor), message), std::move(fix));
    problem.subject = {Entity::Kind::Sensor, sensor.id};
    problem.field = path.starts_with("ray/") ? "lidar" + path.substr(3) : path;
    return problem;
}

std::optional<double> Checker::CameraPlugin::stated(std::string_view role) const {
    const PluginParam* row = type->withRole(role);
    return row ? parseNumber(element->childText(row->param.key)) : std::nullopt;
}

std::optional<Checker::CameraPlugin> Checker::cameraPluginOf(const Sensor& sensor) const {
    for (int number = 1; const Element* plugin : sensor.element->childrenNamed("plugin")) {
        if (const PluginType* type = pluginTypeOf(*plugin, target.generation);
            type && type->family == "camera" && type->generation == target.generation)
            return CameraPlugin{plugin, type, number == 1 ? "plugin/" : fmt::format("plugin[{}]/", number)};
        ++number;
    }
    return std::nullopt;
}

std::vector<Change> Checker::changeAt(Change::Kind kind, const PluginSite& site, const Element& element,
                                      std::string text) const {
    const Element* root = worldElementOf(world);
    if (site.owner.kind == Entity::Kind::Sensor)
        root = world.findSensor(site.owner.id)->written.get();
    else if (site.model != none)
        root = world.models[site.model].element.get();
    if (chainTo(*root, element).empty())
        return {};
    return {{kind, site.owner, pathTo(*root, element), std::move(text)}};
}

std::optional<double> numberAt(const Element& element, std::string_view path) {
    return parseNumber(textAt(element, path));
}

Change setValue(const Sensor& sensor, std::string_view path, std::string text) {
    return {Change::Kind::Set, {Entity::Kind::Sensor, sensor.id}, pathOf(path), std::move(text)};
}

Change setPose(const Sensor& sensor, const std::string& xyzRpy) {
    const Element* pose = sensor.element->child("pose");
    return setValue(sensor, "pose", pose ? poseTextFor(*pose, xyzRpy) : xyzRpy);
}

Change removeFromSensor(const Sensor& sensor, const Element& element) {
    return {Change::Kind::Remove, {Entity::Kind::Sensor, sensor.id}, pathTo(*sensor.element, element)};
}

Change addChild(Entity owner, Element child) {
    return {.kind = Change::Kind::Add, .owner = std::move(owner), .child = std::move(child)};
}

Fix setting(const Sensor& sensor, const std::string& path, const std::string& text) {
    return {fmt::format("Set {} to {}", path.substr(path.rfind('/') + 1), text),
            {setValue(sensor, path, text)}};
}

Fix replaceValueFix(const Value& value, const std::string& text) {
    if (value.origins.size() != 1 || value.origins.front().kind != Origin::Kind::Literal)
        return {};
    return {.title = "Make it " + text, .splices = {{value.origins.front().span, text}}};
}

Fix appendSuffixFix(const Value& name, const std::string& ending) {
    if (name.origins.empty() || name.origins.front().span.file == noFile)
        return {};
    const Span& span = name.origins.front().span;
    return {.title = "Rename it to " + name.text + ending,
            .splices = {{{span.file, {span.range.end, span.range.end}}, ending}}};
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates) {
    std::string letters; // one byte for each character, so a Unicode look-alike counts as one edit
    for (const char c : word)
        if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80U)
            letters += c;
    const std::string hint = didYouMean(letters, candidates);
    const auto found = std::ranges::find_if(
        candidates, [&](const std::string& each) { return hint.find(inQuotes(each)) != std::string::npos; });
    return found == candidates.end() ? "" : *found;
}

bool isAnyOf(std::string_view word, std::string_view words) {
    return std::ranges::count(splitWords(words), word) > 0;
}

} // namespace rigsight
