#include "core/base/rounding.h"

#include <gtest/gtest.h>

#include <cmath>

namespace rigsight {
namespace {

TEST(NearestWhole, AgreesWithTheStandardLibrary) {
    for (const double value : {0.0, 0.5, 1.5, 2.5, -0.5, -1.5, 0.49999997, 65534.5, 4194303.5, -4194303.5}) {
        EXPECT_EQ(nearestWhole(value), std::rint(value));
        EXPECT_EQ(nearestWhole(static_cast<float>(value)), std::rint(static_cast<float>(value)));
    }
    for (int step = -20'000; step < 20'000; ++step) {
        const float value = static_cast<float>(step) * 0.0371F;
        ASSERT_EQ(nearestWhole(value), std::rint(value)) << value;
    }
}

TEST(NearestWhole, LeavesHugeAndSpecialValues) {
    EXPECT_FLOAT_EQ(nearestWhole(3e9F), 3e9F);
    EXPECT_EQ(nearestWhole(INFINITY), INFINITY);
    EXPECT_TRUE(std::isnan(nearestWhole(NAN)));
}

} // namespace
} // namespace rigsight
