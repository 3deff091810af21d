#include "core/live/preview/preview_loop.h"
#include "tests/support/ros_peer.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

TEST(PreviewLoop, AfterAFloodOfRequestsEverySensorShowsTheLast) {
    const Scratch scratch;
    const Document document =
        openProject(scratch, wallAt(12) + rig(sensorXml("a", "depth") + sensorXml("b", "depth")),
                    "- {model: rig, waypoints: [[0, 0, 0], [10, 0, 0]], speed: 1}");
    constexpr size_t last = 200;
    std::map<std::string, float> depths;
    std::atomic<size_t> idleAt = 0;
    {
        PreviewLoop loop({[](const auto&) {},
                          [&](const Preview& preview) {
                              depths[preview.sensorId] = preview.panes.at(0).image.as<float>()[0];
                          },
                          [&](size_t number) { idleAt = number; }});
        for (size_t number = 1; number <= last; ++number) {
            loop.request({document.snapshot().world,
                          document.assets(),
                          {.time = static_cast<double>(number) / 40},
                          document.world().sensors[number % 2].id,
                          {},
                          PreviewLoop::CoarsePass::Urgent,
                          number});
            std::this_thread::sleep_for(std::chrono::microseconds(number % 7 * 500));
        }
        ASSERT_TRUE(comesTrue([&] { return idleAt == last; }));
    }
    const auto atFiveSeconds = testing::Pair(testing::_, testing::FloatNear(7, 1e-4F));
    EXPECT_THAT(depths, testing::ElementsAre(atFiveSeconds, atFiveSeconds));
}

} // namespace
} // namespace rigsight
