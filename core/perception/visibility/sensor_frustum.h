#pragma once

#include "core/model/placement.h"
#include "core/render/view.h"
#include "core/sensors/params/config.h"

namespace rigsight {

class Scene;
struct HitBuffer;

/// Where one camera, lidar or sonar can see. Directions are in its optical frame, which a lidar is given too.
/// It refers to the sensor.
class SensorFrustum {
public:
    static bool exists(const Sensor& sensor);
    /// `repeat` is one camera of several.
    explicit SensorFrustum(const Sensor& sensor, int repeat = 0);

    const Sensor& sensor() const { return *sensor_; }
    /// The sensor's, and after it that of one camera of several.
    std::string nameIn(const World& world) const;
    const Config& config() const { return config_; }
    /// Null for a lidar or a sonar.
    const Lens* lens() const { return lens_.get(); }
    /// One level ring of beams, which sees nothing above or below it.
    bool isPlanar() const { return beams_[1] == 1; }
    /// An image clips away what is too near, and a range cannot see past it.
    bool measuresRanges() const { return !lens_ || config_.has("camera/depth_camera/clip/near"); }
    /// In metres; for a camera that measures depth, the limits of that.
    double near() const { return near_; }
    double far() const { return far_; }
    Pose worldFromOptical(const Placement& placement) const;

    /// Evenly over its pixels or beams. Each is scaled so that distance along it is what the limits bound.
    std::vector<Vec3f> sampleRays(int across, int down) const;
    /// The distance at which it would see that point if nothing were in the way.
    std::optional<double> distanceTo(const Vec3& point) const;
    HitBuffer trace(const Scene& scene, std::vector<Vec3f> rays, double reach) const;
    /// For each ray, the link that stands in its way nearer than the near limit, or `none`. The shapes that
    /// the sensor sits in are its housing, and do not count; nor, unless `ofOwnBody`, does all that is fixed
    /// to it.
    std::vector<int> nearObstacles(const Scene& scene, const std::vector<Vec3f>& rays, bool ofOwnBody) const;
    /// The pixels or beams across and down an upright rectangle that is straight ahead.
    Vec2 samplesOn(const Vec2& size, double distance) const;

private:
    uint32_t visibilityMask() const;

    const Sensor* sensor_;
    Config config_;
    std::shared_ptr<const Lens> lens_;
    std::array<std::pair<double, double>, 2> angles_{}; ///< Of a fan: its azimuths, then its elevations.
    std::array<int, 2> beams_{};                        ///< The same; 0 where they are not counted.
    double near_, far_;
};

} // namespace rigsight
