#include "core/render/shading/contact_grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/shading/contact_grid.cpp"
#include <hwy/foreach_target.h>

#include "core/render/raycast/simd.h"

HWY_BEFORE_NAMESPACE();
namespace rigsight::HWY_NAMESPACE {
namespace {

/// Returns how well a cell stands for points with these positions and normals, from 0 to 1.
HWY_INLINE Floats likenessOf(const ContactGrid::Cell& cell, const Vectors& position, const Vectors& normal,
                             float reach) {
    constexpr float leastCosine = 0.8F;
    const float highestStep = reach / 8; // from the point's tangent plane
    const Vectors gap = position - all(cell.position);
    const Floats facing =
        hn::Max((dot(normal, all(cell.normal)) - all(leastCosine)) * all(1 / (1 - leastCosine)), all(0));
    const Floats level =
        hn::Max(hn::NegMulAdd(hn::Abs(dot(normal, gap)), all(1 / highestStep), all(1)), all(0));
    return hn::IfThenElseZero(hn::Lt(dot(gap, gap), all(reach * reach / 4)), facing * level);
}

void interpolateLanes(const ContactGrid& grid, const PixelBatch& pixels, size_t count,
                      const SurfaceBatch& surfaces, PerRay<float>& light) {
    constexpr float leastWeight = 0.02F;
    const int width = grid.cells.width();
    forLanes({0, count}, [&](size_t i, Mask inBatch) HWY_ATTR {
        const Floats x = hn::MulAdd(load(pixels.x[i]) + all(0.5F), all(1.0F / ContactGrid::cellSide), all(1));
        const Floats y = hn::MulAdd(load(pixels.y[i]) + all(0.5F), all(1.0F / ContactGrid::cellSide), all(1));
        const Ints own = hn::ConvertTo(IntTag(), y) * allInts(width) + hn::ConvertTo(IntTag(), x);
        Packet<uint32_t> indices;
        store(own, indices[0]);
        const auto sharesOf = [](Floats at) HWY_ATTR {
            const Floats part = (at - hn::Floor(at)) * all(0.5F);
            return std::array{all(0.5F) - part, all(0.5F), part};
        };
        const std::array across = sharesOf(x);
        const std::array down = sharesOf(y);
        const Vectors position = load(surfaces.position, i);
        const Vectors normal = load(surfaces.normal, i);
        Floats result = all(NAN);
        // Usually all of a packet's pixels lie in one cell.
        for (unsigned left = bitsOf(inBatch); left != 0;) {
            const uint32_t index = indices[std::countr_zero(left)];
            const Mask inCell = hn::RebindMask(Tag(), hn::Eq(own, allInts(static_cast<int32_t>(index))));
            left &= ~bitsOf(inCell);
            Floats sum = all(0);
            Floats weights = all(0);
            for (int row = 0; row < 3; ++row)
                for (int column = 0; column < 3; ++column) {
                    const ContactGrid::Cell& cell = grid.cells[index + (row - 1) * width + column - 1];
                    const Floats weight =
                        across[column] * down[row] * likenessOf(cell, position, normal, grid.reach);
                    sum = hn::MulAdd(weight, all(1 - cell.light), sum);
                    weights += weight;
                }
            result = hn::IfThenElse(hn::And(inCell, hn::Gt(weights, all(leastWeight))),
                                    all(1) - sum / weights, result);
        }
        store(result, light[i]);
    });
}

} // namespace
} // namespace rigsight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigsight {

HWY_EXPORT(interpolateLanes); // NOLINT(modernize-avoid-c-arrays): Highway's dispatch table

void ContactGrid::interpolate(const PixelBatch& pixels, size_t count, const SurfaceBatch& surfaces,
                              PerRay<float>& light) const {
    HWY_DYNAMIC_DISPATCH(interpolateLanes)(*this, pixels, count, surfaces, light);
}

} // namespace rigsight
#endif
