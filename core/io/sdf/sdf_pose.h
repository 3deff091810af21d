#pragma once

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

/// The same with no complaints: zeros for null and for text that is not a pose.
std::vector<double> xyzRpyIn(const Element* pose);

/// The text for a new value, in the notation that the `<pose>` element's attributes ask for.
/// Numbers that stay the same keep their spelling.
std::string poseTextFor(const Element& pose, std::string_view xyzRpyText);

} // namespace rigsight
