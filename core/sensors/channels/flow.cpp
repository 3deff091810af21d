// The `flow` and `backward_flow` output channels: where each pixel's point is in the next frame, or the
// previous one.

#include "core/render/frame_renderer.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/reading.h"

namespace rigsight {
namespace {

/// Follows the points that one view shows into another instant.
class FlowFinder {
public:
    FlowFinder(const Capture& capture, const View& view, double seconds)
        : now_(capture.renderer.scene()),
          then_(capture.timeline.sceneAt(seconds, now_.origin())),
          view_(view),
          hits_(capture.renderer.hits(view)),
          sceneFromOptical_(Eigen::Translation3d(-now_.origin()) *
                            worldFromOpticalOf(capture.sensor, capture.config, then_->placement())) {
        const Eigen::Translation3d worldFromScene(now_.origin());
        for (size_t link = 0; link < now_.world().links.size(); ++link)
            thenFromNow_.emplace_back(worldFromScene.inverse() * then_->placement().worldFromLink[link] *
                                      now_.placement().worldFromLink[link].inverse() * worldFromScene);
    }

    void find(const PixelBatch& pixels, Image<Vec3f>& flow) const {
        const Lens& lens = *view_.lens;
        const Pose opticalFromScene = sceneFromOptical_.inverse();
        const Eigen::AlignedBox2d image(Vec2::Constant(-0.5), Vec2(lens.width() - 0.5, lens.height() - 0.5));
        RayBatch rays;
        generateCameraRays(view_, now_.origin(), pixels, rays);
        for (size_t i = 0; i < pixels.count; ++i) {
            const Vec3 point = pointThen(pixels.index[i], rays, i);
            const auto pixel = rays.isSkipped(i) ? std::nullopt : lens.project(opticalFromScene * point);
            const Vec2 motion = pixel ? Vec2(*pixel - Vec2(pixels.x[i], pixels.y[i])) : Vec2::Constant(NAN);
            flow[pixels.index[i]] =
                Vec3(motion.x(), motion.y(), pixel && image.contains(*pixel) ? 1 : 0).cast<float>();
            // The ray to the point is scaled as the lens's are, so that the near and far limits apply.
            const double depth = std::max(lens.depthOf(opticalFromScene * point), 1e-9);
            rays.set(i, sceneFromOptical_.translation().cast<float>(),
                     ((point - sceneFromOptical_.translation()) / depth).cast<float>(), view_.near,
                     flow[pixels.index[i]].z() > 0 ? std::min(view_.far, static_cast<float>(depth * 0.999))
                                                   : -1);
        }
        HitBatch blockers;
        then_->caster(view_.visibilityMask).embree().intersect(rays, blockers);
        for (size_t i = 0; i < pixels.count; ++i)
            if (blockers.instance[i] != noInstance)
                flow[pixels.index[i]].z() = 0;
    }

private:
    /// Returns a position in the scene frame. The background is very far away.
    Vec3 pointThen(size_t pixel, const RayBatch& rays, size_t ray) const {
        const uint32_t number = hits_->instance[pixel];
        Vec3 point =
            rays.originOf(ray).cast<double>() +
            rays.directionOf(ray).cast<double>() * (number == noInstance ? 1e9 : hits_->depth[pixel]);
        if (number == noInstance)
            return point;
        if (!now_.instances()[number].isSkinned || then_->instances().size() != now_.instances().size())
            return thenFromNow_[now_.instances()[number].link] * point;
        const Instance& posed = then_->instances()[number];
        const auto [face, u, v] = hits_->barycentricHitAt(static_cast<int>(pixel % hits_->depth.width()),
                                                          static_cast<int>(pixel / hits_->depth.width()));
        const auto [a, b, c] = posed.part->mesh.triangles[face];
        const std::vector<Vec3f>& corners = posed.part->mesh.positions;
        return posed.worldFromShape *
                   Vec3((corners[a] * (1 - u - v) + corners[b] * u + corners[c] * v).cast<double>()) -
               now_.origin();
    }

    const Scene& now_;
    std::shared_ptr<const Scene> then_;
    const View& view_;
    std::shared_ptr<const HitBuffer> hits_;
    Pose sceneFromOptical_;         ///< At the other instant.
    std::vector<Pose> thenFromNow_; ///< For each link, in the scene frame.
};

template <int frames>
ImageReading renderFlow(const Capture& capture, const View& view) {
    const double stated =
        capture.options.rate > 0 ? capture.options.rate : capture.config.number("update_rate");
    const FlowFinder finder(capture, view, frames / (stated > 0 ? stated : capture.options.defaultRate));
    Image<Vec3f> flow(view.lens->width(), view.lens->height());
    forEachTile(*view.lens, [&](const PixelBatch& pixels) { finder.find(pixels, flow); });
    return {.pixels = share(std::move(flow))};
}

} // namespace

extern const OutputChannel flowChannel{
    .name = "flow", .type = OutputChannel::Type::Flow, .unit = Unit::Pixel, .render = renderFlow<1>};
extern const OutputChannel backwardFlowChannel{.name = "backward_flow",
                                               .type = OutputChannel::Type::Flow,
                                               .unit = Unit::Pixel,
                                               .render = renderFlow<-1>};

} // namespace rigsight
