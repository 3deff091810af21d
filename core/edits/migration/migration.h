// Sensors and plugins rewritten for a target, where they stand.
#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/target.h"

namespace rigsight {

class Draft;
struct Problem;

/// All of them, with the world's systems and, beside the opened file, a bridge that keeps the ROS names. What
/// the target cannot load is commented out. That, and all else that is left over, goes into `notes`. Throws
/// Failure.
Edit migrate(const Document& document, const Target& target, Diagnostics& notes);

/// `fixAll`, and the bridge that keeps the ROS names where that has taken Gazebo Classic's plugins away.
Edit fixAllAndBridge(const Document& document, const Target& target,
                     const std::function<bool(const Problem&)>& wanted, EditConsent consent,
                     Diagnostics& report);

/// One sensor or plugin, by its element. Throws Failure.
void portOne(Draft& draft, const Element& element, const Target& target);

} // namespace rigsight
