#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/model/target.h"

namespace rigsight {

/// With the plugin and frame that the target needs, by default the files' own. A URDF gets it in a `<gazebo>`
/// block at the end of the opened file. Throws Failure.
Edit addSensor(const Document& document, const Entity& link, const std::string& name, const std::string& type,
               EditConsent consent = {}, const Target* target = nullptr);

} // namespace rigsight
