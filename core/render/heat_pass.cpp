#include "core/render/heat_pass.h"

#include "core/base/parallel.h"
#include "core/render/scene.h"
#include "core/render/surface.h"

namespace rigsight {
namespace {

float signatureAt(const Instance& instance, const View& view, const HitBuffer& hits, int x, int y) {
    const Vec3 direction = view.worldFromOptical.linear() * view.lens->rayThrough({x, y}).value();
    const Vec3 position = view.worldFromOptical.translation() + direction * hits.depth.at(x, y);
    const Surface surface =
        surfaceAt(instance, hits.spot.at(x, y), position.cast<float>(), direction.cast<float>(), true);
    // The levels are temperatures, not light, so the mip-maps do not apply.
    const auto level = static_cast<float>(instance.signature->sample(surface.uv, 0) & 255U);
    return instance.temperature + (instance.hottest - instance.temperature) * level / 255;
}

} // namespace

Image<float> renderHeat(const Scene& scene, const View& view, const HitBuffer& hits) {
    Image<float> kelvin(hits.depth.width(), hits.depth.height());
    const auto air = static_cast<float>(scene.world().environment.temperature);
    parallelFor(kelvin.height(), [&](size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < kelvin.width(); ++x) {
            const uint32_t index = hits.instance.at(x, y);
            if (index == noInstance) {
                kelvin.at(x, y) = air;
                continue;
            }
            const Instance& instance = scene.instances()[index];
            kelvin.at(x, y) =
                instance.signature ? signatureAt(instance, view, hits, x, y) : instance.temperature;
        }
    });
    return kelvin;
}

} // namespace rigsight
