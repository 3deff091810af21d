#pragma once

#include "core/text/edit.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

/// One way to give a place a value.
struct EditCandidate {
    std::vector<Splice> splices;
    /// The xacro expression that it would overwrite; empty when it only changes plain text.
    std::string expression;
};

/// The ways to set the value at `path` below `root`: first where it was written, then at each place that
/// hands it on. A missing value is added, with the elements on the way. Throws Failure.
std::vector<EditCandidate> editCandidatesFor(const SourceSet& sources, const Element& root,
                                             const ElementPath& path, const std::string& text);

/// The texts to set one after another to arrive at `text`. The numbers in `${x} ${y} 0` are written in
/// different places, so each is a step of its own.
std::vector<std::string> stepsTowards(const Value& value, const std::string& text);

/// xacro respells the numbers and truths that pass through it, and an expression has more digits than
/// anyone types. False for null.
bool readsAs(const Value* value, const std::string& wanted);

[[noreturn]] void failAsImplied(const SourceSet& sources, const Element& element);

/// Removes the value at `path`, with the parents that would hold nothing else.
std::vector<Splice> splicesToUnset(const SourceSet& sources, const Element& root, const ElementPath& path);

} // namespace rigsight
