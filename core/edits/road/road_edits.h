#pragma once

// Edits the YAML text of road files.

#include "core/roads/road_fields.h"
#include "core/text/edit.h"
#include "core/text/yaml/yaml_edits.h"

#include <filesystem>
#include <optional>

namespace rigsight {

class Document;

/// Returns the root entry of the road file that the document's world is built from. Throws Failure if the
/// world is not a road.
RoadEntry roadEntryIn(const Document& document);

/// Parses a path such as `sections/2/radius`, or its short form `2/radius`.
YamlPath roadPathOf(std::string_view path);

/// A change to a road file. `value` is YAML text.
struct RoadChange {
    /// `Add` inserts the value before the list item at `path` or, if `path` is the list itself, appends it.
    /// For `Move`, the value is the item's new index.
    enum class Kind { Set, Remove, Add, Move };

    Kind kind;
    YamlPath path;
    std::string value;
};

/// Returns the changes as one undo step. Changing a section of a random road first writes all its sections
/// into the file, and setting a seed replaces any written sections. Throws Failure if a change is invalid or
/// the resulting road cannot be built.
Edit changeRoad(const Document& document, const std::vector<RoadChange>& changes);
/// Changes a road file without a document. The road need not be valid before the change.
Edit changeRoad(const SourceSet& sources, FileId id, const std::vector<RoadChange>& changes);

/// Returns the text of a new road file, which has one straight section.
std::string newRoadText();

} // namespace rigsight
