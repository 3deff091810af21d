#pragma once

// Pastes SDF, URDF or xacro fragments, such as listings from tutorials, into a document.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// A pasted fragment, with the artefacts of a code listing removed and its xacro expanded.
struct Pasted {
    Element fragment; ///< An implied parent of the pasted elements, which keep their comments.
    XacroNeeds needs;
    std::string name;       ///< The fragment's name in messages.
    bool isExcerpt = false; ///< True if the text has a line of dots that marks omitted content.
};

/// Parses pasted text. The arguments in `options` supply the values that it leaves undefined. Throws Failure.
Pasted readPasted(const std::string& name, std::string text, const ReadOptions& options);

/// Puts each pasted element where it belongs in or around `onto`, with the parents that the file's format
/// needs. A camera's values overwrite the existing ones instead of being added. Throws Failure if that is
/// impossible, or if the fragment still has undefined values.
Edit paste(const Document& document, const Entity& onto, const Pasted& pasted, EditConsent consent = {});

} // namespace rigsight
