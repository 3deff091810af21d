#pragma once

// The editable parameters of a light, and the edit that sets them.

#include "core/edits/sensors/sensor_edits.h"
#include "core/model/entity.h"
#include "core/sensors/params/param.h"

namespace rigsight {

/// Returns a light's parameters. Each key is a path below `<light>`. Colours and the direction have type
/// Text.
const std::vector<Param>& lightParams();

/// Returns the value that the `<light>` states for `param`, or the default if it is missing or invalid.
Setting valueOfLight(const Element& light, const Param& param);

/// Returns the edit that assigns a light's parameters. Throws Failure, naming the invalid value and the
/// reason.
Edit editLight(const Document& document, const Entity& light, const std::vector<Assignment>& assignments,
               EditConsent consent = {});

} // namespace rigsight
