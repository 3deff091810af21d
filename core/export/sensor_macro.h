// Snippets as xacro macros.
#pragma once

#include "core/export/snippet.h"
#include "core/porting/sensor_writer.h"

namespace rigsight {

/// A robot of stand-ins, which is to include that file and call its macro.
struct MacroExample {
    Element robot;
    std::string file;
};

/// The sensor on a link of its own. Its parameters are `parent`, a `prefix` for all its names, `xyz`, `rpy`,
/// `update_rate` and, for one camera with no intrinsics, `width`, `height` and `hfov`.
void writeMacro(Snippet& snippet, const World& world, const Sensor& sensor, PortedSensor ported,
                const std::vector<Element>& comments, MacroExample example);

/// With no parameters.
void writePlainMacro(Snippet& snippet, const std::string& name, const std::vector<Element>& parts,
                     MacroExample example);

} // namespace rigsight
