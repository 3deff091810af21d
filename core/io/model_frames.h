// The named frames of a model, and where a sensor's readings stand among them.
#pragma once

#include "core/base/geometry.h"
#include "core/model/sensor.h"
#include "core/model/target.h"

#include <array>

namespace rigsight {

struct World;

/// The sensor's pose on its link, whatever frame the file measures it from.
Pose linkFromSensorOf(const Sensor& sensor, int repeat = 0);
/// The frame that its readings are in: a camera's optical one, or any other sensor's own.
Pose linkFromDataOf(const Sensor& sensor);
Pose modelFromOpticalOf(const World& world, const Sensor& sensor);

/// A link or an SDF `<frame>`.
struct ModelFrame {
    std::string name;
    std::optional<Pose> modelFromFrame; ///< Empty for a frame that is measured from another frame.
};

std::vector<ModelFrame> framesOf(const World& world, int model);
/// By the name that messages carry, which may have a slash or a namespace before it.
std::optional<ModelFrame> findFrame(const World& world, int model, const std::string& stamp);

/// The SDF `<frame>` that the sensor is stamped with; ROS learns of none by itself. Empty for a link, or for
/// no frame.
std::string sdfFrameUsedBy(const World& world, int model, const Element& sensor);

/// Within a centimetre and about a degree, since files round their numbers.
bool isNearly(const Pose& a, const Pose& b);

/// What to tell the user of an SDF `<frame>`, which nothing puts into TF.
std::string howToPublishFrame(const std::string& name, const std::string& link, const Pose& linkFromFrame);

/// A named frame on a link: in URDF a bare link and its joint.
std::vector<Element> frameElements(const std::string& name, const std::string& link,
                                   const Pose& linkFromFrame, bool urdf);

} // namespace rigsight
