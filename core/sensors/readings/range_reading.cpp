#include "core/sensors/readings/range_reading.h"

#include "core/optics/beam_lens.h"
#include "core/render/frame_renderer.h"
#include "core/render/passes/infrared_pass.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/readings/label_readings.h"

namespace rigsight {

Returns traceBeams(const Capture& capture, const Beams& beams) {
    return traceBeams(capture, beams, capture.renderer.scene());
}

Returns traceBeams(const Capture& capture, const Beams& beams, const Scene& visuals) {
    const Scene& scene = capture.sensor.seesCollisions() ? visuals.collisions() : visuals;
    const Eigen::Matrix3f opticalFromSensor = sensorFromOptical().linear().transpose().cast<float>();
    std::vector<Vec3f> directions(beams.directions.size());
    std::ranges::transform(beams.directions, directions.begin(),
                           [&](const Vec3f& beam) -> Vec3f { return opticalFromSensor * beam; });
    const View view{.lens = std::make_shared<const BeamLens>(beams.columns, std::move(directions)),
                    .worldFromOptical = worldFromSensorOf(capture.sensor, capture.config, scene.placement()) *
                                        sensorFromOptical(),
                    .near = static_cast<float>(std::max(beams.nearest, 1e-5)),
                    .far = static_cast<float>(std::min(beams.farthest, 1e12)),
                    .visibilityMask = beams.visibilityMask,
                    .body = scene.placement().bodyOfLink[capture.sensor.link],
                    .housing = capture.options.as ? std::vector<int>()
                                                  : knownHousingOf(scene.world(), capture.sensor),
                    .seesThroughGlass = beams.passesGlass};
    HitBuffer hits = traceView(scene, view);
    InfraredSurfaces surfaces = beams.findsReflectance
                                    ? renderInfrared(scene, view, hits, {.passesGlass = false})
                                    : InfraredSurfaces();
    Returns returns{std::move(hits.depth),
                    {hits.instance.width(), hits.instance.height(), 0.0F},
                    beams.findsLabels ? labelsOf(scene, hits) : Image<LabelPixel>(),
                    std::move(surfaces.reflectance),
                    std::move(surfaces.facing)};
    for (size_t i = 0; i < returns.ranges.size(); ++i) {
        if (hits.tooNear[i])
            returns.ranges[i] = -infinity;
        else if (hits.instance[i] != noInstance)
            returns.laserRetro[i] = scene.instances()[hits.instance[i]].laserRetro;
    }
    return returns;
}

ScanReading scanOf(Image<float> ranges, const std::vector<Vec3f>& directions) {
    Image<Vec3f> points(ranges.width(), ranges.height());
    for (size_t i = 0; i < points.size(); ++i)
        points[i] = directions[i] * (std::isfinite(ranges[i]) ? ranges[i] : NAN);
    return {share(std::move(ranges)), share(std::move(points))};
}

ScanReading nearestOf(const Image<float>& ranges, const std::vector<Vec3f>& directions) {
    const size_t nearest = std::ranges::min_element(ranges.pixels()) - ranges.pixels().begin();
    return scanOf({1, 1, ranges[nearest]}, {directions[nearest]});
}

} // namespace rigsight
