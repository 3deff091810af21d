// The mistakes that keep a sensor silent or wrong in Gazebo, and their fixes.
#pragma once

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
    std::string title; ///< What it does; empty for no fix.
    std::vector<Change> changes;
    std::vector<Splice> splices; ///< Instead, for the text as it stands.
    std::string remark;          ///< What the user must still do afterwards.
};

struct Problem : Diagnostic {
    Entity subject;    ///< The sensor that it is about, if any.
    std::string field; ///< The key of the value at fault, if it is one of that sensor's.
    Fix fix;
    bool stopsLoading = false; ///< The target's parser refuses the whole file for it.
    Span span;                 ///< Of the element at fault, where a rule found it.
};

/// A few words that name the kind of problem.
std::string titleOf(const Diagnostic& problem);

/// With the names that the inspector shows in place of the XML paths of the sensor's values.
std::string withFieldLabels(std::string text, const Sensor& sensor);

struct CheckInput {
    std::shared_ptr<const World> world;
    const SourceSet& sources;
    const Diagnostics& readerProblems;
    const Target& target;
    const Assets* assets = nullptr; ///< Without them, the rules that cast rays or read textures are left out.
};

/// What the reader found and what the rules find, by file and line. A comment `rigsight: ignore ID` on a
/// problem's line, or alone on the line above, silences it.
std::vector<Problem> checkWorld(const CheckInput& input);

std::vector<std::string> ruleIds();

} // namespace rigsight
