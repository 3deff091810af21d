#include "core/formats/plugins/plugin_sites.h"

#include "core/base/text.h"
#include "core/formats/gz_systems.h"
#include "core/formats/legacy_sensor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

class SiteFinder {
public:
    explicit SiteFinder(const World& world) : world_(world), usual_(generationOf(world)) {}

    std::vector<PluginSite> find() {
        if (const Element* around = worldElementOf(world_))
            takeFrom(*around, {.host = PluginHost::World, .tree = 0});
        for (int index = 0; std::cmp_less(index, world_.models.size()); ++index)
            if (const Model& model = world_.models[index]; model.element)
                search(*model.element, modelSite(index, model.tree));
        for (int tree = 0; std::cmp_less(tree, world_.trees.size()); ++tree)
            if (const Tree& own = world_.trees[tree]; own.include && own.model != none) {
                takeFrom(*own.include, modelSite(own.model, own.parent));
                if (own.merged)
                    search(*own.root, modelSite(own.model, tree));
            }
        for (const Sensor& sensor : world_.sensors)
            if (!sensor.isPlugin() && sensor.link != none)
                takeFrom(*sensor.element, {.host = PluginHost::Sensor,
                                           .owner = {Entity::Kind::Sensor, sensor.id},
                                           .model = world_.links[sensor.link].model,
                                           .tree = sensor.tree,
                                           .link = world_.links[sensor.link].name});
        return std::move(sites_);
    }

private:
    PluginSite modelSite(int model, int tree) const {
        return {.host = PluginHost::Model,
                .owner = {Entity::Kind::Model, world_.models[model].id},
                .model = model,
                .tree = tree};
    }

    void takeFrom(const Element& holder, PluginSite site) {
        site.holder = &holder;
        for (const Element& child : holder.children) {
            if (!isPlugin(child))
                continue;
            site.element = &child;
            site.type = pluginTypeOf(child, usual_);
            sites_.push_back(site);
        }
    }

    void search(const Element& holder, const PluginSite& site) {
        takeFrom(holder, site);
        for (const Element& child : holder.children) {
            PluginSite inner = site;
            if (child.name == "link" || (child.name == "gazebo" && child.findAttribute("reference"))) {
                inner.link = child.attribute(child.name == "link" ? "name" : "reference");
                inner.host = inner.link.empty() ? PluginHost::Model : PluginHost::Link;
            } else if (child.name == "visual") {
                inner.host = PluginHost::Visual;
            } else if (child.name != "gazebo") {
                continue;
            }
            search(child, inner);
        }
    }

    const World& world_;
    Generation usual_;
    std::vector<PluginSite> sites_;
};

/// For files with no plugin that tells: what only Gazebo Classic reads.
bool looksClassic(const World& world, const std::vector<PluginSite>& sites) {
    const std::string& version = world.trees.front().root->attribute("version");
    return (!world.trees.front().urdf && version.size() == 3 && version < "1.6") ||
           std::ranges::any_of(
               sites,
               [](const PluginSite& site) { return libraryOf(*site.element).ends_with("Plugin.so"); }) ||
           std::ranges::any_of(world.sensors, [](const Sensor& sensor) {
               return sensor.seesCollisions() || sensor.kind == "multicamera" ||
                      isLegacySensor(*sensor.written);
           });
}

} // namespace

const Element* worldElementOf(const World& world) {
    return world.declared && !world.trees.empty() ? world.trees[0].root->child("world") : nullptr;
}

Generation generationOf(const World& world) {
    const Target* target = findTarget(world.target);
    return target ? target->generation : Generation::Ros1;
}

std::vector<PluginSite> pluginSitesOf(const World& world) {
    return SiteFinder(world).find();
}

PluginSite pluginNamed(const World& world, std::string_view name, const std::string& file) {
    std::vector<PluginSite> found;
    std::vector<std::string> names;
    for (const PluginSite& site : pluginSitesOf(world)) {
        if (!site.type)
            continue;
        const std::string& own = names.emplace_back(site.element->attribute("name"));
        if (own == name || site.type->name == name || site.type->family == name ||
            ("::" + site.owner.id + "::" + own).ends_with(fmt::format("::{}", name)))
            found.push_back(site);
    }
    if (found.size() == 1)
        return found.front();
    if (found.empty())
        throw Failure({file}, "plugin-unknown",
                      fmt::format("no plugin that Rigsight knows is named {}{}", inQuotes(name),
                                  didYouMean(name, names)));
    names.clear();
    for (const PluginSite& site : found)
        names.push_back(site.owner.id + "::" + site.element->attribute("name"));
    throw Failure({file}, "plugin-ambiguous",
                  fmt::format("{} could be any of {}", inQuotes(name), listed(names)));
}

std::string guessTarget(const World& world) {
    const std::vector<PluginSite> sites = pluginSitesOf(world);
    std::map<std::string, int> votes;
    for (const PluginSite& site : sites) {
        const Element& plugin = *site.element;
        const std::string system = gzSystemClassOf(plugin);
        // Rigsight's own labels and temperatures go into files of any generation.
        const int weight = system == "Label" || system.starts_with("Thermal") ? 0 : 1;
        if (!system.empty())
            votes[plugin.attribute("name").starts_with("gz") ? "harmonic" : "fortress"] += weight;
        else if (libraryOf(plugin).find("gazebo_ros") != std::string::npos)
            ++votes[(site.type && site.type->generation == Generation::Ros2) || plugin.child("ros") ||
                            libraryOf(plugin).find("ros2") != std::string::npos
                        ? "classic-ros2"
                        : "classic-ros1"];
    }
    for (const Sensor& sensor : world.sensors)
        for (const char* name : {"harmonic", "fortress", "ionic"})
            if (sensor.element->child(findTarget(name)->frameTag))
                ++votes[name];
    const auto count = [&](const char* name) { return votes.contains(name) ? votes.at(name) : 0; };
    const int classic = count("classic-ros1") + count("classic-ros2");
    const int sim = count("harmonic") + count("fortress") + count("ionic");
    if (classic > sim || (classic == sim && (classic > 0 || looksClassic(world, sites))))
        return count("classic-ros2") > count("classic-ros1") ? "classic-ros2" : "classic-ros1";
    if (count("ionic") > 0)
        return "ionic";
    const bool onlyOld = votes.contains("fortress") && !votes.contains("harmonic");
    return onlyOld || count("fortress") > count("harmonic") ? "fortress" : "harmonic";
}

} // namespace rigsight
