#include "core/sensors/lidar/timed_sweep.h"

#include "core/base/threads/parallel.h"
#include "core/render/frame_renderer.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"

namespace rigsight {
namespace {

/// Returns how many scenes a sweep needs, so that nothing moves over about 2 cm in one; 0 if nothing moves.
int scenesForSweep(const Capture& capture, double duration) {
    constexpr int mostScenes = 16;
    constexpr double usualRadius = 0.2; // of a turning link, in metres
    const Placement& start = capture.renderer.scene().placement();
    double travel = 0;
    for (const double share : {0.37, 1.0}) {
        const Placement later = capture.timeline.placeAt(duration * share);
        travel = later.actors == start.actors ? travel : std::max(travel, 2 * duration); // limbs, at 2 m/s
        for (size_t link = 0; link < start.worldFromLink.size(); ++link) {
            const Eigen::Matrix4d change =
                later.worldFromLink[link].matrix() - start.worldFromLink[link].matrix();
            travel = std::max(travel, change.col(3).norm() + usualRadius * change.leftCols<3>().norm());
        }
    }
    return static_cast<int>(std::min<double>(std::ceil(travel / 0.02), mostScenes));
}

template <typename Pixel>
void pasteColumns(Image<Pixel>& whole, int width, const Image<Pixel>& part, int left) {
    if (whole.size() == 0 && part.size() > 0)
        whole = {width, part.height()};
    for (int y = 0; y < part.height(); ++y)
        std::copy_n(&part.at(0, y), part.width(), &whole.at(left, y));
}

/// The columns from `first` up to `end`, which are traced in the scene of their middle instant.
struct SweepSlice {
    int first, end;
    Returns returns;

    void trace(const Capture& capture, Beams& beams, const std::vector<float>& times) {
        const double from = times[first];
        const double to = times[end - 1];
        const auto scene = capture.timeline.sceneAt((from + to) / 2, capture.renderer.scene().origin());
        const Pose tracedFromWorld =
            worldFromSensorOf(capture.sensor, capture.config, scene->placement()).inverse();
        const auto poseAtTime = [&](double time) {
            return tracedFromWorld *
                   worldFromSensorOf(capture.sensor, capture.config, capture.timeline.placeAt(time));
        };
        // Within a slice, each half of the sensor's motion is taken as uniform.
        const std::array ends{poseAtTime(from), poseAtTime(to)};
        std::vector<Eigen::Isometry3f> tracedFromSensor;
        for (int column = first; column < end; ++column) {
            const double share = from == to ? 0 : 2 * (times[column] - from) / (to - from) - 1;
            const Pose& towards = ends[share < 0 ? 0 : 1];
            tracedFromSensor.emplace_back(
                (Eigen::Translation3d(towards.translation() * std::abs(share)) *
                 Quaternion::Identity().slerp(std::abs(share), Quaternion(towards.linear())))
                    .cast<float>());
        }
        const size_t width = tracedFromSensor.size();
        const auto directionOf = [&](size_t i) -> Vec3f& {
            return beams.directions[i / width * beams.columns + first + i % width];
        };
        Beams own{end - first,          std::vector<Vec3f>(beams.directions.size() / beams.columns * width),
                  beams.nearest,        beams.farthest,
                  beams.visibilityMask, beams.passesGlass,
                  beams.findsLabels,    beams.findsReflectance};
        for (size_t i = 0; i < own.directions.size(); ++i)
            own.directions[i] = tracedFromSensor[i % width].linear() * directionOf(i);
        returns = traceBeams(capture, own, *scene);
        for (size_t i = 0; i < own.directions.size(); ++i)
            if (float& range = returns.ranges[i]; std::isfinite(range)) {
                const Vec3f point = tracedFromSensor[i % width].inverse() * Vec3f(own.directions[i] * range);
                range = point.norm();
                directionOf(i) = point.normalized();
            }
    }
};

} // namespace

Returns traceTimedSweep(const Capture& capture, Beams& beams, const std::vector<float>& times) {
    const int count =
        times.empty() ? 0 : std::min(scenesForSweep(capture, std::ranges::max(times)), beams.columns);
    if (count == 0)
        return traceBeams(capture, beams);
    Returns whole;
    for (int i = 0; i < count; ++i) {
        throwIfCancelled();
        SweepSlice slice{beams.columns * i / count, beams.columns * (i + 1) / count};
        slice.trace(capture, beams, times);
        for (const auto image :
             {&Returns::ranges, &Returns::laserRetro, &Returns::reflectance, &Returns::facing})
            pasteColumns(whole.*image, beams.columns, slice.returns.*image, slice.first);
        pasteColumns(whole.labels, beams.columns, slice.returns.labels, slice.first);
    }
    return whole;
}

} // namespace rigsight
