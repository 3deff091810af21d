#include "core/base/geometry.h"
#include "core/base/random/rng.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"
#include "tests/support/worlds.h"

#include <gmock/gmock.h>

#include <atomic>

namespace rigsight {
namespace {

TEST(Rng, IsSplitMix64) {
    // The first output of the reference implementation with a state of 0.
    EXPECT_EQ(Rng(0).bits(), 0xE220A8397B1DCDAFULL);
}

TEST(Rng, DrawsHaveTheMomentsOfTheirDistributions) {
    constexpr size_t count = 40'000;
    std::vector<double> uniform;
    std::vector<double> normal;
    Rng rng(4);
    for (size_t i = 0; i < count; ++i) {
        uniform.push_back(rng.between(2, 6));
        normal.push_back(gaussianPair(mixKey(5, i)).second);
    }
    // Each tolerance is about four standard errors.
    EXPECT_NEAR(statisticsOf(uniform).mean, 4, 0.025);
    EXPECT_NEAR(statisticsOf(uniform).deviation, 4 / std::sqrt(12), 0.012);
    EXPECT_NEAR(statisticsOf(normal).mean, 0, 0.02);
    EXPECT_NEAR(statisticsOf(normal).deviation, 1, 0.015);
}

TEST(Rng, ACountReachesBothEndsOfItsRange) {
    Rng rng(6);
    std::set<size_t> counts;
    for (int i = 0; i < 200; ++i)
        counts.insert(rng.countWithin({3, 5}));
    EXPECT_THAT(counts, testing::ElementsAre(3, 4, 5));
}

TEST(Parallel, EachIndexIsVisitedOnceAndCountedInItsJob) {
    std::vector<std::atomic<int>> visits(20'000);
    parallelForEach(visits.size(), [&](size_t i) { ++visits[i]; });
    EXPECT_TRUE(std::ranges::all_of(visits, [](const std::atomic<int>& count) { return count == 1; }));
    Job job;
    const JobScope scope(job);
    parallelFor(37, [](size_t) {});
    EXPECT_EQ(job.done, 37);
    EXPECT_EQ(job.total, 37);
}

TEST(Parallel, AFailureOrACancelledJobStopsTheCaller) {
    const auto failOnce = [](size_t i) {
        if (i == 7)
            throw std::out_of_range("seven");
    };
    EXPECT_THROW(parallelFor(100, failOnce), std::out_of_range);
    Job job;
    const JobScope scope(job);
    job.cancelled = true;
    EXPECT_THROW(parallelFor(100, [](size_t) {}), Cancelled);
}

TEST(Geometry, TheOpticalFrameLooksAlongTheSensorsX) {
    EXPECT_TRUE((sensorFromOptical() * Vec3(1, 2, 3)).isApprox(Vec3(3, -1, -2)));
}

TEST(Geometry, TheBoundsOfATurnedCubeSpanItsDiagonal) {
    const Bounds turned =
        transformed(Affine(poseAt({1, 0, 0}, {0, 0, pi / 4})), {-Vec3::Ones(), Vec3::Ones()});
    EXPECT_TRUE(turned.max().isApprox(Vec3(1 + std::sqrt(2), std::sqrt(2), 1)));
    EXPECT_TRUE(transformed(Affine::Identity(), Bounds()).isEmpty());
}

TEST(Geometry, AQuaternionHasItsRealPartLastAndNotNegative) {
    EXPECT_THAT(quaternionOf(poseAt(Vec3::Zero(), {0, 0, 1.5 * pi}).linear()),
                testing::Pointwise(testing::DoubleNear(1e-8), {0.0, 0.0, -std::sqrt(0.5), std::sqrt(0.5)}));
}

} // namespace
} // namespace rigsight
