#include "core/base/units.h"
#include "core/optics/pinhole.h"

#include <gtest/gtest.h>

namespace rigsight {
namespace {

TEST(Pinhole, ItsAngleSpansTheImageFromEdgeToEdge) {
    const Pinhole lens(Pinhole::fromHorizontalFov(640, 480, pi / 2));
    EXPECT_TRUE(lens.rayThrough({-0.5, 239.5})->isApprox(Vec3(-1, 0, 1), 1e-6));
    EXPECT_TRUE(lens.rayThrough({639.5, 479.5})->isApprox(Vec3(1, 0.75, 1), 1e-6));
    EXPECT_FALSE(lens.project({0, 0, -1}));
}

TEST(Pinhole, ProjectsByItsMatrixAndBack) {
    const Pinhole lens({.width = 640, .height = 480, .fx = 500, .fy = 450, .cx = 300, .cy = 260, .skew = 4});
    EXPECT_TRUE(lens.project({0.2, -0.4, 2})->isApprox(Vec2(300 + 50 - 0.8, 260 - 90)));
    for (int y = 0; y < 480; y += 53)
        for (int x = 0; x < 640; x += 71)
            EXPECT_LT((*lens.project(*lens.rayThrough({x, y}) * 7) - Vec2(x, y)).norm(), 1e-3);
}

} // namespace
} // namespace rigsight
