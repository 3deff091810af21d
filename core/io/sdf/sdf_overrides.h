#pragma once

// `<experimental:params>`: an include's changes to the model that it brings in.

#include "core/io/reader.h"

namespace rigsight {

constexpr std::string_view overridesTag = "experimental:params";
/// What Gazebo calls an element that could have a name and has none.
constexpr std::string_view unnamed = "__default__";

struct IncludeOverride {
    const Element* entry;
    std::string id; ///< Of what it changes or adds to, within the model at hand.
    std::shared_ptr<bool> applied = std::make_shared<bool>(false);
};
using IncludeOverrides = std::vector<IncludeOverride>;

IncludeOverrides overridesIn(const Element& include);

/// Those that are still to be applied inside the nested model `name`; for an empty name, a merged one.
IncludeOverrides overridesWithin(const IncludeOverrides& overrides, const std::string& name);

/// `model` after the overrides that name something in its own text. The values keep their origins,
/// so that a later edit lands in the override.
const Element& withOverrides(Reader& reader, const Element& model, const IncludeOverrides& overrides);

void reportUnapplied(Reader& reader, const IncludeOverrides& overrides);

} // namespace rigsight
