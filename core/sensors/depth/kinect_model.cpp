#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/sensors/depth/depth_models.h"

namespace rigsight {

float kinectDeviationAt(float metres) {
    return 0.0012F + 0.0019F * (metres - 0.4F) * (metres - 0.4F);
}

Image<float> simulateKinect(const DepthInput& input) {
    static constexpr auto steep = static_cast<float>(60 * degree);
    static constexpr auto grazing = static_cast<float>(80 * degree);
    const auto measure = [&](size_t i) {
        if (input.returnsNoLight(i) || input.surfaces.facing[i] < std::cos(grazing))
            return NAN;
        const uint64_t key = mixKey(input.keys.fresh, i);
        const float tilt =
            std::min(std::acos(std::min(std::abs(input.surfaces.normals[i].z()), 1.0F)), grazing);
        const float steepness = tilt / (static_cast<float>(pi / 2) - tilt);
        const auto [aside, down] = gaussianPair(mixKey(key, 1));
        const float lateral = 0.8F + 0.035F * steepness;
        // Lateral error moves depth edges. Within one surface, the model's axial error already includes it.
        const float beside = input.exactAt(
            static_cast<int>(i % input.exact.width()) + static_cast<int>(std::lrint(aside * lateral)),
            static_cast<int>(i / input.exact.width()) + static_cast<int>(std::lrint(down * lateral)));
        const float depth = input.isAcrossEdge(i, beside) ? beside : input.exact[i];
        const float axial = kinectDeviationAt(depth) +
                            (tilt > steep ? 0.0001F / std::sqrt(depth) * steepness * steepness : 0);
        return std::isfinite(depth) ? depth + axial * gaussianPair(mixKey(key, 0)).first : depth;
    };
    Image<float> depth = input.exact.clone();
    parallelForEach(depth.size(),
                    [&](size_t i) { depth[i] = std::isfinite(depth[i]) ? measure(i) : depth[i]; });
    return depth;
}

} // namespace rigsight
