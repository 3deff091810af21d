// How far a model has travelled along its track, which turns its wheels or moves its legs.
#pragma once

#include "core/model/kinematics/motion.h"

namespace rigsight {

/// A track's velocity in the model's own frame, integrated over time.
class Odometry {
public:
    Odometry(const Track& track, const Pose& worldFromRest);

    /// Returns the metres travelled forwards and to the left, and the radians turned, since time 0.
    Vec3 at(double time) const;

private:
    double duration_;
    bool repeats_;
    std::vector<Vec3> totals_; ///< At equal steps from time 0 to `duration_`.
};

/// Returns the travel from one pose to a nearby one, in the form of `Odometry::at`.
Vec3 travelBetween(const Pose& from, const Pose& to);

} // namespace rigsight
