#include "core/edits/migration/rewrites.h"

#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/edits/migration/xacro_conditions.h"
#include "core/edits/migration/xml_diff.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/io/world_reader.h"
#include "core/model/world.h"
#include "core/porting/plugin_port.h"
#include "core/porting/sensor_writer.h"
#include "core/resources/installed.h"
#include "core/ros/ros_files.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"
#include "core/text/xml/xml_splices.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
namespace {

/// Keeps removed text as an XML comment if the target has no counterpart for it, or if it holds xacro
/// elements, whose other branches may have such values.
void keepAsComments(Rewrite& rewrite, const std::vector<Span>& lost, const SourceSet& sources,
                    const Target& target) {
    for (Splice& splice : rewrite.splices) {
        if (splice.span.file == noFile || splice.text.starts_with("<!-- <"))
            continue;
        const SourceFile& file = sources.file(splice.span.file);
        const std::string_view old = file.slice(splice.span.range);
        std::string comment;
        for (const Span& span : lost)
            if (splice.span.contains(span))
                comment.append(comment.empty() ? fmt::format("No counterpart in {}:", target.name) : "")
                    .append(" ")
                    .append(file.slice(span.range));
        if (old.find("<xacro:") != std::string_view::npos)
            comment = fmt::format("{} to {}: {}", replacedTextHeading, target.name, trim(old));
        if (comment.empty())
            continue;
        const std::string printed = printXml(xmlComment(comment));
        splice.text = splice.text.empty() ? replaceAll(old, trim(old), printed) : splice.text + " " + printed;
    }
}

const Element* holderOf(const World& world, int tree, const Element& element) {
    const std::vector<const Element*> chain = chainTo(*world.trees[tree].root, element);
    return chain.size() < 2 ? nullptr : chain[chain.size() - 2];
}

/// Finds the topics that depend on a namespace expression that is currently empty. Such a namespace does not
/// show in the topics, so they are computed again with a marker in its place.
void followEmptyNamespace(XmlDiff& diff, const SourceSet& sources, const Element& plugin,
                          const PluginType* type, const Element* sensor, const std::string& model) {
    const PluginParam* row = type ? type->withRole("namespace") : nullptr;
    const Value* space = row ? pathOf(row->param.key).findValue(plugin) : nullptr;
    if (!space || !absoluteTopic(space->text).empty() || space->origins.empty() ||
        !plugin.span.contains(space->origins.front().span) ||
        sourceTextOf(sources, space->origins.front()).find('$') == std::string::npos)
        return;
    const std::string marker = "/namespace_marker";
    Element marked = plugin;
    putValue(marked, pathOf(row->param.key), marker);
    std::vector<std::string> topics;
    for (const Topic& topic : topicsOfPlugin(marked, *type, "", sensor))
        if (topic.name.starts_with(marker + "/"))
            topics.push_back(topic.name.substr(marker.size()));
    const bool takesModel =
        type->generation == Generation::Ros1 && type->family == "camera" && space->text.empty();
    diff.expressions.emptyNamespace = {sourceTextOf(sources, space->origins.front()), std::move(topics),
                                       takesModel ? model : ""};
}

Rewrite rewriteOf(const World& world, const SourceSet& sources, const Sensor& sensor, const Target& target,
                  bool isShared) {
    Rewrite rewrite{sensor.written.get(), holderOf(world, sensor.tree, *sensor.written)};
    if (isShared && !sensor.written->child("plugin")) {
        rewrite.topics = withOpticalFrameCloud(topicsOf(world, sensor, target));
        return rewrite;
    }
    const PortedSensor ported = portSensor(world, sensor, target, Porting::Migration, rewrite.notes);
    const Element* holder = rewrite.holder;
    XmlDiff diff(sources, *sensor.written, holder);
    if (const Element* plugin = sensor.written->child("plugin"); plugin && target.dialect == Dialect::Gz)
        followEmptyNamespace(diff, sources, *plugin, pluginTypeOf(*plugin, generationOf(world)),
                             sensor.element.get(), world.models[world.links[sensor.link].model].name);
    if (isShared)
        diff.addWherePluginWas();
    // The cameras of a multicamera may be calls of one macro, whose text cannot be split among them.
    const bool splitsMacro =
        ported.sensors.size() > 1 &&
        std::ranges::any_of(sensor.written->childrenNamed("camera"), [&](const Element* camera) {
            return !sensor.written->span.contains(camera->span);
        });
    if (isLegacySensor(*sensor.written) || splitsMacro)
        diff.replaceBy(ported.sensors);
    else
        diff.changeTo(ported.sensors);
    if (holder && !ported.modelPlugins.empty())
        diff.addAfter(*holder, holder->name == "gazebo"
                                   ? std::vector<Element>{{.name = "gazebo", .children = ported.modelPlugins}}
                                   : ported.modelPlugins);
    rewrite.splices = std::move(diff.splices);
    keepAsComments(rewrite, ported.lost, sources, target);
    rewrite.topics = withOpticalFrameCloud(ported.topics);
    return rewrite;
}

Rewrite rewriteOf(const World& world, const SourceSet& sources, const PluginSite& site,
                  const Target& target) {
    Rewrite rewrite{site.element, site.holder};
    PortedPlugin ported = portPlugin(world, site, target, sources.locate(site.element->span), rewrite.notes);
    XmlDiff diff(sources, *site.element, site.holder);
    followEmptyNamespace(diff, sources, *site.element, target.dialect == Dialect::Gz ? site.type : nullptr,
                         nullptr, "");
    if (!ported.isUnsupported)
        diff.changeTo(ported.plugins);
    else if (!isGzSystem(*site.element, "Label") &&
             !isGzSystem(*site.element, "Thermal")) // Rigsight still reads Label and Thermal
        diff.commentOut();
    if (site.holder->name == "gazebo" && ported.plugins.empty() && !ported.isUnsupported &&
        holdsOnly(sources, *site.holder, *site.element) && diff.splices.front().text.empty())
        diff.splices = {removeElement(sources, site.holder->span)};
    if (ported.sensor && site.holder->name == "gazebo")
        diff.addAfter(*site.holder, {Element{.name = "gazebo", .children = {*ported.sensor}}.set(
                                        "reference", ported.sensorHolder)});
    for (const Element& holder : site.holder->children)
        if (ported.sensor && holder.name != "plugin" && holder.attribute("name") == ported.sensorHolder)
            diff.splices.push_back(appendChild(sources, holder, *ported.sensor));
    rewrite.splices = std::move(diff.splices);
    keepAsComments(rewrite, ported.lost, sources, target);
    rewrite.topics = std::move(ported.topics);
    return rewrite;
}

/// Returns a key that distinguishes the calls of a macro: the element's name and its block's link. With
/// `spelled` these are the macro's source text, and otherwise the values for this call.
std::string callKeyOf(const Rewrite& rewrite, const SourceSet& sources, bool spelled) {
    std::string key;
    const bool holds = rewrite.holder && rewrite.holder->span.contains(rewrite.element->span);
    for (const Value* value : {rewrite.element->findAttribute("name"),
                               holds ? rewrite.holder->findAttribute("reference") : nullptr}) {
        const Span* span = value && !value->origins.empty() ? &value->origins.front().span : nullptr;
        if (span)
            key += spelled ? sources.file(span->file).slice(span->range) : value->text;
        key += "/";
    }
    return key;
}

/// Returns the text of each call inside its own `<xacro:if>`, or nullopt if no condition can distinguish the
/// calls. With `isFirstTheDefault`, a call that is added later gets the first call's text.
std::optional<std::string> conditionalText(const std::vector<std::pair<const Rewrite*, std::string>>& texts,
                                           const SourceSet& sources, bool isFirstTheDefault) {
    const Rewrite& first = *texts.front().first;
    const std::string& sample = texts.front().second;
    const std::string lead = sample.substr(0, sample.find_first_not_of(" \t\r\n"));
    std::string all = fmt::format(R"({}<xacro:property name="this_call" value="{}"/>)", lead,
                                  callKeyOf(first, sources, true));
    std::map<std::string, std::string> byKey;
    for (const auto& [rewrite, text] : texts) {
        const std::string key = callKeyOf(*rewrite, sources, false);
        const auto [known, isNew] = byKey.emplace(key, text);
        if (!first.element->fromXacro || known->second != text ||
            key.find_first_of("'\"<&$}") != std::string::npos ||
            !(trim(text).empty() || trim(text).starts_with('<')))
            return std::nullopt;
        std::string condition = fmt::format("this_call == '{}'", key);
        if (isFirstTheDefault && rewrite == &first) {
            condition = "this_call not in [";
            for (const auto& other : texts)
                if (const std::string otherKey = callKeyOf(*other.first, sources, false); otherKey != key)
                    condition += fmt::format("'{}', ", otherKey);
            condition += "]";
        }
        if (isNew && !trim(text).empty())
            all += fmt::format(R"({}<xacro:if value="${{{}}}">{}{}</xacro:if>)", lead,
                               replaceAll(condition, ", ]", "]"), text, lead);
    }
    return all;
}

/// Merges the rewrites of all calls of one macro's element, so that they have the same splices.
void reconcileCalls(const std::vector<Rewrite*>& calls, const SourceSet& sources) {
    std::map<std::tuple<FileId, size_t, size_t>, std::vector<std::pair<const Rewrite*, std::string>>> byPlace;
    for (const Rewrite* call : calls)
        for (const auto& [span, text] : call->splices)
            if (auto& texts = byPlace[{span.file, span.range.begin, span.range.end}];
                !texts.empty() && texts.back().first == call)
                texts.back().second += text;
            else
                texts.emplace_back(call, text);
    std::vector<Splice> splices;
    std::string objection;
    for (const auto& [place, texts] : byPlace) {
        const Span span{std::get<0>(place), {std::get<1>(place), std::get<2>(place)}};
        const bool alike =
            std::ranges::all_of(texts, [&](const auto& each) { return each.second == texts.front().second; });
        const bool onlySomeAdd = texts.size() < calls.size() && span.range.size() == 0 &&
                                 calls.front()->element->span.contains(span);
        const auto text = alike && !onlySomeAdd
                              ? texts.front().second
                              : conditionalText(texts, sources, texts.size() == calls.size());
        if (text)
            splices.push_back({span, *text});
        else
            objection = "the calls of its macro would each need other text; 'rigsight export' gives each";
    }
    for (Rewrite* call : calls)
        std::tie(call->splices, call->objection) = std::pair(splices, objection);
}

/// Ports the sensors and plugins as they expand now. With `only`, ports just the calls of that source text.
std::vector<Rewrite> portAll(const World& world, const RewriteRequest& request, const Span* only = nullptr) {
    const SourceSet& sources = request.sources;
    std::vector<Rewrite> rewrites;
    for (const Sensor& sensor : world.sensors)
        if (!sensor.isPlugin() && sensor.tree != none && whyNotWritable(sensor).empty() &&
            (!only || sensor.written->span == *only))
            rewrites.push_back(rewriteOf(world, sources, sensor, request.target,
                                         request.shared.contains(startOf(*sensor.written))));
    for (const PluginSite& site : pluginSitesOf(world))
        if (site.host != PluginHost::Sensor && (!only || site.element->span == *only))
            rewrites.push_back(rewriteOf(world, sources, site, request.target));

    std::map<std::pair<FileId, size_t>, std::vector<Rewrite*>> byText;
    for (Rewrite& rewrite : rewrites)
        if (std::ranges::any_of(rewrite.splices, [&](const Splice& splice) {
                return splice.span.file == noFile || isInstalled(sources.file(splice.span.file).path());
            }))
            rewrite.objection = "it is written in an installed package, which Rigsight never changes; "
                                "'rigsight export --whole' gives a migrated copy";
        else
            byText[startOf(*rewrite.element)].push_back(&rewrite);
    for (const auto& [place, calls] : byText)
        if (calls.size() > 1)
            reconcileCalls(calls, sources);
    return rewrites;
}

std::optional<std::vector<Splice>> portAgain(const RewriteRequest& request, const Span& element,
                                             const std::vector<Splice>& replacements) {
    try {
        SourceSet changed = request.sources;
        applyEdit(changed, {.splices = replacements});
        Diagnostics ignored;
        const World world = readWorld(changed, request.entryFile, request.options, ignored);
        const std::vector<Rewrite> calls = changed.size() == request.sources.size()
                                               ? portAll(world, request, &element)
                                               : std::vector<Rewrite>();
        if (!calls.empty() && calls.front().objection.empty())
            return calls.front().splices;
    } catch (const Failure&) {
        throwIfCancelled();
    }
    return std::nullopt;
}

} // namespace

std::vector<Rewrite> rewritesOf(const World& world, const RewriteRequest& request) {
    std::vector<Rewrite> rewrites = portAll(world, request);
    std::map<std::pair<FileId, size_t>, ConditionalSplices> byText;
    for (Rewrite& rewrite : rewrites) {
        const Element& element = *rewrite.element;
        if (!element.fromXacro || !rewrite.objection.empty() || !request.isApplied(element))
            continue;
        const auto [kept, isFirstCall] = byText.try_emplace(startOf(element));
        if (isFirstCall)
            kept->second = keepXacroConditions(request.sources, element, rewrite.splices,
                                               [&](const std::vector<Splice>& replacements) {
                                                   return portAgain(request, element.span, replacements);
                                               });
        rewrite.splices = kept->second.splices;
        if (const std::set<std::string>& frozen = kept->second.frozen; !frozen.empty())
            rewrite.notes.warning(
                request.sources.locate(element.span), "migrate-frozen",
                fmt::format("the new text has values that were computed from {}; update them if that changes",
                            listed({frozen.begin(), frozen.end()})));
    }
    return rewrites;
}

void addOnce(std::vector<Splice>& splices, const std::vector<Splice>& more) {
    for (const Splice& splice : more)
        if (std::ranges::none_of(splices, [&](const Splice& known) {
                return known.span == splice.span && known.text == splice.text;
            }))
            splices.push_back(splice);
}

} // namespace rigsight
