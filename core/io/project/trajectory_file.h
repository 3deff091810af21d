// Reads recorded trajectories from TUM and CSV files.
#pragma once

#include "core/model/kinematics/motion.h"
#include <string>

namespace rigsight {

class SourceFile;

/// A recording whose times are in seconds from its first row.
struct RecordedMotion {
    Keyframes<Pose> poses; ///< At least two.
    /// The values of the other columns, by their headings. Those of joints are in radians or metres.
    std::map<std::string, Keyframes<double>> columns;
};

/// Parses rows of `time x y z qx qy qz qw`, or of the columns that a heading names. If there is no
/// orientation, each pose faces the direction of travel. Throws Failure with the line of the error.
RecordedMotion parseTrajectory(const SourceFile& file);

} // namespace rigsight
