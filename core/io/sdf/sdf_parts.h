#pragma once

// The SDF elements that mean the same wherever they stand, in an SDF file or a URDF's <gazebo> block.
// Poses are left to the caller, which knows the frames.

#include "core/io/reader.h"
#include "core/model/bodies.h"
#include "core/model/environment.h"
#include "core/model/indices.h"
#include "core/model/lights.h"

namespace rigsight {

/// Empty when the element gives no colour or texture that Rigsight can use.
std::optional<Material> readSdfMaterial(Reader& reader, const Element* material);

/// Lays a `<visual>`'s material, transparency, shadows, flags and plugins over `visual`.
void readAppearance(Reader& reader, const Element& element, Visual& visual);
/// Lays the Label and Thermal plugins of `owner` over `label` and `heat`.
void readLabelAndTemperature(Reader& reader, const Element& owner, std::optional<ClassId>& label,
                             std::optional<Temperature>& heat);

Light readLight(Reader& reader, const Element& element, int tree);
Projector readProjector(Reader& reader, const Element& element);
Environment readEnvironment(Reader& reader, const Element& world);

/// From six numbers named `ixx` to `izz`, each with `prefix` in front: `@` for URDF's attributes.
Eigen::Matrix3d readInertia(Reader& reader, const Element* inertia, const std::string& prefix);

} // namespace rigsight
