#include "core/document/migration.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/draft.h"
#include "core/document/file_copies.h"
#include "core/document/fixes.h"
#include "core/document/morph.h"
#include "core/document/surface_edits.h"
#include "core/formats/gazebo_names.h"
#include "core/formats/gz_systems.h"
#include "core/formats/legacy_sensor.h"
#include "core/formats/plugins/plugin_port.h"
#include "core/formats/sensor_writer.h"
#include "core/formats/snippet.h"
#include "core/formats/stamps.h"
#include "core/formats/world_systems.h"
#include "core/render/assets.h"
#include "core/sensors/imitation.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "core/source/installed.h"
#include "core/source/xml_parser.h"
#include "core/source/xml_splices.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// What becomes of one sensor or plugin.
struct Rewrite {
    const Element* element;
    std::vector<Splice> splices;
    std::vector<Topic> topics;
    Diagnostics notes;
};

const Element* holderOf(const World& world, int tree, const Element& element) {
    const std::vector<const Element*> chain = chainTo(*world.trees[tree].root, element);
    return chain.size() < 2 ? nullptr : chain[chain.size() - 2];
}

Rewrite rewriteOf(const World& world, const SourceSet& sources, const Sensor& sensor, const Target& target) {
    Rewrite rewrite{sensor.written.get()};
    const PortedSensor ported = portSensor(world, sensor, target, Porting::Migration, rewrite.notes);
    const Element* holder = holderOf(world, sensor.tree, *sensor.written);
    Morph morph(sources, *sensor.written, holder);
    if (isLegacySensor(*sensor.written))
        morph.replaceBy(ported.sensors);
    else
        morph.into(ported.sensors);
    if (holder && !ported.modelPlugins.empty())
        morph.addAfter(*holder,
                       holder->name == "gazebo"
                           ? std::vector<Element>{{.name = "gazebo", .children = ported.modelPlugins}}
                           : ported.modelPlugins);
    rewrite.splices = std::move(morph.splices);
    rewrite.topics = withUprightCloud(ported.topics);
    return rewrite;
}

Rewrite rewriteOf(const World& world, const SourceSet& sources, const PluginSite& site,
                  const Target& target) {
    Rewrite rewrite{site.element};
    PortedPlugin ported = portPlugin(world, site, target, sources.locate(site.element->span), rewrite.notes);
    Morph morph(sources, *site.element, site.holder);
    if (!ported.leftOver)
        morph.into(ported.plugins);
    else if (!isGzSystem(*site.element, "Label") &&
             !isGzSystem(*site.element, "Thermal")) // which Rigsight still reads
        morph.commentOut();
    if (site.holder->name == "gazebo" && ported.plugins.empty() && !ported.leftOver &&
        holdsOnly(sources, *site.holder, *site.element) && morph.splices.front().text.empty())
        morph.splices = {removeElement(sources, site.holder->span)};
    if (ported.sensor && site.holder->name == "gazebo")
        morph.addAfter(*site.holder, {Element{.name = "gazebo", .children = {*ported.sensor}}.set(
                                         "reference", ported.sensorHolder)});
    for (const Element& holder : site.holder->children)
        if (ported.sensor && holder.name != "plugin" && holder.attribute("name") == ported.sensorHolder)
            morph.splices.push_back(appendChild(sources, holder, *ported.sensor));
    rewrite.splices = std::move(morph.splices);
    rewrite.topics = std::move(ported.topics);
    return rewrite;
}

std::vector<Rewrite> rewritesOf(const World& world, const SourceSet& sources, const Target& target) {
    std::vector<Rewrite> rewrites;
    for (const Sensor& sensor : world.sensors)
        if (!sensor.isPlugin() && sensor.tree != none && whyNotWritable(sensor).empty())
            rewrites.push_back(rewriteOf(world, sources, sensor, target));
    for (const PluginSite& site : pluginSitesOf(world))
        if (site.host != PluginHost::Sensor)
            rewrites.push_back(rewriteOf(world, sources, site, target));
    return rewrites;
}

bool isSame(const Splice& a, const Splice& b) {
    return a.span == b.span && a.text == b.text;
}

/// Warns of the expressions in the text that goes and in none that comes or stays.
void noteFrozenValues(const Rewrite& rewrite, const SourceSet& sources, Diagnostics& notes) {
    std::string written;
    for (const Splice& splice : rewrite.splices)
        written += splice.text;
    std::set<std::string> lost;
    for (const Splice& splice : rewrite.splices) {
        const std::string_view old = sources.file(splice.span.file).slice(splice.span.range);
        for (size_t at = old.find('$'); at != std::string_view::npos && at + 2 < old.size();
             at = old.find('$', at + 1)) {
            const std::string_view expression =
                old.substr(at, old.find(old[at + 1] == '{' ? '}' : ')', at) + 1 - at);
            const bool namesPlugin = old.substr(0, at).find('>') == std::string_view::npos &&
                                     old.find("<plugin") != std::string_view::npos;
            if (expression.size() > 3 && !namesPlugin &&
                written.find(expression.substr(2, expression.size() - 3)) == std::string::npos)
                lost.emplace(expression);
        }
    }
    if (!lost.empty() && rewrite.element->fromXacro)
        notes.warning(sources.locate(rewrite.element->span), "migrate-frozen",
                      fmt::format("the new text no longer follows {}; put that back where it still matters",
                                  listed({lost.begin(), lost.end()})));
}

/// Why its text cannot be changed; empty when it can.
std::string objectionTo(const Rewrite& rewrite, const std::vector<Rewrite>& all, const SourceSet& sources) {
    for (const Splice& splice : rewrite.splices)
        if (splice.span.file == noFile || isInstalled(sources.file(splice.span.file).path()))
            return "it is written in an installed package, which Rigsight never changes; 'rigsight export "
                   "--whole' gives a migrated copy";
    for (const Splice& splice : rewrite.splices)
        if (sources.file(splice.span.file).slice(splice.span.range).find("<xacro:") !=
                std::string_view::npos &&
            !splice.text.starts_with("<!-- <"))
            return "its plugin holds xacro elements, whose other branches would be lost; 'rigsight export' "
                   "gives the new text";
    for (const Rewrite& twin : all)
        if (twin.element->span == rewrite.element->span &&
            !std::ranges::equal(twin.splices, rewrite.splices, isSame))
            return "the calls of its macro would each need other text; 'rigsight export' gives each";
    return "";
}

void addOnce(std::vector<Splice>& splices, const std::vector<Splice>& more) {
    for (const Splice& splice : more)
        if (std::ranges::none_of(splices, [&](const Splice& known) { return isSame(known, splice); }))
            splices.push_back(splice);
}

/// Calls `visit` with the root of each XML file that may be changed, as it is written.
void forEachOwnRoot(const SourceSet& sources, const std::function<void(const Element&)>& visit) {
    for (FileId id = 0; id < sources.size(); ++id)
        if (const SourceFile& file = sources.file(id);
            trim(file.text()).starts_with('<') && !isInstalled(file.path()))
            for (const Element& root : parseXml(sources, id, {.mayStopShort = true}))
                visit(root);
}

class Migration {
public:
    Migration(const Document& document, const Target& target, Diagnostics& notes)
        : before_(document.world()), target_(target), notes_(notes) {}

    Edit rewrite(const Document& document) {
        const SourceSet& sources = document.sources();
        const std::vector<Rewrite> rewrites = rewritesOf(before_, sources, target_);
        std::vector<Splice> splices;
        for (const Rewrite& each : rewrites) {
            if (const std::string objection = objectionTo(each, rewrites, sources); !objection.empty()) {
                notes_.warning(sources.locate(each.element->span), "migrate-left",
                               fmt::format("{} is left as it is: {}",
                                           inQuotes(each.element->attribute("name")), objection));
                continue;
            }
            addOnce(splices, each.splices);
            noteFrozenValues(each, sources, notes_);
            notes_.add(each.splices.empty() ? Diagnostics() : each.notes);
            topics_.insert(topics_.end(), each.topics.begin(), each.topics.end());
        }
        const auto minorOf = [](std::string_view version) {
            return parseNumber(version.substr(version.find('.') + 1)).value_or(0);
        };
        forEachOwnRoot(sources, [&](const Element& root) {
            if (root.name == "sdf" && minorOf(root.attribute("version")) > minorOf(target_.sdfVersion))
                splices.push_back(
                    {root.findAttribute("version")->origins.front().span, std::string(target_.sdfVersion)});
        });
        changed_ = !splices.empty();
        Edit edit;
        edit.addTogether(std::move(splices));
        return edit;
    }

    /// hector's camera shows what glows pure red as hot.
    std::vector<EditMaker> heatings() {
        std::vector<EditMaker> steps;
        if (target_.dialect == Dialect::Classic || std::ranges::none_of(before_.sensors, isHector))
            return steps;
        Assets meshes;
        Diagnostics unreadable;
        meshes.load(before_, unreadable);
        for (const Link& link : before_.links)
            for (const Visual& visual : link.visuals)
                if (visual.element && !visual.heat && glowsPureRed(visual, &meshes))
                    steps.push_back(orNote([entity = before_.trees[link.tree].urdf
                                                         ? Entity{Entity::Kind::Link, link.id}
                                                         : entityOf(link, visual)](const Document& now,
                                                                                   EditConsent) {
                        return setTemperature(now, entity, formatNumber(bodyTemperature), {.shared = true});
                    }));
        return steps;
    }

    EditMaker orNote(const EditMaker& step) {
        return [this, step](const Document& now, EditConsent consent) {
            try {
                return step(now, consent);
            } catch (const Failure& failure) {
                notes_.warning(failure.diagnostic().where, "migrate-left", failure.diagnostic().message);
                return Edit();
            }
        };
    }

    Edit addBridge(const Document& document) {
        reportLeftovers(document);
        if (const fs::path bridge = document.editedPath().parent_path() / "bridge.yaml";
            changed_ && target_.dialect == Dialect::Classic && generationOf(before_) == Generation::Sim &&
            isFile(bridge))
            notes_.warning(
                {bridge.string()}, "migrate-left",
                "the plugins take Gazebo's topic names; any that this bridge renames must be set in them");
        Edit edit;
        if (!changed_ || target_.dialect == Dialect::Classic || generationOf(before_) == Generation::Sim ||
            topics_.empty())
            return edit;
        SourceSet sources = document.sources();
        const fs::path folder = document.editedPath().parent_path();
        const fs::path bridge = pathForCopy(sources, "/bridge.yaml", folder);
        const fs::path launch = pathForCopy(sources, "/bridge.launch.py", folder);
        edit.splices = {{{sources.create(bridge, {}), {}}, bridgeYaml(topics_, target_)},
                        {{sources.create(launch, {}), {}}, launchFile(bridge.filename(), topics_, {})}};
        edit.laterFiles = std::make_shared<const SourceSet>(std::move(sources));
        notes_.note({launch.string()}, "migrate-bridge",
                    "start this beside Gazebo, and ROS has the topics under their old names");
        return edit;
    }

private:
    void reportLeftovers(const Document& document) {
        std::vector<Span> read;
        for (const PluginSite& site : pluginSitesOf(document.world()))
            read.push_back(site.element->span);
        forEachOwnRoot(document.sources(), [&](const Element& root) {
            forEachElement(root, [&](const Element& element) {
                const PluginSite site{.element = &element, .type = pluginTypeOf(element, target_.generation)};
                const bool foreign = site.type ? site.type->generation != target_.generation
                                               : isClassicPlugin(element) && target_.dialect == Dialect::Gz;
                if (foreign && std::ranges::count(read, element.span) == 0)
                    notes_.warning(
                        document.sources().locate(element.span), "migrate-left",
                        fmt::format("{} is left as it is, because these xacro arguments do not reach it",
                                    inQuotes(libraryOf(element))));
            });
        });
        for (const Problem& problem : problemsOf(document, target_))
            if (problem.severity == Severity::Error || problem.code == "world-needs-system")
                notes_.add({std::min(problem.severity, Severity::Warning), problem.code, problem.where,
                            problem.message});
    }

    const World& before_;
    const Target& target_;
    Diagnostics& notes_;
    std::vector<Topic> topics_;
    bool changed_ = false;
};

} // namespace

Edit migrate(const Document& document, const Target& target, Diagnostics& notes) {
    if (document.world().uwsim)
        throw Failure({document.file().string()}, "edit-ineffective",
                      "a UWSim scene is not migrated in place; export it whole for that target");
    Migration migration(document, target, notes);
    std::vector<EditMaker> steps{[&](const Document& now, EditConsent) { return migration.rewrite(now); }};
    std::ranges::move(migration.heatings(), std::back_inserter(steps));
    steps.emplace_back([&](const Document& now, EditConsent) {
        return fixAll(
            now, target,
            [](const Problem& problem) {
                return problem.code == "sensors-system-missing" || problem.code == "joint-merged";
            },
            {}, notes);
    });
    steps.emplace_back([&](const Document& now, EditConsent) { return migration.addBridge(now); });
    Edit edit = inTurn(document, steps, {});
    edit.label = fmt::format("Migrate to {}", target.name);
    return edit;
}

Edit fixAllAndBridge(const Document& document, const Target& target,
                     const std::function<bool(const Problem&)>& wanted, EditConsent consent,
                     Diagnostics& told) {
    bool ported = false;
    const auto fix = [&](const Document& now, EditConsent) {
        Edit edit = fixAll(now, target, wanted, consent, told);
        ported = std::ranges::any_of(told, [](const Diagnostic& line) {
            return line.code == "fixed" && line.message.starts_with("plugin-dialect");
        });
        return edit;
    };
    const auto bridge = [&](const Document& now, EditConsent) {
        if (!ported || document.world().uwsim)
            return Edit();
        Diagnostics notes;
        Migration migration(document, target, notes);
        migration.rewrite(document); // only for the topics
        Edit edit = migration.addBridge(now);
        if (!edit.splices.empty())
            edit.remarks.emplace_back("a bridge beside the file keeps the ROS names of the topics");
        return edit;
    };
    Edit edit = inTurn(document, {fix, bridge}, consent);
    edit.label = "Fix problems";
    return edit;
}

void portOne(Draft& draft, const Element& element, const Target& target) {
    const std::vector<Rewrite> rewrites = rewritesOf(draft.world(), draft.sources(), target);
    const auto own = std::ranges::find(rewrites, &element, &Rewrite::element);
    const std::string objection =
        own == rewrites.end() ? "it is on no link" : objectionTo(*own, rewrites, draft.sources());
    if (!objection.empty())
        throw Failure(draft.sources().locate(element.span), "edit-ineffective",
                      "this cannot be rewritten: " + objection);
    std::vector<Splice> splices = own->splices;
    // A model's plugin and the sensor that takes over its topic go together.
    for (const Sensor& sensor : draft.world().sensors)
        if (const auto site = modelPluginOf(draft.world(), sensor); site && site->element == &element)
            addOnce(splices, rewriteOf(draft.world(), draft.sources(), sensor, target).splices);
    for (const Diagnostic& note : own->notes)
        draft.remark(note.message);
    for (const Topic& topic : own->topics)
        if (!topic.gzName.empty() && topic.gzName != topic.name)
            draft.remark(fmt::format("bridge {} as {}", topic.gzName, topic.name));
    draft.splice(splices);
}

} // namespace rigsight
