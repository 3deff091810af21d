#include "core/formats/model_topics.h"

#include "core/formats/plugins/plugin_sites.h"
#include "core/formats/uwsim/uwsim_interfaces.h"
#include "core/sensors/kinds.h"
#include "core/sensors/plugin_settings.h"
#include "core/source/element.h"

namespace rigsight {

std::vector<Topic> statedTopicsOf(const World& world, const Sensor& sensor) {
    const Target* target = findTarget(world.target);
    if (!sensor.element || !target)
        return {};
    if (auto topics = uwsimTopicsOf(world, sensor))
        return std::move(*topics);
    if (const std::string& topic = sensor.element->childText("topic");
        kindOf(sensor).isCustom() && !topic.empty())
        return {{.role = "own", .name = absoluteTopic(topic)}};
    // Its own plugin names its topics, also in a world that is written for another generation.
    const Element* plugin = sensor.isPlugin() ? sensor.element.get() : pluginOf(sensor);
    if (const PluginType* type = plugin ? pluginTypeOf(*plugin, target->generation) : nullptr;
        type && type->generation != target->generation)
        target = &*std::ranges::find(targets(), type->generation, &Target::generation);
    return topicsOf(world, sensor, *target);
}

std::vector<std::pair<int, Topic>> topicsOfModels(const World& world) {
    std::vector<std::pair<int, Topic>> topics = uwsimVehicleTopicsOf(world);
    for (const PluginSite& site : pluginSitesOf(world))
        if (site.type && site.model != none && site.host == PluginHost::Model && !world.uwsim)
            for (Topic& topic : topicsOfPlugin(*site.element, *site.type, world.models[site.model].name))
                topics.emplace_back(site.model, std::move(topic));
    return topics;
}

} // namespace rigsight
