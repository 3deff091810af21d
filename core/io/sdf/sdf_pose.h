#pragma once

// Reads and rewrites SDF `<pose>` elements in all their notations.

#include "core/io/reader.h"

namespace rigsight {

struct SdfPose {
    std::vector<double> xyzRpy = std::vector<double>(6, 0.0); ///< In metres and radians.
    std::string relativeTo;                                   ///< Empty for the default frame.
    const Element* element = nullptr;

    Pose value() const { return poseFromXyzRpy(xyzRpy); }
};

/// Reads a `<pose>` in radians, degrees or as a quaternion. Null gives the identity.
SdfPose readPose(Reader& reader, const Element* pose);

/// Returns a `<pose>` as x, y, z, roll, pitch and yaw, in metres and radians, without reporting errors. Null
/// or invalid text gives zeros.
std::vector<double> xyzRpyIn(const Element* pose);

/// Converts `xyzRpyText`, six numbers in metres and radians, to the notation that the attributes of `pose`
/// ask for. Unchanged numbers keep their original text.
std::string poseTextFor(const Element& pose, std::string_view xyzRpyText);

} // namespace rigsight
