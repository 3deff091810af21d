#include "core/io/world_reader.h"

#include "core/base/text.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/io/devices/device_finder.h"
#include "core/io/model_format.h"
#include "core/io/plugin_sensor_reader.h"
#include "core/io/project/project_reader.h"
#include "core/io/sdf/sdf_include.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>
#include <set>

namespace rigsight {
namespace {

void readRoot(Reader& reader, const Element& root) {
    const int tree = reader.addTree({.root = reader.keep(root), .urdf = root.name == "robot"});
    if (const ModelFormat* format = formatOfRoot(root))
        return format->read(reader, tree);
    std::vector<std::string> tags;
    for (const ModelFormat& format : modelFormats())
        if (!format.rootTags.empty())
            tags.push_back(fmt::format("<{}>", format.rootTags.front()));
    throw Failure(reader.at(root), "format-unknown",
                  fmt::format("the root element is <{}>, and not one of {}", root.name, listed(tags)));
}

/// Returns the file's root element, converted to SDF if the file is neither SDF nor URDF.
const Element& openAsSdfOrUrdf(Reader& reader, const fs::path& file, bool isMain) {
    const Element& root = reader.open(file, isMain);
    const ModelFormat* format = formatOfRoot(root);
    if (!format || !format->convertToSdf)
        return root;
    reader.world().convertedFrom = format;
    reader.world().convertedRoot = reader.keep(root);
    return reader.hold(format->convertToSdf(reader, root));
}

/// Returns `root` with the overlay's contents at the end of its `<world>`. They keep their places in the
/// overlay's text, so edits of them go there.
const Element* withOverlay(Reader& reader, const Element* root, const fs::path& overlay) {
    if (overlay.empty() || !root->child("world"))
        return root;
    const Element* added = reader.open(overlay).child("world");
    if (!added)
        throw Failure({overlay.string(), 1}, "format-unknown", "the overlay holds no <world>");
    reader.world().overlay = reader.keep(*added);
    Element merged = *root;
    std::ranges::copy(
        added->children,
        std::back_inserter(std::ranges::find(merged.children, "world", &Element::name)->children));
    return &reader.hold(std::move(merged));
}

void nameLights(World& world) {
    std::set<std::string> taken;
    std::map<std::string, int> repeats; // of each name, so that the search does not start again from 2
    for (Light& light : world.lights) {
        const std::string stem = (light.link == none ? "" : world.links[light.link].id + "::") +
                                 (light.name.empty() ? "light" : light.name);
        light.id = stem;
        while (!taken.insert(light.id).second)
            light.id = fmt::format("{}_{}", stem, ++repeats[stem] + 1);
    }
}

/// Returns the world and the index of the file's standalone model, or `none` if it has none.
std::pair<World, int> readFiles(SourceSet& sources, const fs::path& file, const ReadOptions& options,
                                Diagnostics& problems) {
    World world;
    Reader reader(sources, options, world, problems);
    for (const fs::path& folder : options.searchPaths)
        if (!isFolder(folder))
            problems.warning({folder.string()}, "path-not-found", "this search path is not a folder");
    problems.add(refusedPlugins());
    const fs::path opened = isFolder(file) ? modelFileIn(reader, file) : file;
    if (const std::string cause = whyNotGenerated(opened); !cause.empty() && !sources.exists(opened))
        throw Failure({opened.string()}, "file-unreadable", cause);
    const Element& root = openAsSdfOrUrdf(reader, opened, true);
    if (options.surroundings == ReadOptions::Surroundings::WorldFile) {
        if (const Element* own = root.child("world")) {
            reader.warning(*own, "world-ignored", "the file has its own world, so the other is not used");
        } else {
            const Element& around = openAsSdfOrUrdf(reader, options.worldFile, false);
            if (!around.child("world"))
                throw Failure(reader.at(around), "format-unknown", "the file holds no <world>");
            readRoot(reader, *withOverlay(reader, &around, options.overlay));
        }
    }
    const size_t ownModel = world.models.size();
    readRoot(reader, *withOverlay(reader, &root, options.overlay));
    if (!options.overlay.empty() && !world.overlay)
        problems.warning({options.overlay.string()}, "world-ignored",
                         "the overlay is not used, because there is no world");
    readPosePlugins(reader);
    readPluginSensors(reader);
    readStoredGpsOrigins(reader);
    if (world.convertedFrom && world.convertedFrom->finish)
        world.convertedFrom->finish(reader);
    nameLights(world);
    world.devices = findDevices(world);
    if (!world.declared && world.models.empty() && world.lights.empty() && problems.empty())
        reader.warning(root, "nothing-to-show", "the file holds no world, model or light");

    world.fromUrdf = root.name == "robot";
    world.target = world.convertedRoot ? "harmonic" : guessTarget(world);
    world.staged = !world.declared && options.surroundings == ReadOptions::Surroundings::Stage;
    const bool alone = !root.child("world") && ownModel < world.models.size();
    return {std::move(world), alone ? static_cast<int>(ownModel) : none};
}

} // namespace

std::string expandedText(const fs::path& file, const ReadOptions& options, Diagnostics& problems) {
    SourceSet sources;
    if (isProjectFile(file)) {
        const Project project(sources, file);
        return expandedText(project.modelFile(), project.optionsUnder(options), problems);
    }
    World unused;
    Reader reader(sources, options, unused, problems);
    return printXmlDocument(reader.open(file, true));
}

World readWorld(SourceSet& sources, const fs::path& file, const ReadOptions& options, Diagnostics& problems) {
    if (!isProjectFile(file))
        return readFiles(sources, file, options, problems).first;
    const Project project(sources, file);
    auto [world, ownModel] = readFiles(sources, project.modelFile(), project.optionsUnder(options), problems);
    project.applyTo(world, ownModel, sources, problems);
    return std::move(world);
}

} // namespace rigsight
