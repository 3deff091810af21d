#pragma once

// Edits of a UWSim scene's devices, vehicles and objects, and of the ROS interfaces that name them.

#include "core/edits/draft/format_editor.h"

namespace rigsight {

FormatEditor uwsimEditor();

} // namespace rigsight
