#pragma once

// Computes the text splices that set or remove one XML value, tracing it back through xacro.

#include "core/text/edit.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

/// One possible way to set a value in the source text.
struct EditCandidate {
    std::vector<Splice> splices;
    /// The xacro expression that the splices would overwrite; empty if they change only plain text.
    std::string expression;
};

/// Returns the ways to set the value at `path` below `root`: first at its original definition, then at each
/// place that passes it on. A missing value is added, with any missing parents. Throws Failure.
std::vector<EditCandidate> editCandidatesFor(const SourceSet& sources, const Element& root,
                                             const ElementPath& path, const std::string& text);

/// Returns the successive texts to set in order to reach `text`. The numbers in `${x} ${y} 0` are defined in
/// different places, so each needs a step of its own.
std::vector<std::string> stepsTowards(const Value& value, const std::string& text);

/// Whether `value` equals `wanted`, comparing numbers approximately and booleans by meaning. xacro reformats
/// both, and an expression gives more digits than anyone types. False if `value` is null.
bool readsAs(const Value* value, const std::string& wanted);

/// Throws Failure to say that the element was implied around a fragment, and is not in the file.
[[noreturn]] void failAsImplied(const SourceSet& sources, const Element& element);

/// Returns the splices that remove the value at `path`, and any parents that this would leave empty.
std::vector<Splice> splicesToUnset(const SourceSet& sources, const Element& root, const ElementPath& path);

} // namespace rigsight
