#pragma once

// Chooses the frame_id of a sensor's readings in exports, bags and live topics.

#include "core/base/geometry.h"
#include "core/model/sensor.h"

namespace rigsight {

struct World;

struct DataFrame {
    std::string name;
    bool isNew; ///< True if the model has no link or frame with this name yet.
};

/// How closely an existing frame must match the frame of the readings to be used as their frame_id.
enum class FrameFit {
    Near, ///< The tolerance of `posesRoughlyEqual`, for editing a user's file.
    /// Within 0.1 mm and 2 mrad, since files write 1.57 for a right angle. A stated name that the model does
    /// not use yet becomes the name of a new frame.
    Exact
};

/// Returns `stated`, the frame_id that the file gives, if that frame matches the frame of the readings.
/// Otherwise returns `SENSOR_optical_frame` or `SENSOR_frame`, numbered if the model has a frame of that name
/// at another pose. `repeat` is the camera index in a multicamera.
DataFrame dataFrameOf(const World& world, const Sensor& sensor, const std::string& stated, FrameFit fit,
                      int repeat = 0);

/// Whether two poses agree within 0.1 mm and 2 mrad.
bool posesEqual(const Pose& a, const Pose& b);

} // namespace rigsight
