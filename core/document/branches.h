#pragma once

// What a xacro file makes with other arguments and environment variables.

#include "core/document/document.h"
#include "core/world/target.h"

namespace rigsight {

/// The file with one input changed.
struct Branch {
    std::string input, value; ///< An environment variable's name starts with `$`.
    Snapshot snapshot;

    /// As `--arg` takes it.
    std::string assignment() const { return input + "=" + value; }
    ReadOptions optionsOver(ReadOptions options) const;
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
    std::string input, value;
    std::vector<std::string> names;

    /// A sentence that says how to get them.
    std::string text() const;
};

/// The sensors that the file would gain if one input had another value.
std::vector<HiddenSensors> hiddenSensorsOf(const Document& document);

} // namespace rigsight
