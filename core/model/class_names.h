#pragma once

// Class labels and their names, and how a visual inherits its label and temperature from its models.

#include "core/model/indices.h"
#include "core/model/kinematics/bodies.h"

namespace rigsight {

struct World;

using ClassNames = std::map<ClassId, std::string>;

/// Returns a unique name for each label in use. Unless a project file gives the name, it comes from the
/// models: `crate_1` and `crate_2` give `crate`. Where the models disagree, label 7 is `class_7`.
ClassNames classNamesOf(const World& world);

/// Returns the label with that class name, or else the lowest unused label from 1.
ClassId labelForClass(const World& world, std::string_view name);

/// Parses a model name of the BOP benchmark: `obj_000005` gives 5. Returns nullopt for any other name.
std::optional<ClassId> bopIdIn(std::string_view name);

/// Returns a visual's own label, else that of the nearest enclosing model that has one, else nullopt.
std::optional<ClassId> labelOf(const World& world, const Link& link, const Visual& visual);
/// Returns the index of the model that counts as a labelled visual's object: the nearest enclosing labelled
/// model if it has the same label, or else the model of the visual's link.
int objectModelOf(const World& world, const Link& link, const Visual& visual);
/// Returns a visual's own temperature, else that of the nearest enclosing model that has one, else null.
const Temperature* temperatureOf(const World& world, const Link& link, const Visual& visual);

} // namespace rigsight
