#pragma once

// Reads the joint properties that SDF and URDF share: type, limits and mimic target.

#include "core/io/reader.h"
#include "core/model/kinematics/bodies.h"

namespace rigsight {

/// Reads the `type` attribute of a joint. An unknown type is reported as an error and gives `Other`.
Joint::Type readJointType(Reader& reader, const Element& joint);

/// Reads a joint limit as `Reader::number` would, but also accepts `inf`. A null `limit` gives `fallback`.
double readJointLimit(Reader& reader, const Element* limit, std::string_view name, double fallback);

/// Returns the index of the joint that a `<mimic>` names, among the model's joints read so far. Warns and
/// returns `none` if there is no such joint.
int findLeader(Reader& reader, const Element& mimic, const std::string& modelId);

} // namespace rigsight
