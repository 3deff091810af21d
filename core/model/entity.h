#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

struct Element;
struct Link;
struct Visual;
struct World;

/// A part of a world, by an id that survives a re-read.
struct Entity {
    enum class Kind { Nothing, Model, Link, Joint, Visual, Sensor, Light };

    Kind kind = Kind::Nothing;
    std::string id;

    bool operator==(const Entity&) const = default;
};

std::string_view nounFor(Entity::Kind kind);

/// `model::link::visual`. One that has no name of its own, as in most URDF, is `visual_N`, from 1.
Entity entityOf(const Link& link, const Visual& visual);

/// Its place in the World's list of that kind, or its link's for a visual; `none` when it is not there.
int indexOf(const World& world, const Entity& entity);
const Visual* findVisual(const World& world, const Entity& entity);

/// Without the names of what it is in. The entity must be there.
const std::string& ownNameOf(const World& world, const Entity& entity);

/// The one that a user means by its own name or by the end of its id. Throws Failure, naming `file`.
Entity entityNamed(const World& world, Entity::Kind kind, std::string_view name, const std::string& file);

/// What an entity is, or is part of. A model stands for its only link, and a file with no world for its
/// model.
struct EnclosingEntities {
    std::optional<Entity> sensor, visual, link, model;
};
EnclosingEntities enclosingEntitiesOf(const World& world, const Entity& selection);

/// Whether `model` is `outer` or is nested in it.
bool isWithin(const World& world, int model, int outer);

} // namespace rigsight
