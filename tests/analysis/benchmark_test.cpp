#include "core/analysis/benchmark.h"
#include "core/render/assets/assets.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

TEST(Benchmark, NeverShowsTheSameViewTwice) {
    const Scratch scratch;
    const Document document = openToRender(scratch.write(
        "w.sdf", worldOf(prop("wall", "2.5 0 0 0 0 0", boxOf("1 9 9")) + rig(sensorXml("s", "depth")))));
    const auto sensors = chooseSensors(document.world(), {}, "");
    std::set<float> depths;
    for (uint64_t number = 0; number < 20; ++number) {
        Frame frame(document.snapshot().world, *document.assets(),
                    swayRigs(document.world(), sensors, number), {});
        depths.insert(imageOf<float>(frame.measure(*sensors[0]), "depth")[0]);
    }
    EXPECT_EQ(depths.size(), 20);
    EXPECT_THAT(depths, testing::Each(testing::FloatNear(2, 0.06F)));
}

} // namespace
} // namespace rigsight
