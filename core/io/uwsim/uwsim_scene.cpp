#include "core/io/uwsim/uwsim_scene.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/gz_systems.h"
#include "core/io/reader.h"
#include "core/io/uwsim/uwsim_device_reader.h"
#include "core/io/uwsim/uwsim_forms.h"
#include "core/io/uwsim/uwsim_interfaces.h"
#include "core/io/uwsim/uwsim_values.h"
#include "core/io/uwsim/uwsim_writer.h"
#include "core/model/world.h"
#include "core/sensors/params/param.h"
#include "core/text/xml/element_path.h"

#include <fmt/core.h>

#include <utility>

namespace rigsight {
namespace {

std::string spelledTriple(const Vec3& values) {
    return formatNumbers(std::span(values.data(), 3));
}

/// Returns the model's joints in the order of UWSim's `<jointValues>`: depth first from the root, with each
/// link's joints sorted by name. Fixed and mimic joints are left out.
std::vector<int> jointsInUwsimOrder(const World& world, int model) {
    std::map<std::string, int> left;
    std::set<int> children;
    for (int index = 0; std::cmp_less(index, world.joints.size()); ++index)
        if (world.joints[index].model == model) {
            left[world.joints[index].name] = index;
            children.insert(world.joints[index].child);
        }
    std::vector<int> order;
    std::set<int> seen;
    const std::function<void(int)> visit = [&](int index) {
        const Joint& joint = world.joints[index];
        if (!seen.insert(index).second)
            return;
        if (joint.moves() && joint.leader == none)
            order.push_back(index);
        for (const auto& entry : left)
            if (world.joints[entry.second].parent == joint.child)
                visit(entry.second);
    };
    for (const auto& entry : left)
        if (!children.contains(world.joints[entry.second].parent))
            visit(entry.second);
    return order;
}

class SceneReader {
public:
    SceneReader(Reader& reader, const Element& scene)
        : reader_(reader), scene_(scene), file_(reader.at(scene).file), values_(reader, &scene) {}

    Element read() {
        Element world = named("world", file_.stem().stem().string());
        addSurroundings(world);
        for (const Element* vehicle : scene_.childrenNamed("vehicle"))
            world.add(withSourceSpan(*vehicle, includeOf(*vehicle)));
        for (ClassId label = 0; const Element* object : scene_.childrenNamed("object"))
            world.add(withSourceSpan(*object, modelOf(*object, ++label)));
        for (const Element* holder : scene_.childrenNamed("rosInterfaces"))
            for (const Element* entry : uwsimEntriesOf(*holder))
                if (const Element* mention = mentionIn(*entry);
                    mention && std::ranges::count(claimed_, entry) == 0)
                    reader_.warning(
                        *mention, "name-unknown",
                        fmt::format("<{}> names {}, and the scene has nothing of its kind by that name",
                                    entry->name, inQuotes(mention->value.text)));
        Element root{.name = "sdf", .children = {std::move(world)}};
        return withSourceSpan(scene_, root.set("version", "1.9"));
    }

private:
    void addSurroundings(Element& world) const {
        for (const char* offset : {"offsetp", "offsetr"})
            values_.in("simParams").triple(offset); // read only to report invalid values
        const UwsimValues ocean = values_.in("oceanState");
        Element& water = world.add("rigsight:water").set("xmlns:rigsight", std::string(ownNamespace));
        water.add("surface", formatNumber(ocean.number("oceanSurfaceHeight", 0)));
        if (ocean.has("fog") || ocean.has("attenuation"))
            water.add("attenuation", spelledTriple(ocean.triple("attenuation", "rgb").array() +
                                                   ocean.in("fog").number("density", 0, {0, 100})));
        if (ocean.in("fog").has("color"))
            water.add("backscatter", spelledTriple(ocean.in("fog").triple("color", "rgb")));
        if (values_.has("nedOrigin")) {
            Element& globe = world.add("spherical_coordinates");
            globe.add("surface_model", "EARTH_WGS84");
            globe.add("latitude_deg", formatNumber(values_.in("nedOrigin").number("lat", 0, {-90, 90})));
            globe.add("longitude_deg", formatNumber(values_.in("nedOrigin").number("lon", 0, {-360, 360})));
        }
        putValue(world, pathOf("scene/background"), "0.6 0.75 0.9 1");
        Element& sun = world.add(named("light", "uwsim_sun")).set("type", "directional");
        sun.add("direction", "0.4 0.3 -0.85");
        sun.add("diffuse", "0.9 0.9 0.9 1");
        sun.add("cast_shadows", "true");
    }

    std::string nameOf(const Element& element) const {
        if (uwsimNameOf(element).empty())
            reader_.error(element, "name-missing", fmt::format("<{}> has no <name>", element.name));
        return uwsimNameOf(element).empty() ? element.name : uwsimNameOf(element);
    }

    std::string poseTextOf(const Element& element) const {
        return formatNumbers(xyzRpyOf(worldFromSceneOf(scene_) * UwsimValues(reader_, &element).pose()), 15);
    }

    /// Resolves a mesh's file. Returns nullopt for an OpenSceneGraph format with no converted copy beside it.
    std::optional<std::string> meshFor(const Element& user, const std::string& name) const {
        const std::string ending = toLower(fs::path(name).extension().string());
        if (!ending.starts_with(".osg") && ending != ".ive")
            return findUwsimData(file_, name);
        for (const char* other : {".obj", ".dae", ".stl"})
            if (std::string copy = findUwsimData(file_, fs::path(name).replace_extension(other));
                copy.starts_with('/') && isFile(copy))
                return copy;
        reader_.warning(user, "mesh-unreadable",
                        fmt::format("a box stands in for {}, which only OpenSceneGraph reads; osgconv can "
                                    "make an .obj of the same name beside it",
                                    inQuotes(name)));
        return std::nullopt;
    }

    Element modelOf(const Element& object, ClassId label) const {
        const UwsimValues values(reader_, &object);
        const Vec3 scale = values.triple("scaleFactor", "xyz", Vec3::Ones());
        values.triple("offsetr");
        Pose linkFromMesh = offsetTurnOf(&object) * Eigen::Translation3d(-values.triple("offsetp"));
        linkFromMesh.translation().array() *= scale.array();
        Element visual = named("visual", "visual");
        if (const auto mesh =
                meshFor(object.child("file") ? *object.child("file") : object, object.childText("file"))) {
            visual.add("pose", formatNumbers(xyzRpyOf(linkFromMesh), 15));
            putValue(visual, pathOf("geometry/mesh/uri"), *mesh);
            putValue(visual, pathOf("geometry/mesh/scale"),
                     spelledTriple(linkFromMesh.linear().transpose().cwiseAbs2() * scale));
        } else {
            putValue(visual, pathOf("geometry/box/size"), "0.5 0.5 0.5");
            putValue(visual, pathOf("material/diffuse"), "0.9 0.3 0.8 1");
        }
        Element model = named("model", nameOf(object));
        model.add("static", "true");
        model.add("pose", poseTextOf(object));
        model.add(named("link", "link")).add(std::move(visual));
        model.add(gzSystemElement("Label")).add("label", std::to_string(label));
        reader_.world().classNames[label] = model.attribute("name");
        return model;
    }

    /// Returns the vehicle's `<robot>`. If its URDF is missing, it has only the links that its devices name.
    Element robotOf(const Element& vehicle) const {
        const Element& user = vehicle.child("file") ? *vehicle.child("file") : vehicle;
        const std::string file =
            reader_.findFile(user, findUwsimData(file_, vehicle.childText("file")), "vehicle's URDF");
        if (file.empty())
            return withSourceSpan(vehicle, named("robot", nameOf(vehicle)));
        Element robot = reader_.open(file);
        if (robot.name != "robot")
            throw Failure(reader_.at(user), "format-unknown",
                          inQuotes(vehicle.childText("file")) + " is not a URDF");
        forEachElement(robot, [&](Element& part) {
            if (part.name != "mesh")
                return;
            const std::string name = part.attribute("filename");
            if (const auto mesh = meshFor(part, name); !mesh)
                part = withSourceSpan(part, Element{.name = "box"}.set("size", "0.1 0.1 0.1"));
            else if (*mesh != name)
                part.set("filename", *mesh);
        });
        return robot;
    }

    /// Returns the name of the device's link. Reports an error and returns an empty string if it is unknown.
    std::string linkOf(const Element& device, const Element& robot) const {
        std::vector<std::string> links;
        for (const Element* link : robot.childrenNamed("link"))
            links.push_back(link->attribute("name"));
        const Element* stated = device.child(device.child("relativeTo") ? "relativeTo" : "target");
        if (!stated || stated->value.text.empty())
            return links.empty() ? "base_link" : links.front();
        const std::string& name = stated->value.text;
        if (links.empty() || std::ranges::count(links, name) > 0)
            return name;
        if (const Element* joint = PathStep{"joint", 0, name}.findIn(robot))
            return textAt(*joint, "child/@link");
        reader_.error(
            *stated, "frame-unknown",
            fmt::format("the vehicle has no link named {}{}", inQuotes(name), didYouMean(name, links)));
        return "";
    }

    Element includeOf(const Element& vehicle) {
        Element robot = robotOf(vehicle);
        for (const Element* device : uwsimEntriesOf(vehicle)) {
            std::ranges::copy(interfacesOf(scene_, *device), std::back_inserter(claimed_));
            Element block{.name = "gazebo", .children = partsOfDevice(reader_, scene_, *device)};
            if (const std::string link = linkOf(*device, robot); !link.empty())
                robot.add(withSourceSpan(*device, block.set("reference", link)));
        }
        std::ranges::copy(interfacesOf(scene_, vehicle), std::back_inserter(claimed_));
        for (const Element* entry : interfacesOf(scene_, vehicle))
            if (entry->name == "PATToROSOdom") {
                Element plugin = gzSystemElement("OdometryPublisher");
                plugin.add("odom_topic", entry->childText("topic"));
                plugin.add("odom_frame", "world");
                plugin.add("dimensions", "3");
                plugin.add("odom_publish_frequency",
                           formatNumber(UwsimValues(reader_, entry).number("rate", 10, Reader::notNegative)));
                robot.add(withSourceSpan(*entry, {.name = "gazebo", .children = {plugin}}));
            }
        if (UwsimValues(reader_, &vehicle).triple("scaleFactor", "xyz", Vec3::Ones()) != Vec3::Ones())
            reader_.warning(*vehicle.child("scaleFactor"), "setting-unapplied",
                            "the vehicle is shown at the size that its URDF gives");
        Element include{.name = "include"};
        include.add("name", nameOf(vehicle));
        include.add("uri", reader_.addVirtualFile(std::move(robot)));
        include.add("pose", poseTextOf(vehicle));
        return include;
    }

    Reader& reader_;
    const Element& scene_;
    fs::path file_;
    UwsimValues values_;
    std::vector<const Element*> claimed_; ///< The interfaces of the vehicles and devices read so far.
};

/// Sets the vehicles' joints to their `<jointValues>`, and unlists the plugins that the conversion generated.
void finishUwsimScene(Reader& reader) {
    World& world = reader.world();
    world.sceneFrame = "uwsim_scene";
    world.worldFromSceneFrame = worldFromSceneOf(*world.convertedRoot);
    std::erase_if(world.plugins, [&](const Plugin& plugin) {
        return convertedFormatOf(world, plugin.where.file, reader.sources().idOf(plugin.where.file)) !=
               nullptr;
    });
    for (int model = 0; std::cmp_less(model, world.models.size()); ++model) {
        const Element* vehicle = uwsimElementOf(world, {Entity::Kind::Model, world.models[model].id});
        const Element* values = vehicle ? vehicle->child("jointValues") : nullptr;
        if (!values)
            continue;
        const std::vector<int> joints = jointsInUwsimOrder(world, model);
        if (joints.size() != values->children.size())
            reader.warning(*values, "setting-unapplied",
                           fmt::format("there are {} for {} that can move",
                                       counted(values->children.size(), "value"),
                                       counted(joints.size(), "joint")));
        for (size_t i = 0; i < std::min(joints.size(), values->children.size()); ++i) {
            const Joint& joint = world.joints[joints[i]];
            const Element alone{.children = {values->children[i]}};
            world.motion.joints[joints[i]].keys = {
                {0, std::max(joint.lower,
                             std::min(UwsimValues(reader, &alone).number("joint", 0), joint.upper))}};
        }
    }
}

std::vector<std::string> vehicleNamesOf(const World& world) {
    std::vector<std::string> names;
    for (const Element* vehicle : world.convertedRoot->childrenNamed("vehicle"))
        names.push_back(uwsimNameOf(*vehicle));
    return names;
}

} // namespace

ModelFormat uwsimFormat() {
    return {.title = "a UWSim scene",
            .rootTags = {"UWSimScene"},
            .convertToSdf = [](Reader& reader,
                               const Element& scene) { return SceneReader(reader, scene).read(); },
            .finish = finishUwsimScene,
            .sensorExport = {{"UWSim", "uwsim_devices.xml", writeUwsimScene}},
            .sensorTopics = uwsimTopicsOf,
            .modelTopics = uwsimVehicleTopicsOf,
            .robotNames = vehicleNamesOf};
}

} // namespace rigsight
