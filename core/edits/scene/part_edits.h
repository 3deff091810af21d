#pragma once

// Edits that remove, rename and duplicate whole sensors and models. Each throws Failure when it cannot be
// done.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"

namespace rigsight {

class Draft;

Edit removeEntity(const Document& document, const Entity& entity, EditConsent consent = {});
Edit renameEntity(const Document& document, const Entity& entity, const std::string& name,
                  EditConsent consent = {});
/// Beside the original. A sensor's copy gets topics of its own.
Edit duplicateEntity(const Document& document, const Entity& entity, const std::string& name,
                     EditConsent consent = {});

// As steps of a larger edit.
void addToLink(Draft& draft, const Entity& link, const Element& part);
void removeSensor(Draft& draft, const Entity& sensor);

} // namespace rigsight
