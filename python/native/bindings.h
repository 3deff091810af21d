#pragma once

// The parts of the module `rigsight._native.core`. core.pyi describes it to type checkers.

#include "core/api/api.h"
#include "core/api/rendering.h"
#include "python/native/calls.h"

namespace rigsight {

/// Keys and their values as they would be typed, where nullopt removes one.
using Changes = std::vector<std::pair<std::string, std::optional<std::string>>>;

std::vector<Assignment> assignmentsOf(const Changes& changes);
/// Returns null for an empty name. Throws Failure.
const Target* targetNamed(const std::string& name);

/// An open document and its poses. Its members change only under the GIL, and a call works on copies of them.
struct OpenModel {
    std::shared_ptr<const Document> document;
    ScriptedScene scene;
    /// Only the latest rendering keeps its buffers, so that a list of frames takes no more memory than its
    /// arrays.
    std::weak_ptr<Rendering> latest;

    explicit OpenModel(Document opened);
};

void bindScene(py::module_& module);
py::class_<OpenModel> bindModel(py::module_& module);
void bindEdits(py::class_<OpenModel>& model);
void bindOutputs(py::class_<OpenModel>& model);
void bindDataset(py::module_& module);
void bindPreviews(py::module_& module);

} // namespace rigsight
