#pragma once

// Applies `<experimental:params>`, the overrides by which an `<include>` changes the included model.

#include "core/io/reader.h"

namespace rigsight {

constexpr std::string_view overridesTag = "experimental:params";
/// The name that Gazebo gives to an element whose optional name is missing.
constexpr std::string_view unnamed = "__default__";

struct IncludeOverride {
    const Element* entry;
    /// The scoped name of the element to change or add to, relative to the current model.
    std::string id;
    std::shared_ptr<bool> applied = std::make_shared<bool>(false);
};
using IncludeOverrides = std::vector<IncludeOverride>;

IncludeOverrides overridesIn(const Element& include);

/// Returns the overrides that are still to be applied inside the nested model `name`. An empty `name` means a
/// merged model.
IncludeOverrides overridesWithin(const IncludeOverrides& overrides, const std::string& name);

/// Returns `model` with the overrides applied that target elements in its own text. Values keep their source
/// origins, so that a later edit changes the override.
const Element& withOverrides(Reader& reader, const Element& model, const IncludeOverrides& overrides);

void reportUnapplied(Reader& reader, const IncludeOverrides& overrides);

} // namespace rigsight
