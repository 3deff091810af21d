#pragma once

// The field of view of a camera, lidar or sonar, for visibility and occlusion queries.

#include "core/model/kinematics/placement.h"
#include "core/render/view.h"
#include "core/sensors/params/config.h"

namespace rigsight {

class Scene;
struct HitBuffer;

/// The volume that one sensor can see. Points and directions are in the optical frame (z forward, y down),
/// even for a lidar. Distances are in metres. The sensor must outlive this object.
class SensorFrustum {
public:
    static bool exists(const Sensor& sensor);
    /// `repeat` selects one camera of a multicamera.
    explicit SensorFrustum(const Sensor& sensor, int repeat = 0);

    const Sensor& sensor() const { return *sensor_; }
    /// The sensor's name, followed by the camera's name in a multicamera.
    std::string nameIn(const World& world) const;
    const Config& config() const { return config_; }
    /// Null for a lidar or a sonar.
    const Lens* lens() const { return lens_.get(); }
    /// Whether the sensor is a lidar with one ring of beams, which sees nothing above or below it.
    bool isPlanar() const { return beams_[1] == 1; }
    /// Whether the sensor measures depth or range. If so, an obstacle inside the near limit blocks it,
    /// whereas an image only clips that obstacle away.
    bool measuresRanges() const { return !lens_ || config_.has("camera/depth_camera/clip/near"); }
    /// The limits in metres. For a depth camera, they are the limits of its depth.
    double near() const { return near_; }
    double far() const { return far_; }
    Pose worldFromOptical(const Placement& placement) const;

    /// Returns rays spread evenly over the pixels or beams. Each is scaled so that the ray parameter is the
    /// depth or range that `near` and `far` bound.
    std::vector<Vec3f> sampleRays(int across, int down) const;
    /// Returns the depth or range at which the sensor would see the point if nothing occluded it. Empty if
    /// the point is outside the frustum.
    std::optional<double> distanceTo(const Vec3& point) const;
    HitBuffer trace(const Scene& scene, std::vector<Vec3f> rays, double reach) const;
    /// Returns, for each ray, the link that blocks it inside the near limit, or `none`. The sensor's housing
    /// does not count. Where that is not known, it is the shapes that enclose the sensor and, unless
    /// `ofOwnBody` is set, anything rigidly attached to it.
    std::vector<int> nearObstacles(const Scene& scene, const std::vector<Vec3f>& rays, bool ofOwnBody) const;
    /// Returns how many pixels or beams fall across and down an upright rectangle that is straight ahead.
    Vec2 samplesOn(const Vec2& size, double distance) const;

    uint32_t visibilityMask() const;

private:
    const Sensor* sensor_;
    Config config_;
    std::shared_ptr<const Lens> lens_;
    /// A lidar's or sonar's azimuth range, then its elevation range, in radians.
    std::array<std::pair<double, double>, 2> angles_{};
    /// The beam counts in the same order; 0 for a camera or a sonar.
    std::array<int, 2> beams_{};
    double near_, far_;
};

} // namespace rigsight
