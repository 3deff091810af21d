#pragma once

// Explores the branches of a xacro file: what it expands to with other arguments and environment variables.

#include "core/document/document.h"
#include "core/model/target.h"

namespace rigsight {

/// Values for xacro's arguments and environment variables, by name. A variable's name starts with `$`.
using InputValues = std::map<std::string, std::string>;

/// The result of reading the file with one or two inputs changed.
struct Branch {
    InputValues changes;
    ReadOptions options; ///< The document's options with `changes` applied.
    Snapshot snapshot;

    /// Describes the changes, such as "sim=true and camera=true".
    std::string text() const;
};

/// Returns the branches that contain a sensor or a plugin that the document's own arguments do not produce.
/// `sources` must start as a copy of the document's, and gains the files that the branches include.
std::vector<Branch> branchesOf(const Document& document, SourceSet& sources);

/// Returns the dialect that a migration starts from. If the file's own arguments produce no plugin, this is
/// the target's dialect if some branch already serves it, or else the other dialect if a branch serves that.
Dialect sourceDialectOf(const World& world, const std::vector<Branch>& branches, const Target& target);

/// Whether the branch only enables a second simulator alongside the first, a combination that nobody runs.
bool mixesSimulators(const Branch& branch, const World& world);

struct HiddenSensors {
    InputValues changes;
    std::vector<std::string> names;

    /// Returns a sentence that tells the user which inputs enable these sensors.
    std::string text() const;
};

/// The sensors that the file would gain if one or two inputs had other values.
std::vector<HiddenSensors> hiddenSensorsOf(const Document& document);

} // namespace rigsight
