#pragma once

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "tests/support/worlds.h"

namespace rigsight {

Entity sensorIn(const Document& document, std::string_view name);
Entity linkIn(const Document& document, std::string_view name);
Entity modelIn(const Document& document, std::string_view name);

/// The unsaved lines that are gone and new, each after its `-` or `+`.
std::vector<std::string> changedLines(const Document& document);

/// The flags that would get an edit past its refusal.
std::vector<std::string> choicesFor(const Document& document, const EditMaker& make);

} // namespace rigsight
