#pragma once

// Migrates sensors and plugins to another target simulator by rewriting them in place.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/target.h"

namespace rigsight {

class Draft;
struct Problem;

/// Migrates all sensors and plugins, adds the world's systems, and writes a bridge beside the opened file
/// that keeps the ROS topic names. Whatever the target cannot load is commented out. This and all other
/// remaining work is reported in `notes`. Throws Failure.
Edit migrate(const Document& document, const Target& target, Diagnostics& notes);

/// Runs `fixAll`. If that removes Gazebo Classic plugins, also adds a bridge that keeps the ROS topic names.
Edit fixAllAndBridge(const Document& document, const Target& target,
                     const std::function<bool(const Problem&)>& wanted, EditConsent consent,
                     Diagnostics& report);

/// Migrates the one sensor or plugin whose element is `element`. Throws Failure.
void portOne(Draft& draft, const Element& element, const Target& target);

} // namespace rigsight
