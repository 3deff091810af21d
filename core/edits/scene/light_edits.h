#pragma once

#include "core/edits/sensors/sensor_edits.h"
#include "core/model/entity.h"
#include "core/sensors/params/param.h"

namespace rigsight {

/// Each key is a path below `<light>`. Colours and the direction are text.
const std::vector<Param>& lightParams();

/// As the light's element states it, or else the default.
Setting valueOfLight(const Element& light, const Param& param);

/// Throws Failure, naming the value and the reason.
Edit editLight(const Document& document, const Entity& light, const std::vector<Assignment>& assignments,
               EditConsent consent = {});

} // namespace rigsight
