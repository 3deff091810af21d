#pragma once

// The frame that a sensor's readings are stamped with in exports, bags and live topics.

#include "core/base/geometry.h"
#include "core/model/sensor.h"

namespace rigsight {

struct World;

struct DataFrame {
    std::string name;
    bool isNew; ///< The model has no link or frame of that name.
};

/// How far a frame may be from the readings' own and still stand for it.
enum class FrameFit {
    Near, ///< As `isNearly` has it, for editing someone's file.
    Exact ///< 0.1 mm and 2 mrad, since files write 1.57 for a right angle. A stated name that is free is
          ///< taken.
};

/// `stated`, the frame that the file names, if that is where the readings are; else `S_optical_frame` or
/// `S_frame`, with a number if the model has one of that name elsewhere. `repeat` is the camera of a
/// multicamera.
DataFrame dataFrameOf(const World& world, const Sensor& sensor, const std::string& stated, FrameFit fit,
                      int repeat = 0);

bool isExactly(const Pose& a, const Pose& b);

} // namespace rigsight
