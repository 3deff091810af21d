#pragma once

// Adds a new sensor to a link.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/model/target.h"

namespace rigsight {

/// Adds a sensor with the plugin and the frame that `target` needs. A null `target` means the files' own. In
/// a URDF, the sensor goes into a `<gazebo>` block at the end of the opened file. Throws Failure.
Edit addSensor(const Document& document, const Entity& link, const std::string& name, const std::string& type,
               EditConsent consent = {}, const Target* target = nullptr);

} // namespace rigsight
