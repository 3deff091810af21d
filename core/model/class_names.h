#pragma once

#include "core/model/bodies.h"
#include "core/model/indices.h"

namespace rigsight {

struct World;

using ClassNames = std::map<ClassId, std::string>;

/// A unique name for each label in use. Unless a project file gives it, it comes from the models:
/// `crate_1` and `crate_2` give `crate`. Where the models disagree, label 7 is `class_7`.
ClassNames classNamesOf(const World& world);

/// The label that has that name, or else the lowest that is free.
ClassId labelForClass(const World& world, std::string_view name);

/// The id in a name as BOP gives its models: 5 for `obj_000005`.
std::optional<ClassId> bopIdIn(std::string_view name);

/// The label of a visual: its own, else that of the nearest model around it.
std::optional<ClassId> labelOf(const World& world, const Link& link, const Visual& visual);
/// The model that a labelled visual is an object of: the nearest around it that has its label, else its own.
int objectModelOf(const World& world, const Link& link, const Visual& visual);
/// As `labelOf`, for its heat; null for none.
const Temperature* temperatureOf(const World& world, const Link& link, const Visual& visual);

} // namespace rigsight
