#pragma once

// What a xacro file makes with other arguments and environment variables.

#include "core/document/document.h"
#include "core/model/target.h"

namespace rigsight {

/// Values for xacro's arguments and environment variables, by name. A variable's name starts with `$`.
using InputValues = std::map<std::string, std::string>;

/// The file with one or two inputs changed.
struct Branch {
    InputValues changes;
    ReadOptions options; ///< The document's, with those changes.
    Snapshot snapshot;

    /// Such as "sim=true and camera=true".
    std::string text() const;
};

/// Those that reach a sensor or a plugin that the document's own arguments do not. `sources` starts as the
/// document's, and gains the files that they include.
std::vector<Branch> branchesOf(const Document& document, SourceSet& sources);

/// The simulator that a migration starts from. Where the file's own arguments reach no plugin, it is the
/// target's if some branch serves that already, and else the other.
Dialect sourceDialectOf(const World& world, const std::vector<Branch>& branches, const Target& target);

/// Whether the branch only turns the second simulator on beside the first, which nobody runs.
bool mixesSimulators(const Branch& branch, const World& world);

struct HiddenSensors {
    InputValues changes;
    std::vector<std::string> names;

    /// A sentence that says how to get them.
    std::string text() const;
};

/// The sensors that the file would gain if one or two inputs had other values.
std::vector<HiddenSensors> hiddenSensorsOf(const Document& document);

} // namespace rigsight
