#pragma once

// Reads the SDF elements that need no frames, most of which a URDF's <gazebo> block may hold too. Poses are
// left to the caller.

#include "core/io/reader.h"
#include "core/model/environment.h"
#include "core/model/indices.h"
#include "core/model/kinematics/bodies.h"
#include "core/model/lights.h"

namespace rigsight {

/// Reads a `<material>`. Returns nullopt if it is null or has no colour or texture that Rigsight can use.
std::optional<Material> readSdfMaterial(Reader& reader, const Element* material);

/// Overwrites `visual` with the material, transparency, shadows, flags and plugins that a `<visual>` states.
void readAppearance(Reader& reader, const Element& element, Visual& visual);
/// Overwrites `label` and `heat` with the values of the Label and Thermal plugins that `owner` has, if any.
void readLabelAndTemperature(Reader& reader, const Element& owner, std::optional<ClassId>& label,
                             std::optional<Temperature>& heat);

Light readLight(Reader& reader, const Element& element, int tree);
Projector readProjector(Reader& reader, const Element& element);
/// Reads a `<spherical_coordinates>`, which may be null.
Georeference readGeoreference(Reader& reader, const Element* coordinates);
Environment readEnvironment(Reader& reader, const Element& world);

/// Reads an inertia tensor, in kg m², from the six values `ixx` to `izz`. `prefix` is put before each name:
/// `@` for URDF's attributes, and empty for SDF.
Eigen::Matrix3d readInertia(Reader& reader, const Element* inertia, const std::string& prefix);

} // namespace rigsight
