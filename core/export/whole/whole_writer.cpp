#include "core/export/whole/whole_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/export/whole/asset_copies.h"
#include "core/export/whole/conversion.h"
#include "core/export/whole/relinking.h"
#include "core/gazebo/gz_systems.h"
#include "core/gazebo/plugins/control_plugins.h"
#include "core/gazebo/sdf_document.h"
#include "core/gazebo/world_systems.h"
#include "core/io/geometry_writer.h"
#include "core/io/model_format.h"
#include "core/io/model_frames.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/io/world_reader.h"
#include "core/model/class_names.h"
#include "core/model/kinematics/inertia.h"
#include "core/model/vector_image.h"
#include "core/porting/plugin_port.h"
#include "core/porting/sensor_writer.h"
#include "core/render/assets/vector_rasteriser.h"
#include "core/sensors/hector/hector_thermal.h"
#include "core/sensors/kinds.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_printer.h"

#include <fmt/core.h>

#include "core/export/whole/actor_script.h"
#include "core/gazebo/plugins/plugin_sensors.h"
#include "core/model/kinematics/placement.h"
#include <utility>

namespace rigsight {
namespace {

/// An element with the index of its tree. A file that is included twice has the same elements in two trees.
using TreePart = std::pair<int, const Element*>;

class WholeWriter {
public:
    WholeWriter(const World& world, const SourceSet& sources, ResourceFinder finder, const Target& target,
                bool urdf, Diagnostics& notes)
        : world_(world),
          sources_(sources),
          finder_(std::move(finder)),
          target_(target),
          urdf_(urdf),
          notes_(notes) {}

    Whole write() {
        if (!world_.declared && world_.links.empty())
            throw Failure(sources_.locate(world_.trees[0].root->span), "export-unsupported",
                          "the file holds no link and no world");
        for (const Reference& reference : world_.references)
            if (!reference.file.empty())
                files_[{reference.span.file, reference.uri}] = fs::absolute(reference.file).string();
        planSensors();
        planPlugins();
        planVisuals();
        planActors();
        for (int tree = 0; std::cmp_less(tree, world_.trees.size()); ++tree)
            if (world_.trees[tree].include)
                inclusions_[{world_.trees[tree].parent, world_.trees[tree].include.get()}] = tree;
        Element root = urdf_ ? robot() : sdf();
        declarePrefixes(root);
        whole_.files =
            copyAssets(root, fs::absolute(sources_.locate(world_.trees[0].root->span).file), target_, notes_);
        if (world_.vectorImages)
            for (const auto& [path, vectorImage] : *world_.vectorImages)
                whole_.files.push_back({path, pngOf(vectorImage)});
        if (world_.convertedFrom && world_.convertedFrom->robotNames && !urdf_)
            addRobotFiles(root);
        const std::string name =
            urdf_ ? "robot.urdf" : fmt::format("{}.sdf", world_.declared ? "world" : "model");
        if (!world_.declared)
            whole_.files.insert(whole_.files.begin(),
                                {"model.config", configFor(name, root.attribute("version"))});
        whole_.files.insert(whole_.files.begin(), {name, printXmlDocument(root)});
        return std::move(whole_);
    }

private:
    /// Each robot of a converted scene is also written as a model of its own.
    void addRobotFiles(Element& root) {
        UniqueFileNames stems({"world", "world_systems", "object_example"});
        for (const std::string& robot : world_.convertedFrom->robotNames(world_))
            if (const Element* model = PathStep{"model", 0, robot}.findIn(worldIn(root))) {
                Element alone{.name = root.name, .attributes = root.attributes, .children = {*model}};
                dropValue(alone, pathOf("model/pose"));
                whole_.files.push_back({stems.take(robot) + ".sdf", printXmlDocument(alone)});
            }
    }

    void addToModel(int index, const std::vector<Element>& parts, bool isUrdfItself = false) {
        const Model& model = world_.models[index];
        auto& list = additions_[{model.tree, model.element.get()}];
        if (model.element->name == "robot" && !isUrdfItself && !parts.empty())
            list.push_back({.name = "gazebo", .children = parts});
        else
            list.insert(list.end(), parts.begin(), parts.end());
    }

    void planSensors() {
        for (const Sensor& sensor : world_.sensors) {
            if (sensor.isForeignDevice())
                replacements_[{sensor.tree, sensor.written.get()}] = {};
            if (sensor.isPlugin() || sensor.tree == none || !whyNotWritable(sensor).empty())
                continue;
            PortedSensor ported = portSensor(world_, sensor, target_, Porting::Whole, notes_);
            const Link& link = world_.links[sensor.link];
            for (const Element& element : ported.sensors)
                whole_.systems.push_back(systemForType(kindTypeOf(element)));
            std::ranges::move(withOpticalFrameCloud(ported.topics), std::back_inserter(whole_.topics));
            addToModel(link.model, ported.modelPlugins);
            const Pose linkFromData = linkFromDataOf(sensor);
            if (!ported.newFrame.empty()) {
                const bool asLink = urdf_ && world_.trees[link.tree].urdf;
                addToModel(link.model, frameElements(ported.newFrame, link.name, linkFromData, asLink),
                           asLink);
                whole_.frames.push_back({link.name, ported.newFrame, linkFromData, sensor.link});
            }
            replacements_[{sensor.tree, sensor.written.get()}] = std::move(ported.sensors);
        }
    }

    void planPlugins() {
        for (const PluginSite& site : pluginSitesOf(world_)) {
            if (site.host == PluginHost::Sensor)
                continue;
            PortedPlugin ported =
                portPlugin(world_, site, target_, sources_.locate(site.element->span), notes_);
            std::ranges::move(ported.topics, std::back_inserter(whole_.topics));
            replacements_[{site.tree, site.element}] = std::move(ported.plugins);
            if (!ported.sensor)
                continue;
            whole_.systems.push_back(systemForType(ported.sensor->attribute("type")));
            const Model& model = world_.models[site.model];
            if (model.element->name == "robot")
                addToModel(site.model,
                           {Element{.name = "gazebo", .children = {*ported.sensor}}.set("reference",
                                                                                        ported.sensorHolder)},
                           true);
            for (const Element& holder : model.element->children)
                if (model.element->name != "robot" && holder.name != "plugin" &&
                    holder.attribute("name") == ported.sensorHolder)
                    additions_[{model.tree, &holder}].push_back(*ported.sensor);
        }
    }

    /// Plans replacement materials, because Gazebo Sim does not read material scripts, and hector's thermal
    /// camera does not read temperatures.
    void planVisuals() {
        const bool hector = target_.generation == Generation::Ros1 &&
                            std::ranges::count(world_.sensors, "thermal_camera", &Sensor::kind) > 0;
        for (const Link& link : world_.links)
            for (const Visual& visual : link.visuals) {
                if (!visual.element || world_.trees[link.tree].urdf || visual.element->name != "visual")
                    continue;
                const Element* material = visual.element->child("material");
                const Temperature* heat = temperatureOf(world_, link, visual);
                std::optional<Material> wanted;
                if (hector && heat && std::max(heat->temperature, heat->hottest) >= hectorHotTemperature)
                    wanted = hectorHotMaterial();
                else if (target_.dialect == Dialect::Gz && material && material->child("script") &&
                         !material->child("pbr"))
                    wanted = visual.material;
                if (wanted && material)
                    replacements_[{link.tree, material}] = {sdfMaterialElement(*wanted)};
                else if (wanted)
                    additions_[{link.tree, visual.element.get()}].push_back(sdfMaterialElement(*wanted));
            }
    }

    void planActors() {
        for (int index = 0; std::cmp_less(index, world_.models.size()); ++index) {
            const Model& model = world_.models[index];
            if (!needsActorScript(world_, index, target_.dialect))
                continue;
            for (const char* tag : {"script", "pose"})
                if (const Element* old = model.element->child(tag))
                    replacements_[{model.tree, old}] = {};
            addToModel(index, {actorScriptOf(world_, index)});
        }
    }

    /// Resolves a URI to an absolute path. The model readers have not resolved the URIs that only Gazebo
    /// uses, such as a normal map's, so those are searched for here.
    void locate(Value& value, bool isAsset) {
        if (value.origins.empty() || value.text.empty())
            return;
        const Span& span = value.origins.front().span;
        if (const auto known = files_.find({span.file, value.text}); known != files_.end())
            value.text = known->second;
        else if (span.file != noFile &&
                 ((isAsset && isAssetFile(value.text)) || value.text.starts_with("model://") ||
                  value.text.starts_with("package://")))
            if (const auto found = finder_.find(value.text, sources_.locate(span).file);
                found && isFile(*found))
                value.text = fs::absolute(*found).string();
    }

    Element copyOf(const Element& original, int tree) {
        Element copy{.name = original.name,
                     .attributes = original.attributes,
                     .value = original.value,
                     .span = original.span};
        for (const Element& child : original.children)
            copyInto(copy, child, tree);
        if (const auto more = additions_.find({tree, &original}); more != additions_.end())
            copy.children.insert(copy.children.end(), more->second.begin(), more->second.end());
        locate(copy.value, namesAsset(copy));
        for (Attribute& attribute : copy.attributes)
            locate(attribute.value, namesAsset(copy));
        suitTarget(copy);
        if (copy.name == "inertia" && target_.dialect == Dialect::Gz)
            makePhysical(copy);
        // Gazebo Sim requires a <uri>
        if (copy.name == "script" && copy.child("name") && !copy.child("uri"))
            copy.add("uri", "file://media/materials/scripts/gazebo.material");
        if (controlPluginsOf(copy) && !copy.value.text.empty() && controlPluginsFor(target_))
            copy.value.text = controlPluginsFor(target_)->hardware;
        if (copy.name == "link")
            nameVisualsApart(copy);
        return copy;
    }

    void copyInto(Element& parent, const Element& child, int tree) {
        if (const auto replaced = replacements_.find({tree, &child}); replaced != replacements_.end()) {
            for (const Element& part : replaced->second)
                parent.add(copyOf(part, tree));
        } else if (const auto included = inclusions_.find({tree, &child}); included != inclusions_.end()) {
            include(parent, child, included->second);
        } else if (child.name == "population") { // expanded, because Gazebo Sim does not read it
            for (int clone = 0; std::cmp_less(clone, world_.trees.size()); ++clone)
                if (const Tree& own = world_.trees[clone];
                    own.isClone() && own.parent == tree && own.include->span == child.span)
                    include(parent, *own.include, clone);
        } else if (child.name == "gui" &&
                   (generationOf(world_) == Generation::Sim) != (target_.dialect == Dialect::Gz)) {
            notes_.note(sources_.locate(child.span), "export-dropped",
                        "<gui> is for another Gazebo's window, and is left out");
        } else {
            parent.add(child.name == "include" ? includedLightOr(child) : copyOf(child, tree));
        }
    }

    /// Returns the `<light>` that an include refers to, or else the unchanged include.
    Element includedLightOr(const Element& include) {
        const Element* uri = include.child("uri");
        const auto file = uri && !uri->value.origins.empty()
                              ? files_.find({uri->value.origins.front().span.file, uri->value.text})
                              : files_.end();
        if (file != files_.end() && isFile(file->second)) {
            SourceSet sources;
            Diagnostics ignored; // already reported when the world was read
            const World alone = readWorld(sources, file->second, {}, ignored);
            if (const Element* original = alone.trees.front().root->child("light")) {
                Element light = *original;
                if (!include.childText("name").empty())
                    light.set("name", include.childText("name"));
                if (const Element* pose = include.child("pose")) {
                    dropValue(light, pathOf("pose"));
                    light.add(*pose);
                }
                return light;
            }
        }
        notes_.warning(
            sources_.locate(include.span), "export-caveat",
            fmt::format("{} stays an include, which Gazebo must find", inQuotes(include.childText("uri"))));
        return include;
    }

    Element modelOf(int tree, const Element& element, int model) {
        const Element ported = copyOf(element, tree);
        return element.name == "robot" ? sdfFromUrdf(world_, model, ported, target_, notes_) : ported;
    }

    void include(Element& parent, const Element& include, int tree) {
        const Tree& own = world_.trees[tree];
        Element model = modelOf(tree, *own.root, own.model);
        if (!include.childText("name").empty())
            model.set("name", include.childText("name"));
        if (include.child("placement_frame"))
            model.set("placement_frame", include.childText("placement_frame"));
        for (const Element& child : include.children) {
            if (child.name == "pose" || child.name == "static")
                dropValue(model, pathOf(child.name));
            if (child.name == "pose" || child.name == "static" || child.name == "plugin")
                copyInto(model, child, own.parent);
        }
        if (own.merged)
            merge(parent, std::move(model));
        else
            parent.add(std::move(model));
    }

    /// Moves the contents of a merge-included model into `parent`. The model's frame becomes a `<frame>` of
    /// the parent, and the poses of its parts become relative to that frame.
    static void merge(Element& parent, Element model) {
        const std::string origin = "merged_" + model.attribute("name");
        Element frame = named("frame", origin);
        if (model.child("pose"))
            frame.add(*model.child("pose"));
        parent.add(frame);
        for (Element& part : model.children) {
            forEachElement(part, [&](Element& inner) {
                for (Attribute& attribute : inner.attributes)
                    if (attribute.value.text == "__model__" && part.name != "model")
                        attribute.value.text = origin;
            });
            const bool placed = part.name == "link" || part.name == "model" ||
                                (part.name == "frame" && part.attribute("attached_to").empty());
            if (placed && part.childText("pose").empty())
                putValue(part, pathOf("pose"), "0 0 0 0 0 0");
            if (placed && textAt(part, "pose/@relative_to").empty())
                putValue(part, pathOf("pose/@relative_to"), origin);
            if (part.name != "pose" && part.name != "static")
                parent.add(std::move(part));
        }
    }

    /// Makes visual names unique, because newer releases reject a visual that shares its name with another
    /// child of the link.
    static void nameVisualsApart(Element& link) {
        for (Element& visual : link.children)
            while (visual.name == "visual" && visual.findAttribute("name") &&
                   std::ranges::count_if(link.children, [&](const Element& other) {
                       return other.attribute("name") == visual.attribute("name");
                   }) > 1)
                visual.set("name", visual.attribute("name") + "_visual");
    }

    /// Corrects an inertia that no rigid body can have, because Gazebo Sim rejects the file otherwise.
    void makePhysical(Element& inertia) {
        const std::string mark = inertia.attributes.empty() ? "" : "@";
        const auto pathFor = [&](int row, int column) {
            return fmt::format("{}i{}{}", mark, "xyz"[row], "xyz"[column]);
        };
        Eigen::Matrix3d matrix;
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 3; ++column)
                matrix(row, column) =
                    parseNumber(textAt(inertia, pathFor(std::min(row, column), std::max(row, column))))
                        .value_or(row == column ? 1 : 0);
        const double shortfall = inertiaShortfallOf(matrix);
        if (shortfall == 0)
            return;
        for (int axis = 0; axis < 3; ++axis)
            putValue(inertia, pathOf(pathFor(axis, axis)), formatNumber(matrix(axis, axis) + shortfall, 6));
        notes_.warning(
            sources_.locate(inertia.span), "export-caveat",
            fmt::format("{} refuses this inertia, which no body has; {} kg m² is added to ixx, iyy and izz",
                        target_.name, formatNumber(shortfall, 3)));
    }

    /// Rewrites an element that an older target release cannot read, or warns about it.
    void suitTarget(Element& element) {
        const bool classic = target_.dialect == Dialect::Classic;
        if (classic && element.name == "pose" &&
            (element.findAttribute("degrees") || element.findAttribute("rotation_format"))) {
            element.value.text = formatNumbers(xyzRpyIn(&element));
            std::erase_if(element.attributes,
                          [](const Attribute& attribute) { return attribute.name != "relative_to"; });
        }
        if (classic && element.name == "physics" && element.attribute("type") == "ignored")
            element.set("type", "ode");
        if (classic && element.name == "albedo_map")
            notes_.warning(sources_.locate(element.span), "export-caveat",
                           "Gazebo Classic shows no PBR texture; the nearest is the material's colour");
        const bool lacking = (classic && (element.name == "capsule" || element.name == "ellipsoid")) ||
                             (element.name == "cone" && target_.release < Release::Harmonic);
        if (!lacking)
            return;
        const std::string nearest = element.name == "ellipsoid" ? "sphere" : "cylinder";
        notes_.warning(
            sources_.locate(element.span), "export-caveat",
            fmt::format("{} has no {}; a {} takes its place", target_.name, element.name, nearest));
        if (const auto radii = parseNumbers(element.childText("radii")); radii && radii->size() == 3)
            element.children = {{.name = "radius", .value = {formatNumber(Vec3(radii->data()).mean())}}};
        element.name = nearest;
    }

    int ownModel() const {
        const auto found = std::ranges::find_if(world_.models, [&](const Model& model) {
            return model.element && !world_.trees[model.tree].include;
        });
        return found == world_.models.end() ? 0 : static_cast<int>(found - world_.models.begin());
    }

    Element robot() {
        if (world_.declared || world_.models.empty())
            throw Failure(sources_.locate(world_.trees[0].root->span), "export-unsupported",
                          "URDF holds one robot and no world; export it as SDF");
        const Model& model = world_.models[ownModel()];
        Element ported = copyOf(*model.element, model.tree);
        std::erase_if(ported.attributes,
                      [](const Attribute& attribute) { return attribute.name == "xmlns:xacro"; });
        return ported.name == "robot" ? ported.set("name", model.name)
                                      : urdfFromSdf(world_, ownModel(), ported, notes_);
    }

    /// Returns the SDF version to declare: the oldest among the source files and the target, because Gazebo
    /// can upgrade an old file but cannot downgrade a new one.
    std::string version() const {
        const auto minorOf = [](std::string_view text) {
            return parseNumber(text.substr(std::min<size_t>(2, text.size()))).value_or(99);
        };
        double minor = minorOf(target_.sdfVersion);
        for (const Tree& tree : world_.trees) {
            const std::string& text = sources_.file(std::max(tree.root->span.file, 0)).text();
            if (const size_t at = text.find("version", text.find("<sdf"));
                at != std::string::npos && !tree.urdf)
                minor =
                    std::min(minor, minorOf(text.substr(at + 9, text.find_first_of("\"'", at + 9) - at - 9)));
        }
        return "1." + formatNumber(std::max(minor, 4.0));
    }

    Element sdf() {
        Element root{.name = "sdf"};
        root.set("version", version());
        for (int tree = 0; std::cmp_less(tree, world_.trees.size()); ++tree) {
            const Tree& own = world_.trees[tree];
            if (own.include)
                continue;
            const auto model = std::ranges::find(world_.models, tree, &Model::tree);
            std::vector<Element> parts =
                own.urdf
                    ? std::vector{modelOf(tree, *own.root, static_cast<int>(model - world_.models.begin()))}
                    : copyOf(*own.root, tree).children;
            if (tree > 0 && model != world_.models.end() &&
                !parts.empty()) { // a model that was placed in another file's world
                dropValue(parts.front(), pathOf("pose"));
                parts.front().add(
                    poseElement(place(world_).worldFromModel[model - world_.models.begin()], false));
            }
            std::ranges::move(parts, std::back_inserter(tree > 0 ? worldIn(root).children : root.children));
        }
        if (world_.declared && target_.dialect == Dialect::Gz) {
            for (const Element& system : worldSystems(target_, std::exchange(whole_.systems, {}))) {
                bool loaded = false;
                forEachElement(root, [&](const Element& element) {
                    loaded = loaded || isGzSystem(element, gzSystemClassOf(system));
                });
                if (!loaded)
                    worldIn(root).add(system);
                if (isGzSystem(system, "NavSat") && !worldIn(root).child("spherical_coordinates"))
                    worldIn(root).add(sphericalCoordinatesElement(sharedGpsOriginOf(world_)));
            }
        }
        return root;
    }

    static Element& worldIn(Element& root) {
        return *std::ranges::find(root.children, "world", &Element::name);
    }

    std::string configFor(const std::string& file, const std::string& version) const {
        Element config{.name = "model"};
        config.add("name", world_.models.empty() ? "model" : world_.models[ownModel()].name);
        config.add("version", "1.0");
        config.add("sdf", file).set("version", version.empty() ? std::string(target_.sdfVersion) : version);
        config.add("description", fmt::format("For {}.", target_.title));
        return printXmlDocument(config);
    }

    const World& world_;
    const SourceSet& sources_;
    ResourceFinder finder_;
    const Target& target_;
    bool urdf_;
    Diagnostics& notes_;
    /// The resolved path of each URI, by the file that contains the URI and its text.
    std::map<std::pair<FileId, std::string>, std::string> files_;
    std::map<TreePart, std::vector<Element>> replacements_, additions_;
    std::map<TreePart, int> inclusions_;
    Whole whole_;
};

} // namespace

Whole writeWhole(const World& world, const SourceSet& sources, ResourceFinder finder, const Target& target,
                 bool urdf, Diagnostics& notes) {
    return WholeWriter(world, sources, std::move(finder), target, urdf, notes).write();
}

} // namespace rigsight
