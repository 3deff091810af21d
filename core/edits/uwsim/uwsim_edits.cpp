// Edits of a UWSim scene's devices, vehicles and objects, and of the ROS interfaces that name them.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/format_editor.h"
#include "core/edits/uwsim/scene_text.h"
#include "core/io/uwsim/uwsim_interfaces.h"
#include "core/io/uwsim/uwsim_values.h"
#include "core/io/uwsim/uwsim_writer.h"
#include "core/model/ros_names.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

bool saysTheSame(const Element* one, const Element& other) {
    if (!one || one->children.size() != other.children.size())
        return false;
    const auto number = parseNumber(one->value.text);
    const auto otherNumber = parseNumber(other.value.text);
    return (number && otherNumber
                ? std::abs(*number - *otherNumber) <= 1e-7 * std::max(1e-2, std::abs(*number))
                : one->value.text == other.value.text) &&
           std::ranges::equal(one->children, other.children,
                              [](const Element& a, const Element& b) { return saysTheSame(&a, b); });
}

/// Checks that a name is valid and unique in the scene, since interfaces find devices and vehicles by name
/// alone.
void checkSceneName(const Draft& draft, const std::string& name, const SourceLocation& where) {
    const World& world = draft.world();
    if (name.empty() || trim(name) != name || name.find("::") != std::string::npos)
        throw Failure(where, "name-invalid",
                      inQuotes(name) + " cannot be a name, which has no '::' and no space at either end");
    if (std::ranges::count(world.sensors, name, &Sensor::name) +
            std::ranges::count(world.models, name, &Model::name) >
        0)
        throw Failure(where, "name-duplicate", "the scene already has something named " + inQuotes(name));
}

bool isInterfaceTag(const std::string& tag) {
    return tag.ends_with("ROS") || std::ranges::count(orderWithin("rosInterfaces"), tag) > 0;
}

void addInterface(Draft& draft, const Element& interface) {
    const Element& scene = *draft.world().convertedRoot;
    if (const Element* holder = scene.child("rosInterfaces"))
        SceneText(draft).add(*holder, interface);
    else
        SceneText(draft).add(scene, {.name = "rosInterfaces", .children = {interface}});
}

/// Runs `steps`, and throws Failure if they change other entities without consent. In xacro, one text may
/// generate several entities.
void keepingOthers(Draft& draft, const Entity& entity, const std::function<void()>& steps) {
    const std::shared_ptr<const World> before = draft.snapshot().world;
    steps();
    const auto isMeant = [&](const std::string& id) {
        return id == entity.id || id.starts_with(entity.id + "::");
    };
    std::vector<std::string> others;
    for (const Sensor& old : before->sensors)
        if (const Sensor* now = draft.world().findSensor(old.id);
            !isMeant(old.id) && (!now || now->settings != old.settings))
            others.push_back(old.id);
    for (const Model& old : before->models)
        if (const int now = indexOf(draft.world(), {Entity::Kind::Model, old.id});
            !isMeant(old.id) &&
            (now == none || !draft.world().models[now].worldFromModel.isApprox(old.worldFromModel)))
            others.push_back(old.id);
    if (!others.empty() && !draft.consent().shared)
        throw Failure(draft.locate(draft.world().convertedRoot->span), "edit-shared",
                      "the same text also feeds " + listed(others));
}

/// Returns the viewer's `<objectToTrack>` or a trajectory's `<target>` that names this vehicle or object, or
/// null if there is none.
const Element* viewerMentionOf(const Element& scene, const std::string& name) {
    const Element* found = nullptr;
    for (const char* holder : {"camera", "simParams"})
        if (scene.child(holder))
            forEachElement(*scene.child(holder), [&](const Element& each) {
                if ((each.name == "objectToTrack" || each.name == "target") &&
                    (each.value.text + "/").starts_with(name + "/"))
                    found = &each;
            });
    return found;
}

/// Edits a device by writing the sensor as a device before and after the change, and splicing in the
/// differences.
class DeviceEditor {
public:
    DeviceEditor(Draft& draft, const Entity& sensor)
        : draft_(draft),
          text_(draft),
          entity_(sensor),
          device_(text_.of(sensor)),
          form_(deviceFormOf(device_()->name)) {}

    void assign(const std::vector<Assignment>& assignments) {
        std::vector<Assignment> translated;
        for (const Assignment& assignment : assignments) {
            const std::string first = assignment.key.substr(0, assignment.key.find('/'));
            const auto place =
                kindOf(sensor()).findParam(assignment.key) ? form_.placeOf(assignment.key) : std::nullopt;
            if (place && assignment.text)
                translated.push_back(assignment);
            else if (place)
                reset(*place);
            else if (const std::string tag = interfaceTagFor(assignment.key); !tag.empty())
                assignToInterface(tag, assignment.text);
            else if (ElementPath::parse(assignment.key) &&
                     (std::ranges::count(form_.children, first) > 0 || device_()->child(first)))
                assignField(assignment);
            else
                refuse("param-unknown",
                       fmt::format("UWSim's <{}> has no place for {}{}", form_.tag, inQuotes(assignment.key),
                                   didYouMean(assignment.key, form_.children)));
        }
        if (!translated.empty())
            translate(translated);
    }

private:
    const Sensor& sensor() const { return *draft_.world().findSensor(entity_.id); }
    [[noreturn]] void refuse(const std::string& code, const std::string& why) const {
        throw Failure(sensor().where, code, why);
    }

    const Element* interface() const {
        const std::vector<const Element*> entries = interfacesOf(*draft_.world().convertedRoot, *device_());
        return !entries.empty() && entries.front()->name == form_.interface ? entries.front() : nullptr;
    }

    std::string interfaceTagFor(const std::string& key) const {
        if (form_.interface.empty())
            return "";
        if (key == "update_rate" || key == "rate")
            return "rate";
        if (key == "topic")
            return form_.topics.front().second;
        return std::ranges::any_of(form_.topics, [&](const auto& topic) { return topic.second == key; }) ? key
                                                                                                         : "";
    }

    void assignToInterface(const std::string& tag, const std::optional<std::string>& typed) {
        if (!typed) {
            if (const Element* old = interface() && tag == "rate" ? interface()->child(tag) : interface())
                text_.remove(*old);
            return;
        }
        std::string text(trim(*typed));
        if (tag == "rate") {
            text = withoutUnits(*kindOf(sensor()).findParam("update_rate"), text);
            if (const double rate = parseNumber(text).value_or(0); rate < 1 || rate != std::floor(rate))
                refuse("value-invalid",
                       fmt::format("the rate is {}, and UWSim takes a whole number from 1", inQuotes(text)));
        }
        if (!interface())
            addInterface(draft_, writeInterface(draft_.world(), sensor(), form_));
        text_.put([this] { return interface(); }, {.name = tag, .value = {text}});
    }

    void reset(const std::string& tag) {
        for (const std::string& each :
             tag == "position" ? std::vector<std::string>{tag, "orientation"} : std::vector{tag})
            if (const Element* old = device_()->child(each))
                text_.remove(*old);
    }

    void assignField(const Assignment& assignment) {
        const ElementPath path = pathOf(assignment.key);
        const std::string& tag = path.steps.front().name;
        const bool holdsFields = tag == "position" || tag == "orientation" || tag == "parameters";
        if (tag == "name" || tag == "relativeTo")
            refuse("edit-ineffective", fmt::format("the {} is changed by {} the device", tag,
                                                   tag == "name" ? "renaming" : "moving"));
        if (!assignment.text && holdsFields && path.steps.size() > 1)
            refuse("edit-ineffective",
                   fmt::format("UWSim needs every value of <{}>; give this one a number, or remove them all",
                               tag));
        if (!assignment.text) {
            if (const Element* old = path.findElement(*device_()))
                text_.remove(*old);
            return;
        }
        const Element* present = path.findElement(*device_());
        if (!path.attribute.empty() ||
            (present
                 ? !present->children.empty()
                 : path.steps.size() != (holdsFields ? 2 : 1) ||
                       (holdsFields && std::ranges::count(orderWithin(tag), path.steps.back().name) == 0)))
            refuse("param-unknown",
                   fmt::format("{} is not one value of UWSim's <{}>", inQuotes(assignment.key), form_.tag));
        Element wanted;
        if (holdsFields && !device_()->child(tag)) { // the DTD requires all the fields
            Sensor stated = sensor();
            stated.settings["camera/lens/intrinsics/s"] = 0.0;
            wanted.add(*writeDevice(draft_.world(), stated, form_).child(tag));
        }
        const std::map<std::string, Unit> units{{"position", Unit::Metre},
                                                {"orientation", Unit::Radian},
                                                {"range", Unit::Metre},
                                                {"baseline", Unit::Metre}};
        const std::string_view typed = trim(*assignment.text);
        putValue(wanted, path,
                 units.contains(tag) ? withoutUnits({.unit = units.at(tag)}, typed) : std::string(typed));
        text_.put(device_, wanted.children.front());
    }

    void translate(const std::vector<Assignment>& assignments) {
        const std::shared_ptr<const World> world = draft_.snapshot().world;
        Sensor changed = sensor();
        const Element before = writeDevice(*world, changed, form_);
        std::set<std::string> named;
        for (const Assignment& assignment : assignments) {
            const Param& param = *kindOf(changed).findParam(assignment.key);
            requireSetting(param, withoutUnits(param, *assignment.text), sensor().where);
            if (!param.needs.first.empty())
                changed.settings[param.needs.first] = param.needs.second;
            named.insert(*form_.placeOf(assignment.key));
        }
        const auto settings = trialSettings(changed, assignments);
        if (!settings)
            refuse("value-invalid", "the values do not go together with the device's others");
        const double verticalAngle =
            Config(kindOf(changed), changed.settings).has("camera/vertical_fov") && !named.contains("fovy") &&
                    !device_()->child("parameters")
                ? Config(kindOf(changed), changed.settings).number("camera/vertical_fov")
                : 0;
        changed.settings = *settings;
        if (verticalAngle > 0) // as in UWSim, resizing keeps the vertical field of view
            changed.settings =
                trialSettings(changed, {{"camera/vertical_fov", formatNumber(verticalAngle, 15)}})
                    .value_or(*settings);
        const Element after = writeDevice(*world, changed, form_);
        const bool fanChanged =
            named.contains("initAngle") || named.contains("finalAngle") || named.contains("angleIncr");
        for (const Element& field : after.children) {
            // `fovy` and `parameters` are derived from other values, and are written only if they were
            // assigned.
            const bool follows = (field.name == "fovy" && !named.contains("fovy")) ||
                                 (field.name == "parameters" && !named.contains("parameters"));
            if ((!follows && !saysTheSame(before.child(field.name), field)) ||
                (fanChanged && toLower(field.name).find("angle") != std::string::npos))
                text_.put(device_, field);
        }
        for (const Assignment& assignment : assignments) {
            const Setting now = Config(kindOf(changed), sensor().settings).value(assignment.key);
            if (const ParamType type = kindOf(changed).findParam(assignment.key)->type;
                (type == ParamType::Choice || type == ParamType::Integer) &&
                now != changed.settings.at(assignment.key))
                refuse("edit-ineffective", fmt::format("UWSim cannot store this value: {} would read as {}",
                                                       assignment.key, formatSetting(now)));
        }
        if (named.contains("fovy") && device_()->child("parameters"))
            draft_.remark("the field of view has no effect while the device has <parameters>");
    }

    Draft& draft_;
    SceneText text_;
    Entity entity_;
    SceneText::Finder device_;
    UwsimDeviceSchema form_;
};

bool isInScene(const World& world, const Entity& entity) {
    return uwsimElementOf(world, entity) != nullptr;
}

bool deviceHasPlaceFor(const World& world, const Sensor& sensor, const std::string& key) {
    const Element* device = uwsimElementOf(world, {Entity::Kind::Sensor, sensor.id});
    if (!device)
        return true;
    const UwsimDeviceSchema form = deviceFormOf(device->name);
    return form.placeOf(key) || (!form.interface.empty() && (key == "topic" || key == "update_rate"));
}

void assignToDevice(Draft& draft, const Entity& sensor, const std::vector<Assignment>& assignments) {
    keepingOthers(draft, sensor, [&] { DeviceEditor(draft, sensor).assign(assignments); });
}

void addUwsimDevice(Draft& draft, const Entity& link, const std::string& name, const std::string& type) {
    const std::shared_ptr<const World> world = draft.snapshot().world;
    const Link& own = world->links[indexOf(*world, link)];
    const Entity model{Entity::Kind::Model, world->models[own.model].id};
    SceneText text(draft);
    if (text.of(model)()->name != "vehicle")
        throw Failure(own.where, "edit-ineffective", "in UWSim only a vehicle carries devices");
    const SensorKind* kind = kindForType(type, false);
    Sensor sensor{.name = name,
                  .type = type,
                  .kind = kind ? kind->name : "",
                  .link = indexOf(*world, link),
                  .settings = {{"camera/image/width", 640.0},
                               {"camera/image/height", 480.0},
                               {"camera/clip/near", usualUwsimClip.first},
                               {"camera/clip/far", usualUwsimClip.second},
                               {"lidar/scan/horizontal/samples", 121.0},
                               {"lidar/scan/horizontal/min_angle", -pi / 3},
                               {"lidar/scan/horizontal/max_angle", pi / 3},
                               {"update_rate", 10.0}},
                  .element = std::make_shared<const Element>()};
    const std::vector<UwsimDeviceSchema> forms = deviceFormsFor(sensor);
    if (forms.empty())
        throw Failure(own.where, "edit-ineffective", "UWSim has no device of type " + inQuotes(type));
    for (const UwsimDeviceSchema& form : forms) {
        const Element device = writeDevice(*world, sensor, form);
        checkSceneName(draft, uwsimNameOf(device), own.where);
        text.add(*text.of(model)(), device);
        addInterface(draft, writeInterface(*world, sensor, form));
    }
}

bool belongsInScene(const World& world, const Element& part) {
    const bool isDevice = part.child("name") && part.child("relativeTo");
    return uwsimSceneOf(world) && (isDevice || isInterfaceTag(part.name));
}

void pasteIntoScene(Draft& draft, const std::optional<Entity>& vehicle, const Element& part) {
    if (isInterfaceTag(part.name))
        return addInterface(draft, part);
    const SourceLocation where = draft.locate(draft.world().convertedRoot->span);
    const Element* holder = vehicle ? uwsimElementOf(draft.world(), *vehicle) : nullptr;
    if (!holder || holder->name != "vehicle")
        throw Failure(where, "paste-misplaced",
                      fmt::format("a <{}> is pasted onto a vehicle; choose one", part.name));
    checkSceneName(draft, uwsimNameOf(part), where);
    SceneText(draft).add(*holder, part);
}

void remountDevice(Draft& draft, const Entity& sensor, const std::string& linkName) {
    SceneText text(draft);
    const Element& device = *text.of(sensor)();
    const std::string tag = device.child("target") ? "target" : "relativeTo";
    if (!device.child(tag))
        throw Failure(draft.locate(device.span), "edit-ineffective",
                      fmt::format("UWSim's <{}> is on no link", device.name));
    keepingOthers(draft, sensor, [&] { text.put(text.of(sensor), {.name = tag, .value = {linkName}}); });
}

void placeInScene(Draft& draft, const Entity& model, const Pose& worldFromModel) {
    const World& world = draft.world();
    const Pose sceneFromWorld = worldFromSceneOf(*world.convertedRoot).inverse();
    const std::vector<Element> before =
        writeUwsimPose(sceneFromWorld * world.models[indexOf(world, model)].worldFromModel);
    SceneText text(draft);
    keepingOthers(draft, model, [&] {
        for (size_t i = 0; const Element& part : writeUwsimPose(sceneFromWorld * worldFromModel))
            if (!saysTheSame(&before[i++], part))
                text.put(text.of(model), part);
    });
}

void removeFromScene(Draft& draft, const Entity& entity) {
    SceneText text(draft);
    keepingOthers(draft, entity, [&] {
        // Keeps the old scene alive across steps.
        const std::shared_ptr<const Element> scene = draft.world().convertedRoot;
        const Element& element = *text.of(entity)();
        std::vector<const Element*> named =
            element.name == "vehicle" ? uwsimEntriesOf(element) : std::vector<const Element*>();
        named.push_back(&element);
        for (const Element* each : named)
            for (size_t left = interfacesOf(*scene, *each).size(); left > 0; --left)
                if (const auto entries = interfacesOf(*draft.world().convertedRoot, *each); !entries.empty())
                    text.remove(*entries.front());
        while (const Element* mention =
                   entity.kind == Entity::Kind::Model
                       ? viewerMentionOf(*draft.world().convertedRoot, uwsimNameOf(element))
                       : nullptr)
            text.remove(
                *chainTo(*draft.world().convertedRoot, *mention).rbegin()[mention->name == "target" ? 1 : 0]);
        text.remove(*text.of(entity)());
    });
}

void renameInScene(Draft& draft, const Entity& entity, const std::string& name) {
    SceneText text(draft);
    const Element old = *text.of(entity)();
    if (name == uwsimNameOf(old))
        return;
    checkSceneName(draft, name, draft.locate(old.span));
    keepingOthers(draft, entity, [&] {
        text.put(text.of(entity), {.name = old.child("dccommsId") ? "dccommsId" : "name", .value = {name}});
    });
    while (const Element* mention =
               entity.kind == Entity::Kind::Model && !name.starts_with(uwsimNameOf(old) + "/")
                   ? viewerMentionOf(*draft.world().convertedRoot, uwsimNameOf(old))
                   : nullptr)
        text.put(
            [&] { return chainTo(*draft.world().convertedRoot, *mention).rbegin()[1]; },
            {.name = mention->name, .value = {name + mention->value.text.substr(uwsimNameOf(old).size())}});
    for (size_t left = interfacesOf(*draft.world().convertedRoot, old).size(); left > 0; --left)
        if (const auto entries = interfacesOf(*draft.world().convertedRoot, old); !entries.empty())
            text.put([&] { return entries.front(); },
                     {.name = mentionIn(*entries.front())->name, .value = {name}});
}

void duplicateInScene(Draft& draft, const Entity& entity, const std::string& name) {
    SceneText text(draft);
    const std::shared_ptr<const Element> scene = draft.world().convertedRoot;
    const Element& original = *text.of(entity)();
    if (original.name == "vehicle" || !original.child("name"))
        throw Failure(draft.locate(original.span), "edit-ineffective",
                      "only objects and named devices of a UWSim scene can be duplicated");
    checkSceneName(draft, name, draft.locate(original.span));
    Element copy = original;
    putValue(copy, pathOf("name"), name);
    text.add(*chainTo(*scene, original).rbegin()[1], copy);
    for (const Element* entry : interfacesOf(*scene, original)) {
        copy = *entry;
        for (Element& field : copy.children)
            if (field.name == mentionIn(*entry)->name)
                field.value.text = name;
            else if (toLower(field.name).ends_with("topic"))
                field.value.text = "/" + identifierFor(name) +
                                   field.value.text.substr(field.value.text.find('/') == std::string::npos
                                                               ? field.value.text.size()
                                                               : field.value.text.rfind('/'));
        addInterface(draft, copy);
    }
}

} // namespace

FormatEditor uwsimEditor() {
    return {.owns = isInScene,
            .hasPlaceFor = deviceHasPlaceFor,
            .acceptsPasted = belongsInScene,
            .assign = assignToDevice,
            .addSensor = addUwsimDevice,
            .paste = pasteIntoScene,
            .remount = remountDevice,
            .place = placeInScene,
            .remove = removeFromScene,
            .rename = renameInScene,
            .duplicate = duplicateInScene};
}

} // namespace rigsight
