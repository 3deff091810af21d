#pragma once

// Groups of parameters and rules that several sensor kinds share.

#include "core/sensors/sensor_kind.h"

namespace rigsight {

constexpr int maxImageSide = 16384;

/// Returns `params`, each shown under the heading `group`.
std::vector<Param> inGroup(const std::string& group, std::vector<Param> params);
/// Returns a text parameter that is empty by default.
Param textParam(std::string key, std::string label, std::string help);
/// Returns a parameter for a distance in metres that is not negative, and that an export always states.
Param distanceParam(std::string key, std::string label, double initial, std::pair<double, double> slider,
                    std::string help);

/// Pose, rate and topic: what every sensor has.
std::vector<Param> sensorParams();
Param visibilityMaskParam(const std::string& holder);

/// Returns a camera's whole table: `own`, plus the image size, lens, clip planes and `sensorParams`.
std::vector<Param> cameraParams(const std::vector<Param>& own);
std::vector<Rule> cameraRules(std::vector<Rule> own = {});

/// Pixel format, anti-aliasing and the imager.
std::vector<Param> colourImageParams();
/// Returns the parameters of Gaussian noise, in `unit`, stated in the element `holder`.
std::vector<Param> noiseParams(Unit unit, const std::string& scaleHelp, const std::string& holder = "camera");
std::vector<Param> depthClipParams();
Rule depthClipRule();

std::vector<Param> operator+(std::vector<Param> first, const std::vector<Param>& second);

} // namespace rigsight
