#pragma once

#include "core/roads/road_fields.h"
#include "core/text/edit.h"
#include "core/text/yaml/yaml_edits.h"

#include <filesystem>
#include <optional>

namespace rigsight {

class Document;

/// The top of the road file that the document's world is made from. Throws Failure when there is none.
RoadEntry roadEntryIn(const Document& document);

/// From `sections/2/radius`, or `2/radius` for short.
YamlPath roadPathOf(std::string_view path);

/// A change to a road file. Values are YAML.
struct RoadChange {
    /// `Add` puts it into a list before that place or, given the list itself, at its end. `Move` takes the
    /// new place for its value.
    enum class Kind { Set, Remove, Add, Move };

    Kind kind;
    YamlPath path;
    std::string value;
};

/// One step of undo. A change among a random road's sections first writes them out, and a seed takes the
/// place of any that are written. Throws Failure, also when the road could then not be built.
Edit changeRoad(const Document& document, const std::vector<RoadChange>& changes);
/// The same for a road file alone, which need not be one that can be built yet.
Edit changeRoad(const SourceSet& sources, FileId id, const std::vector<RoadChange>& changes);

/// A road of one straight, to start from.
std::string newRoadText();

} // namespace rigsight
