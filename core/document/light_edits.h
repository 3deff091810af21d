#pragma once

#include "core/document/sensor_edits.h"
#include "core/sensors/param.h"
#include "core/world/entity.h"

namespace rigsight {

/// Each key is a path below `<light>`. Colours and the direction are text.
const std::vector<Param>& lightParams();

/// As the light's element states it, or else the default.
Setting valueOfLight(const Element& light, const Param& param);

/// Throws Failure, naming the value and the reason.
Edit editLight(const Document& document, const Entity& light, const std::vector<Assignment>& assignments,
               EditConsent consent = {});

} // namespace rigsight
