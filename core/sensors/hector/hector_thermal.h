#pragma once

// The rule of hector_gazebo_thermal_camera, a plugin for Gazebo Classic. It knows no temperatures, and shows
// a pixel as hot if its colour is exactly red.

#include "core/base/image.h"
#include "core/model/material.h"

#include <array>

namespace rigsight {

class Assets;
struct Sensor;
struct Visual;

/// The colour that the plugin shows as hot, as linear red, green and blue.
constexpr std::array<float, 3> hectorHotColour{1, 0, 0};
/// The temperature, in kelvin, from which an export gives a visual the hot material.
constexpr double hectorHotTemperature = 300;

/// Whether the sensor has the plugin.
bool isHector(const Sensor& sensor);

/// Returns the emissive material that the plugin shows as hot.
Material hectorHotMaterial();
/// Whether the visual, or a part of its mesh, emits the hot colour. Meshes are not examined if `assets` is
/// null.
bool isHotForHector(const Visual& visual, const Assets* assets);

/// Returns the plugin's image for a colour image: 255 where it is hot, and at most 95 elsewhere.
Image<uint8_t> hectorThermalImageOf(const Image<Rgb8>& colour);

} // namespace rigsight
