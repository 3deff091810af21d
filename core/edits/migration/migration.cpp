#include "core/edits/migration/migration.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/branches.h"
#include "core/edits/draft/draft.h"
#include "core/edits/draft/file_copies.h"
#include "core/edits/migration/fixes.h"
#include "core/edits/migration/regression_guard.h"
#include "core/edits/migration/rewrites.h"
#include "core/edits/scene/surface_edits.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/control_plugins.h"
#include "core/io/model_format.h"
#include "core/model/ros_names.h"
#include "core/porting/plugin_port.h"
#include "core/render/assets/assets.h"
#include "core/resources/installed.h"
#include "core/ros/launch_files.h"
#include "core/ros/ros_files.h"
#include "core/sensors/hector/hector_thermal.h"
#include "core/text/xml/xml_parser.h"

#include "core/edits/devices/device_macro.h"
#include "core/edits/scene/overlay.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/gazebo/world_systems.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

/// Calls `visit` with the unexpanded root of each XML file that is not installed.
void forEachOwnRoot(const SourceSet& sources, const std::function<void(const Element&)>& visit) {
    for (FileId id = 0; id < sources.size(); ++id)
        if (const SourceFile& file = sources.file(id);
            trim(file.text()).starts_with('<') && !isInstalled(file.path()))
            for (const Element& root : parseXml(sources, id, {.allowFragment = true}))
                visit(root);
}

/// Returns the reference on the problem's line, or null if there is none.
const Reference* referenceAt(const Document& document, const Problem& problem) {
    const auto found = std::ranges::find_if(document.world().references, [&](const Reference& reference) {
        const SourceLocation where = document.sources().locate(reference.span);
        return where.file == problem.where.file && where.line == problem.where.line;
    });
    return found == document.world().references.end() ? nullptr : &*found;
}

size_t classicPluginCountOf(const World& world) {
    return std::ranges::count_if(pluginSitesOf(world),
                                 [](const PluginSite& site) { return isClassicPlugin(*site.element); });
}

class Migration {
public:
    Migration(const Document& document, const Target& target, Diagnostics& notes)
        : before_(document.world()), target_(target), notes_(notes) {}

    Edit rewrite(const Document& document) {
        SourceSet sources = document.sources();
        std::vector<Splice> splices;
        std::vector<Branch> branches = branchesOf(document, sources);
        source_ = sourceDialectOf(before_, branches, target_);
        ElementPlaces leftAlone;
        std::erase_if(branches, [&](const Branch& branch) {
            const World& world = *branch.snapshot.world;
            const bool mixes = mixesSimulators(branch, before_);
            if (!mixes && !isForOtherSimulator(world, source_))
                return false;
            for (const PluginSite& site : pluginSitesOf(world))
                leftAlone.insert(startOf(*site.element));
            for (const Sensor& sensor : world.sensors)
                if (!mixes && source_ != target_.dialect)
                    shared_.insert(startOf(*sensor.written));
            return true;
        });
        entryFile_ = document.entryFile();
        // A macro that Rigsight generated is generated again, which also covers the streams that are off.
        regenerated_ = regeneratedMacros(before_, sources, target_, [&](Document& device) {
            Diagnostics ignored;
            device.apply(Migration(device, target_, ignored).rewrite(device));
        });
        for (const auto& [file, own] : regenerated_)
            addOnce(splices, own);
        for (const Branch& branch : branches)
            for (const Sensor& sensor : branch.snapshot.world->sensors)
                if (sensor.written->child("plugin"))
                    withPlugin_.insert(startOf(*sensor.written));
        topics_ = rewriteWorld(before_, document.options(), sources, splices);
        for (const Branch& branch : branches)
            noteBranchTopics(branch, rewriteWorld(*branch.snapshot.world, branch.options, sources, splices));
        visited_.merge(leftAlone);
        renameControlHardware(sources, splices);
        reportUnreached(sources);
        const int newest = minorOfSdfVersion(target_.sdfVersion);
        forEachOwnRoot(sources, [&](const Element& root) {
            if (root.name == "sdf" && minorOfSdfVersion(root.attribute("version")) > newest)
                splices.push_back(
                    {root.findAttribute("version")->origins.front().span, std::string(target_.sdfVersion)});
        });
        changed_ = !splices.empty();
        Edit edit;
        edit.addTogether(std::move(splices));
        edit.laterFiles = std::make_shared<const SourceSet>(std::move(sources));
        return edit;
    }

    /// Returns edits that give a temperature to the emissive pure red visuals, which hector's thermal camera
    /// shows as hot.
    std::vector<EditMaker> temperatureEdits() {
        std::vector<EditMaker> steps;
        if (target_.dialect == Dialect::Classic || std::ranges::none_of(before_.sensors, isHector))
            return steps;
        Assets meshes;
        Diagnostics unreadable;
        meshes.load(before_, unreadable);
        for (const Link& link : before_.links)
            for (const Visual& visual : link.visuals)
                if (visual.element && !visual.heat && isHotForHector(visual, &meshes))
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
            changed_ && target_.dialect == Dialect::Classic && source_ == Dialect::Gz && isFile(bridge))
            notes_.warning(
                {bridge.string()}, "migrate-left",
                "the plugins take Gazebo's topic names; any that this bridge renames must be set in them");
        Edit edit;
        if (!changed_ || target_.dialect == Dialect::Classic || source_ == Dialect::Gz)
            return edit;
        if (!branchesWithTopics_.empty())
            notes_.warning(
                {document.file().string()}, "migrate-bridge",
                fmt::format("there are other topics with {}; 'rigsight export' with those arguments "
                            "writes their bridge",
                            join(branchesWithTopics_, ", or ")));
        for (const Sensor& sensor : document.world().sensors)
            if (regenerated_.contains(sensor.written->span.file))
                std::ranges::copy(withOpticalFrameCloud(topicsOf(document.world(), sensor, target_)),
                                  std::back_inserter(topics_));
        if (topics_.empty())
            return edit;
        if (const auto command = std::ranges::find(topics_, "command", &Topic::role);
            command != topics_.end() && command->type != velocityCommandTypeOf(target_))
            notes_.warning(
                {document.file().string()}, "migrate-bridge",
                fmt::format("{} now takes TwistStamped, as Nav2 sends it from Kilted on; for Twist, change "
                            "its type in the bridge",
                            command->name));
        SourceSet sources = document.sources();
        const fs::path folder = document.editedPath().parent_path();
        const fs::path bridge = pathForCopy(sources, "/bridge.yaml", folder);
        const fs::path launch = pathForCopy(sources, "/bridge.launch.py", folder);
        edit.splices = {{{sources.create(bridge, {}), {}}, bridgeYaml(topics_, target_)},
                        {{sources.create(launch, {}), {}}, launchFile(bridge.filename(), topics_, {})}};
        edit.laterFiles = std::make_shared<const SourceSet>(std::move(sources));
        notes_.note({launch.string()}, "migrate-bridge",
                    "start this beside Gazebo, and the converted plugins' topics keep their ROS names");
        return edit;
    }

private:
    /// Adds a note unless it is a duplicate, since several sensors often leave the same work to do.
    void addNote(Diagnostic note) {
        if (note.code == "export-silent")
            note.severity = Severity::Error;
        if (std::ranges::count(notes_, note.message, &Diagnostic::message) == 0 ||
            note.code == "migrate-frozen")
            notes_.add(note);
    }

    void noteBranchTopics(const Branch& branch, const std::vector<Topic>& topics) {
        if (branch.changes.size() == 1 && std::ranges::any_of(topics, [&](const Topic& topic) {
                return std::ranges::count(topics_, topic.name, &Topic::name) == 0;
            }))
            branchesWithTopics_.push_back(branch.text());
    }

    /// Adds the splices for one branch's world, skipping the elements that an earlier branch has rewritten.
    /// Returns the world's topics.
    std::vector<Topic> rewriteWorld(const World& world, const ReadOptions& options, const SourceSet& sources,
                                    std::vector<Splice>& splices) {
        std::vector<Topic> topics;
        const ElementPlaces earlier = visited_;
        ElementPlaces reported;
        for (const PluginSite& site : pluginSitesOf(world))
            if (site.host == PluginHost::Sensor)
                visited_.insert(startOf(*site.element));

        const auto isNew = [&](const Element& element) {
            return !earlier.contains(startOf(element)) && !regenerated_.contains(element.span.file);
        };
        for (const Rewrite& each :
             rewritesOf(world, {sources, entryFile_, options, target_, shared_, isNew})) {
            const auto place = startOf(*each.element);
            // A sensor whose plugin cannot be kept under its condition is rewritten in the branch that has
            // the plugin.
            const bool waitsForPlugin =
                !each.element->child("plugin") && withPlugin_.contains(place) &&
                std::ranges::count(each.notes, "migrate-frozen", &Diagnostic::code) > 0;
            if (waitsForPlugin || regenerated_.contains(each.element->span.file))
                continue;
            visited_.insert(place);
            if (!each.objection.empty()) {
                notes_.warning(sources.locate(each.element->span), "migrate-left",
                               fmt::format("{} is left as it is: {}",
                                           inQuotes(each.element->attribute("name")), each.objection));
                continue;
            }
            topics.insert(topics.end(), each.topics.begin(), each.topics.end());
            if (earlier.contains(place))
                reportPluginsLeftIn(*each.element, sources, splices);
            if (earlier.contains(place) || each.splices.empty())
                continue;
            addOnce(splices, each.splices);
            // All calls of a macro share its text, so its notes are reported once.
            for (const Diagnostic& note : reported.insert(place).second ? each.notes : Diagnostics())
                addNote(note);
        }
        return topics;
    }

    /// Warns of the Gazebo Classic plugins that a branch adds to a sensor which was rewritten without them.
    void reportPluginsLeftIn(const Element& sensor, const SourceSet& sources,
                             const std::vector<Splice>& splices) {
        for (const Element& plugin : sensor.children) {
            const auto replacesIt = [&](const Splice& splice) { return splice.span.contains(plugin.span); };
            if (target_.dialect == Dialect::Gz && isClassicPlugin(plugin) &&
                std::ranges::none_of(splices, replacesIt))
                notes_.warning(sources.locate(plugin.span), "migrate-left",
                               fmt::format("{} is left as it is, because only other xacro arguments add it "
                                           "to its sensor; move its settings into the sensor by hand",
                                           inQuotes(libraryOf(plugin))));
        }
    }

    /// Renames the ros2_control hardware plugin. The name may be a macro parameter's default and be compared
    /// in conditions, so every occurrence is changed, unless the files choose between it and the target's.
    void renameControlHardware(const SourceSet& sources, std::vector<Splice>& splices) const {
        const ControlPlugins* wanted = controlPluginsFor(target_);
        bool chooses = false;
        for (FileId id = 0; wanted && id < sources.size(); ++id)
            chooses |= sources.file(id).text().find(wanted->hardware) != std::string::npos;
        for (FileId id = 0; wanted && id < sources.size(); ++id)
            for (const ControlPlugins& old : controlPlugins()) {
                const std::string& text = sources.file(id).text();
                if (loadsIn(target_, old) || old.dialect != source_ || isInstalled(sources.file(id).path()))
                    continue;
                for (size_t at = text.find(old.hardware); at != std::string::npos;
                     at = text.find(old.hardware, at + 1))
                    if (const Span span{id, {at, at + old.hardware.size()}};
                        (!chooses || trim(std::string_view(text).substr(0, at)).ends_with("<plugin>")) &&
                        std::ranges::none_of(splices,
                                             [&](const Splice& other) { return other.span.contains(span); }))
                        splices.push_back({span, std::string(wanted->hardware)});
            }
    }

    /// Warns of the plugins that no branch contains. Call this before the splices are applied.
    void reportUnreached(const SourceSet& sources) {
        std::vector<std::string> places;
        SourceLocation first;
        forEachOwnRoot(sources, [&](const Element& root) {
            forEachElement(root, [&](const Element& element) {
                const PluginType* type = pluginTypeOf(element, target_.generation);
                const bool foreign = type ? type->generation != target_.generation
                                          : isClassicPlugin(element) && target_.dialect == Dialect::Gz;
                if (!foreign || visited_.contains(startOf(element)) ||
                    regenerated_.contains(element.span.file))
                    return;
                const SourceLocation where = sources.locate(element.span);
                first = places.empty() ? where : first;
                places.push_back(fmt::format("{} in {}:{}", libraryOf(element),
                                             fs::path(where.file).filename().string(), where.line));
            });
        });
        if (!places.empty())
            notes_.warning(
                first, "migrate-left",
                fmt::format("{} left as written, because no xacro arguments were found that reach {}: {}",
                            places.size() == 1 ? "a plugin is" : counted(places.size(), "plugin") + " are",
                            places.size() == 1 ? "it" : "them", listed(places)));
    }

    void reportLeftovers(const Document& document) {
        for (const Problem& problem : problemsOf(document, target_))
            if (problem.severity == Severity::Error)
                notes_.add(problem);
            else if (problem.code == "stereo-baseline" && changed_ && target_.dialect == Dialect::Gz)
                notes_.error(problem.where, problem.code, problem.message);
            // A missing include is a warning, since Gazebo may find what Rigsight does not. It is an error if
            // the model's folder exists but lacks its file, since Gazebo cannot load that either.
            else if (const Reference* missing =
                         problem.code == "include-not-found" ? referenceAt(document, problem) : nullptr)
                notes_.add({missing->file.empty() ? Severity::Warning : Severity::Error, problem.code,
                            problem.where, "what this includes is not migrated: " + problem.message});
        std::set<std::string> systems;
        for (const Sensor& sensor : document.world().sensors)
            systems.insert(systemForType(sensor.type));
        systems.erase("");
        if (target_.dialect == Dialect::Gz && !document.world().declared && !systems.empty())
            notes_.warning(
                {document.file().string()}, "world-needs-system",
                fmt::format(
                    "the world must load the system{} {}{}; 'rigsight check WORLD --fix' adds what it lacks",
                    systems.size() > 1 ? "s" : "", listed({systems.begin(), systems.end()}),
                    systems.contains("NavSat") ? ", and have <spherical_coordinates>" : ""));
    }

    const World& before_;
    const Target& target_;
    Diagnostics& notes_;
    fs::path entryFile_;
    Dialect source_ = Dialect::Classic;
    std::vector<Topic> topics_;
    std::vector<std::string> branchesWithTopics_;
    ElementPlaces visited_;    ///< The sensors and plugins seen in any branch.
    ElementPlaces shared_;     ///< The sensors in branches that already serve the target's simulator.
    ElementPlaces withPlugin_; ///< The sensors that have a plugin in some branch.
    std::map<FileId, std::vector<Splice>> regenerated_;

    bool changed_ = false;
};

/// hector's GPS states its origin itself, and the sensor that replaces it takes the world's. So the world
/// gets the origin that held before the plugin was migrated.
void keepGpsOrigin(Draft& draft, const World& before, const Target& target) {
    if (const Georeference origin = sharedGpsOriginOf(before);
        target.dialect == Dialect::Gz && origin != sharedGpsOriginOf(draft.world()) && lacksGpsOrigin(draft))
        draft.add({.inWorld = true}, sphericalCoordinatesElement(origin));
}

} // namespace

Edit migrate(const Document& document, const Target& target, Diagnostics& notes) {
    if (document.world().convertedRoot)
        throw Failure({document.file().string()}, "edit-ineffective",
                      fmt::format("{} is not migrated in place; export it whole for that target",
                                  document.world().convertedFrom->title));
    Migration migration(document, target, notes);
    std::vector<EditMaker> steps{[&](const Document& now, EditConsent) {
        Edit edit = migration.rewrite(now);
        RegressionGuard(now, target, RegressionGuard::Work::Migrating).admit(now, edit, "plugin-dialect");
        return edit;
    }};
    std::ranges::move(migration.temperatureEdits(), std::back_inserter(steps));
    steps.push_back(migration.orNote([&](const Document& now, EditConsent) {
        return Draft::make(now, "", {.shared = true},
                           [&](Draft& draft) { keepGpsOrigin(draft, document.world(), target); });
    }));
    steps.emplace_back([&](const Document& now, EditConsent) {
        return fixAll(
            now, target,
            [&](const Problem& problem) {
                return problem.stopsLoading ||
                       (problem.code == "stereo-baseline" && target.dialect == Dialect::Gz) ||
                       problem.code == "sensors-system-missing" || problem.code == "joint-merged" ||
                       problem.code == "gps-origin-missing";
            },
            {.shared = true}, notes);
    });
    steps.emplace_back([&](const Document& now, EditConsent) { return migration.addBridge(now); });
    Edit edit = chainEdits(document, steps, {});
    edit.label = fmt::format("Migrate to {}", target.name);
    return edit;
}

Edit fixAllAndBridge(const Document& document, const Target& target,
                     const std::function<bool(const Problem&)>& wanted, EditConsent consent,
                     Diagnostics& report) {
    const auto fix = [&](const Document& now, EditConsent) {
        return fixAll(now, target, wanted, consent, report);
    };
    const auto bridge = [&](const Document& now, EditConsent) {
        if (classicPluginCountOf(now.world()) >= classicPluginCountOf(document.world()) ||
            document.world().convertedRoot)
            return Edit();
        Diagnostics notes;
        Migration migration(document, target, notes);
        migration.rewrite(document); // run only to collect the topics
        Edit edit = migration.addBridge(now);
        if (!edit.splices.empty())
            edit.remarks.emplace_back("a bridge beside the file keeps the ROS names of the topics");
        return edit;
    };
    Edit edit = chainEdits(document, {fix, bridge}, consent);
    edit.label = "Fix problems";
    return edit;
}

void portOne(Draft& draft, const Element& element, const Target& target) {
    const std::vector<Rewrite> rewrites =
        rewritesOf(draft.world(), {draft.sources(),
                                   draft.original().entryFile(),
                                   draft.original().options(),
                                   target,
                                   {},
                                   [&](const Element& each) { return each.span == element.span; }});
    const auto own = std::ranges::find(rewrites, &element, &Rewrite::element);
    const std::string objection = own == rewrites.end() ? "it is on no link" : own->objection;
    if (!objection.empty())
        throw Failure(draft.locate(element.span), "edit-ineffective",
                      "this cannot be rewritten: " + objection);
    std::vector<Splice> splices = own->splices;
    // A model's plugin must be migrated together with the sensor that takes over its topic.
    for (const Sensor& sensor : draft.world().sensors)
        if (const auto site = modelPluginOf(draft.world(), sensor); site && site->element == &element)
            for (const Rewrite& other : rewrites)
                if (other.element == sensor.written.get() && other.objection.empty())
                    addOnce(splices, other.splices);
    for (const Diagnostic& note : own->notes)
        draft.remark(note.message);
    for (const Topic& topic : own->topics)
        if (!topic.gzName.empty() && topic.gzName != topic.name)
            draft.remark(fmt::format("bridge {} as {}", topic.gzName, topic.name));
    draft.splice(splices);
    keepGpsOrigin(draft, draft.original().world(), target);
}

} // namespace rigsight
