#include "core/formats/world_reader.h"

#include "core/formats/gz_systems.h"
#include "core/formats/sdf_include.h"
#include "core/formats/sdf_reader.h"
#include "core/formats/urdf_reader.h"
#include "core/source/xml_printer.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

template <typename Test>
const Element* findBelow(const Element& element, Test test) {
    if (test(element))
        return &element;
    for (const Element& child : element.children)
        if (const Element* found = findBelow(child, test))
            return found;
    return nullptr;
}

void readRoot(Reader& reader, const Element& root) {
    if (root.name == "sdf" || root.name == "gazebo") // SDF 1.2 and older have <gazebo> at the root
        readSdf(reader, root);
    else if (root.name == "robot")
        readUrdf(reader, root);
    else
        throw Failure(reader.at(root), "format-unknown",
                      fmt::format("the root element is <{}>, not <sdf> or <robot>", root.name));
}

} // namespace

std::string expandedText(const fs::path& file, const ReadOptions& options, Diagnostics& problems) {
    SourceSet sources;
    World unused;
    Reader reader(sources, options.searchPaths, options.arguments, unused, problems);
    return printXmlDocument(reader.open(file));
}

World readWorld(SourceSet& sources, const fs::path& file, const ReadOptions& options, Diagnostics& problems) {
    World world;
    Reader reader(sources, options.searchPaths, options.arguments, world, problems);
    for (const fs::path& folder : options.searchPaths)
        if (!isFolder(folder))
            problems.warning({folder.string()}, "path-not-found", "this search path is not a folder");
    const Element& root = reader.open(isFolder(file) ? modelFileIn(reader, file) : file);
    if (options.surroundings == ReadOptions::Surroundings::WorldFile) {
        if (const Element* own = root.child("world")) {
            reader.warning(*own, "world-ignored", "the file has its own world, so the other is not used");
        } else {
            const Element& around = reader.open(options.worldFile);
            if (!around.child("world"))
                throw Failure(reader.at(around), "format-unknown", "the file holds no <world>");
            readRoot(reader, around);
        }
    }
    readRoot(reader, root);
    if (!world.declared && world.models.empty() && world.lights.empty())
        reader.warning(root, "nothing-to-show", "the file holds no world, model or light");

    const bool classic =
        findBelow(root, isClassicPlugin) || std::ranges::any_of(world.sensors, [](const Sensor& sensor) {
            return findBelow(*sensor.element, isClassicPlugin) != nullptr;
        });
    world.fromUrdf = root.name == "robot";
    world.target = classic ? "classic-ros1" : "harmonic";
    return world;
}

} // namespace rigsight
