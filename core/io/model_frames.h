#pragma once

// Looks up the named frames of a model, and the poses of its sensors' readings relative to them.

#include "core/base/geometry.h"
#include "core/model/sensor.h"
#include "core/model/target.h"

#include <array>

namespace rigsight {

struct World;

/// Returns the sensor's pose in its link's frame, whichever frame the file states it in. `repeat` is the
/// camera index in a multicamera.
Pose linkFromSensorOf(const Sensor& sensor, int repeat = 0);
/// Returns the pose, in the link's frame, of the frame that the sensor's readings are expressed in: the
/// optical frame of a camera, or the sensor frame of any other sensor.
Pose linkFromDataOf(const Sensor& sensor);
Pose modelFromOpticalOf(const World& world, const Sensor& sensor);

/// A link or an SDF `<frame>`.
struct ModelFrame {
    std::string name;
    /// Nullopt if the frame is relative to another whose pose is not known here, such as a joint.
    std::optional<Pose> modelFromFrame;
};

std::vector<ModelFrame> framesOf(const World& world, int model);
/// Finds a frame by a message's frame_id, which may be prefixed with a slash or a namespace. Returns nullopt
/// if the model has no such frame.
std::optional<ModelFrame> findFrame(const World& world, int model, const std::string& frameId);

/// Returns the name of the SDF `<frame>` that is the sensor's frame_id. ROS does not publish such frames by
/// itself. Returns an empty string if the frame_id is a link or names no frame.
std::string sdfFrameUsedBy(const World& world, int model, const Element& sensor);

/// Whether two poses agree within a centimetre and about a degree, which allows for rounding in files.
bool posesRoughlyEqual(const Pose& a, const Pose& b);

/// Returns advice for the user on publishing an SDF `<frame>` to TF, which nothing does automatically.
std::string howToPublishFrame(const std::string& name, const std::string& link, const Pose& linkFromFrame);

/// Returns the elements of a named frame on a link: an SDF `<frame>`, or an empty URDF link and its joint.
std::vector<Element> frameElements(const std::string& name, const std::string& link,
                                   const Pose& linkFromFrame, bool urdf);

} // namespace rigsight
