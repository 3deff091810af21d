#include "core/api/scripted_scene.h"

#include "core/api/named_parts.h"
#include "core/base/text.h"
#include "core/edits/sensors/linked_values.h"
#include "core/model/class_names.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

void requireBounded(double value, double most, const std::string& what) {
    if (!(std::abs(value) <= most))
        throw Failure({}, "value-invalid",
                      fmt::format("{} is {}, and must be from {} to {}", what, value, -most, most));
}

} // namespace

Pose poseOfNumbers(std::span<const double> numbers) {
    for (const double number : numbers)
        requireBounded(number, 1e7, "a number of the pose");
    if (numbers.size() == 3)
        return poseAt(Vec3(numbers.data()));
    if (numbers.size() == 6)
        return poseFromXyzRpy(numbers);
    constexpr double tolerance = 1e-2; // for numbers that were rounded
    if (numbers.size() == 7 && std::abs(Quaternion(&numbers[3]).norm() - 1) < tolerance)
        return Eigen::Translation3d(Vec3(numbers.data())) * Quaternion(&numbers[3]).normalized();
    if (numbers.size() == 16) {
        const Pose pose(Eigen::Matrix4d(numbers.data()).transpose());
        if (pose.linear().isUnitary(tolerance) && pose.linear().determinant() > 0 &&
            pose.matrix().row(3).isApprox(Eigen::RowVector4d::UnitW()))
            return Eigen::Translation3d(pose.translation()) * Quaternion(pose.linear()).normalized();
    }
    throw Failure({}, "value-invalid",
                  fmt::format("a pose has 3 numbers (x, y, z), 6 (with roll, pitch and yaw), 7 (with a unit "
                              "quaternion x, y, z, w) "
                              "or 16 (a 4x4 matrix of a rotation and a translation); these {} are not one",
                              numbers.size()));
}

std::vector<std::pair<std::string, ClassId>> ScriptedScene::models() const {
    const World& world = *scene_.world;
    std::vector<std::pair<std::string, ClassId>> all;
    all.reserve(world.models.size());
    for (const Model& model : world.models)
        all.emplace_back(model.id, model.label.value_or(0));
    for (const Link& link : world.links)
        if (ClassId& label = all[link.model].second; label == 0 && !link.visuals.empty())
            label = labelOf(world, link, link.visuals.front()).value_or(0);
    std::erase_if(all, [](const auto& each) { return each.first.empty(); });
    return all;
}

std::optional<int> ScriptedScene::findModel(std::string_view name) const {
    const std::vector<Model>& all = scene_.world->models;
    const auto found = std::ranges::find(all, name, &Model::id);
    return name.empty() || found == all.end() ? std::nullopt
                                              : std::optional(static_cast<int>(found - all.begin()));
}

int ScriptedScene::modelNamed(std::string_view name) const {
    if (const auto found = findModel(name))
        return *found;
    if (name.empty() || findModel(std::string(name) + "_1"))
        throw Failure({file_}, "model-unknown",
                      "no model is named " + inQuotes(name) +
                          (name.empty() ? "" : fmt::format("; its copies are {0}_1 and so on", name)));
    return indexOf(*scene_.world, entityNamed(*scene_.world, Entity::Kind::Model, name, file_));
}

void ScriptedScene::setPose(std::string_view model, const Pose& worldFromModel) {
    scene_.overrides.worldFromModel[scene_.world->models[modelNamed(model)].id] = worldFromModel;
}

void ScriptedScene::setJoints(const std::map<std::string, double>& positions) {
    auto all = scene_.overrides.jointPositions;
    for (const auto& [name, position] : positions) {
        const Joint& joint = scene_.world->joints[indexOf(
            *scene_.world, entityNamed(*scene_.world, Entity::Kind::Joint, name, file_))];
        if (!joint.moves())
            throw Failure(joint.where, "value-invalid",
                          "the joint " + inQuotes(name) + " is not revolute, continuous or prismatic");
        requireBounded(position, 1e7, "the position of " + inQuotes(name));
        all[joint.id] = position;
    }
    scene_.overrides.jointPositions = std::move(all);
}

Pose ScriptedScene::poseOf(std::string_view name) const {
    using enum Entity::Kind;
    const World& world = *scene_.world;
    const Placement placement = place(world, scene_.overrides);
    if (const auto model = findModel(name))
        return placement.worldFromModel[*model];
    const Entity part = name.empty() ? entityNamed(world, Link, name, file_)
                                     : partNamed(world, {Model, Link, Sensor}, name, file_);
    const int index = indexOf(world, part);
    if (part.kind != Sensor)
        return (part.kind == Model ? placement.worldFromModel : placement.worldFromLink)[index];
    const auto& sensor = world.sensors[index];
    if (sensor.link == none)
        throw Failure(sensor.where, "value-invalid", "the sensor " + inQuotes(name) + " is on no link");
    return worldFromSensorOf(sensor, {kindOf(sensor), sensor.settings}, placement);
}

void ScriptedScene::setTime(double seconds) {
    if (std::isnan(seconds) || seconds < 0 || seconds > 1e9)
        throw Failure({}, "value-invalid",
                      fmt::format("the time is {}, and must be from 0 to 1e9 s", seconds));
    scene_.overrides.time = seconds;
}

void ScriptedScene::setSensor(std::string_view sensor, const std::vector<Assignment>& changes) {
    const Sensor& old = scene_.world->sensorNamed(sensor, file_);
    const std::vector<Field> fields = fieldsOf(kindOf(old), old.repeats);
    Sensor changed = old;
    std::vector<Assignment> all;
    for (const auto& [key, text] : changes) {
        const auto field = std::ranges::find(fields, key, &Field::key);
        if (field == fields.end() || !text)
            throw Failure(old.where, "param-unknown",
                          text ? "the sensor " + inQuotes(sensor) + " has no parameter " + inQuotes(key)
                               : "a scene's values cannot be removed");
        requireSetting(*field->param, withoutUnits(*field->param, *text), old.where);
        std::ranges::move(withLinkedValues(changed, *field, *text), std::back_inserter(all));
        changed.settings =
            trialSettings(old, all).value_or(changed.settings); // a later value may settle a conflict
    }
    std::optional<Settings> settings = trialSettings(old, all);
    if (!settings)
        throw Failure(old.where, "value-invalid",
                      "these values conflict with others of the sensor " + inQuotes(sensor));
    World world = *scene_.world;
    world.sensors[&old - scene_.world->sensors.data()].settings = std::move(*settings);
    scene_.world = std::make_shared<const World>(std::move(world));
}

void ScriptedScene::changeLinksOf(std::string_view model, const std::function<void(Link&)>& change) {
    World world = *scene_.world;
    const int index = modelNamed(model);
    for (Link& link : world.links)
        if (isWithin(world, link.model, index))
            change(link);
    scene_.world = std::make_shared<const World>(std::move(world));
}

void ScriptedScene::paint(std::string_view model, const Colour& colour) {
    if (!(colour.array() >= 0 && colour.array() <= 1).all())
        throw Failure({}, "value-invalid", "a colour is red, green and blue, each from 0 to 1");
    changeLinksOf(model, [&](Link& link) {
        for (Visual& visual : link.visuals) {
            visual.material = Material{.diffuse = colour, .doubleSided = true};
            visual.tint = Colour::Ones();
        }
    });
}

void ScriptedScene::hide(std::string_view model) {
    changeLinksOf(model, [](Link& link) {
        link.visuals.clear();
        link.collisions.clear();
    });
}

} // namespace rigsight
