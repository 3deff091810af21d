#pragma once

// Checks a world for the mistakes that make a sensor silent or wrong in Gazebo, and proposes fixes.

#include "core/base/diagnostic.h"
#include "core/model/entity.h"
#include "core/model/target.h"
#include "core/text/edit.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

struct Sensor;

class Assets;

/// One step of a fix, at a path below an entity's element or, with no entity, below the `<world>`.
struct Change {
    /// `Port` rewrites the sensor or plugin there for the target.
    enum class Kind { Set, Remove, Add, Port };

    Kind kind;
    Entity owner;
    ElementPath path;
    std::string text;
    Element child;
};

struct Fix {
    std::string title; ///< What the fix does; empty if there is no fix.
    std::vector<Change> changes;
    std::vector<Splice> splices; ///< Direct edits of the source text, used in place of `changes`.
    std::string remark;          ///< What the user must still do afterwards.
};

struct Problem : Diagnostic {
    Entity subject;    ///< The sensor that the problem is about, if any.
    std::string field; ///< The key of the sensor's parameter at fault; empty if there is none.
    Fix fix;
    bool stopsLoading = false; ///< Whether the problem makes the target's parser refuse the whole file.
    Span span;                 ///< The element at fault. Set only if a rule found the problem.
};

/// A few words that name the kind of problem.
std::string titleOf(const Diagnostic& problem);

/// Returns `text` with the XML paths of the sensor's parameters replaced by the inspector's labels.
std::string withFieldLabels(std::string text, const Sensor& sensor);

struct CheckInput {
    std::shared_ptr<const World> world;
    const SourceSet& sources;
    const Diagnostics& readerProblems;
    const Target& target;
    const Assets* assets = nullptr; ///< If null, the checks that cast rays or read textures are skipped.
};

/// Returns the problems that the reader and the rules find, sorted by file and line. A comment `rigsight:
/// ignore ID` on a problem's line, or alone on the line above, silences it.
std::vector<Problem> checkWorld(const CheckInput& input);

std::vector<std::string> ruleIds();

/// Returns the minor number of an SDF version: 9 for `1.9`, and 0 for text that is no version.
int minorOfSdfVersion(std::string_view version);

} // namespace rigsight
