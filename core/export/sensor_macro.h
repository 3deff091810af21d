#pragma once

// Writes export snippets as xacro macros.

#include "core/export/snippet.h"
#include "core/porting/sensor_writer.h"

namespace rigsight {

/// A robot of placeholder links, which will include the macro's `file` and call the macro.
struct MacroExample {
    Element robot;
    std::string file;
};

/// Fills `snippet` with a macro that puts the sensor on a link of its own. The macro's parameters are
/// `parent`, a `prefix` for all its names, `xyz`, `rpy`, `update_rate` and, for a single camera without
/// intrinsics, `width`, `height` and `hfov`.
void writeMacro(Snippet& snippet, const World& world, const Sensor& sensor, PortedSensor ported,
                const std::vector<Element>& comments, MacroExample example);

/// Fills `snippet` with a macro that has no parameters and contains `parts`.
void writePlainMacro(Snippet& snippet, const std::string& name, const std::vector<Element>& parts,
                     MacroExample example);

} // namespace rigsight
