#pragma once

// What the edits of a project file share.

#include "core/text/edit.h"
#include "core/text/yaml/yaml_edits.h"
#include "core/text/yaml/yaml_reader.h"

#include <filesystem>
#include <functional>
#include <span>

namespace rigsight {

class Document;

/// `change` is given the project's text and its tree. A document that has no project gets one.
Edit editProject(const Document& document, std::string label,
                 const std::function<std::string(const std::string&, const Yaml&)>& change);
/// One in `folder` that opens the model as it is open now.
std::string newProjectText(const Document& document, const std::filesystem::path& folder);

/// Without the list or map itself, once that is empty. It has that many `entries` now.
std::string withoutEntry(const std::string& text, YamlPath path, size_t entries);
std::string yamlListOf(std::span<const double> numbers);
/// Measured from `folder`.
std::string yamlPathOf(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace rigsight
