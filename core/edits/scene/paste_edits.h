#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// A fragment, cleaned of what a listing adds and with its xacro worked out.
struct Pasted {
    Element fragment; ///< Its children are the parts, with their comments.
    XacroNeeds needs;
    std::string name;       ///< For messages.
    bool isExcerpt = false; ///< A line of dots stands for what it leaves out.
};

/// The arguments in `options` are the values for what the text leaves undefined. Throws Failure.
Pasted readPasted(const std::string& name, std::string text, const ReadOptions& options);

/// Puts each part where it belongs in or around `onto`, with the wrappers that the file's format needs.
/// Values of a camera are set, not added. Throws Failure, also while anything is undefined.
Edit paste(const Document& document, const Entity& onto, const Pasted& pasted, EditConsent consent = {});

} // namespace rigsight
