#pragma once

#include "core/io/reader.h"
#include "core/model/bodies.h"

namespace rigsight {

/// The `type` attribute of an SDF or URDF joint.
Joint::Type readJointType(Reader& reader, const Element& joint);

/// Like `Reader::number`, but a limit may be written as `inf`.
double readJointLimit(Reader& reader, const Element* limit, std::string_view name, double fallback);

/// The joint that a `<mimic>` names, among those read so far for that model; `none`, with a warning.
int findLeader(Reader& reader, const Element& mimic, const std::string& modelId);

} // namespace rigsight
