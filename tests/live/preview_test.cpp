// The panes and plots of a sensor's preview, the coarse settings for a quick one, and their order of
// delivery.

#include "core/base/numbers.h"
#include "core/live/preview/preview_loop.h"
#include "core/model/world.h"
#include "core/sensors/kinds.h"
#include "tests/support/worlds.h"

#include <future>

namespace rigsight {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string cameraOfSize(const std::string& name, int width, int height, const std::string& inCamera = "") {
    return fmt::format(
        "<sensor name='{}' type='camera'><camera><image><width>{}</width><height>{}</height></image>"
        "{}</camera></sensor>",
        name, width, height, inCamera);
}

class SensorPreview : public testing::Test {
protected:
    Preview previewIn(const std::string& content, const std::string& motion = "", double time = 0) const {
        const Document document = openProject(scratch, content, motion);
        Frame frame(document.snapshot().world, *document.assets(), {.time = time},
                    {.measure = {.annotations = true, .trueDepth = true}});
        return previewOf(frame, document.world().sensors.at(0), "");
    }

    std::optional<Settings> coarseFor(const std::string& sensorText) const {
        const Document document = openText(scratch, worldOf(rig(sensorText)));
        return coarseSettings(document.world().sensors.at(0), document.world().sensors.at(0).settings);
    }

    Scratch scratch;
};

TEST_F(SensorPreview, ACameraPaneHasItsGroundTruthAndBackProjectsPixels) {
    const Preview preview =
        previewIn(prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 3) + rig(sensorXml("s", "camera")));
    EXPECT_EQ(preview.sensorId, "rig::link::s");
    EXPECT_EQ(preview.failure, "");
    ASSERT_EQ(preview.panes.size(), 1U);
    const PreviewPane& pane = preview.panes[0];
    EXPECT_EQ(pane.truth.boxes.at(0).className, "cube");
    EXPECT_TRUE(pane.pointAt(60, 30).value().isApprox(Vec3(10.5 / 50, -9.5 / 50, 2), 1e-5));
    EXPECT_FALSE(pane.pointAt(0, 0));
}

TEST_F(SensorPreview, ATopDownPlotHasXUpAndYToTheLeft) {
    const PreviewPane pane{.image = {.pixels = share(Image<float>(40, 20))}, .metresPerPixel = 0.5};
    EXPECT_EQ(pane.pointAt(20, 10).value(), Vec3(0, 0, 0));
    EXPECT_EQ(pane.pointAt(14, 2).value(), Vec3(4, 3, 0));
}

TEST_F(SensorPreview, ALidarHasAPlotAndACloud) {
    const Preview preview = previewIn(
        wallAt(4) + rig("<sensor name='s' type='gpu_lidar'><lidar><scan><horizontal><samples>3</samples>"
                        "<min_angle>-0.5</min_angle><max_angle>0.5</max_angle></horizontal></scan>"
                        "<range><min>0.1</min><max>20</max></range></lidar></sensor>"));
    EXPECT_GT(preview.panes.at(0).metresPerPixel, 0);
    EXPECT_TRUE((*preview.cloud.value().points)[1].isApprox(Vec3f(4, 0, 0), 1e-5F));
    EXPECT_THAT(preview.series, IsEmpty());
}

TEST_F(SensorPreview, ANetworkThatCannotBeLoadedIsReportedAfterTheImages) {
    scratch.write("net.onnx", "not a network");
    const Document document =
        openProject(scratch, rig(sensorXml("s", "camera")), "detect: {model: {file: net.onnx}}\n");
    std::vector<std::string> failures;
    std::promise<void> idle;
    PreviewLoop loop({[](const auto&) {},
                      [&](const Preview& preview) { failures.push_back(preview.detectorFailure); },
                      [&](size_t) { idle.set_value(); }});
    loop.request({document.snapshot().world, document.assets()});
    idle.get_future().wait();
    EXPECT_THAT(failures, ElementsAre("", HasSubstr("net.onnx")));
}

TEST_F(SensorPreview, NumbersArePlottedOverTheWholeMotion) {
    const Preview preview = previewIn(rig("<sensor name='s' type='altimeter'/>"),
                                      "- {model: rig, waypoints: [[0, 0, 0], [0, 0, 40]], speed: 2}", 3);
    EXPECT_EQ(preview.time, 3);
    EXPECT_EQ(preview.span, 24) << "a fifth longer than the motion";
    EXPECT_THAT(preview.panes, IsEmpty());
    ASSERT_EQ(preview.series.size(), 2U);
    const PreviewSeries& height = preview.series[0];
    EXPECT_EQ(height.name, "vertical_position");
    EXPECT_THAT(height.now, ElementsAre(DoubleNear(6, 1e-6)));
    ASSERT_EQ(height.samples.size(), 161U);
    EXPECT_THAT(height.samples[80], ElementsAre(DoubleNear(24, 1e-6)));
    EXPECT_THAT(height.samples[160], ElementsAre(DoubleNear(40, 1e-6)));
}

TEST_F(SensorPreview, ATriggeredCameraSaysWhatItWaitsFor) {
    const Preview preview = previewIn(rig(sensorXml("s", "camera", "<triggered>true</triggered>")),
                                      "- {sensor: s, triggers: [2.5]}", 1);
    EXPECT_THAT(preview.failure, HasSubstr("first trigger, at 2.5 s"));
    EXPECT_THAT(preview.panes, IsEmpty());
    EXPECT_EQ(preview.span, 10);
}

TEST_F(SensorPreview, OnlyCamerasOfNinetyThousandPixelsGetACoarsePass) {
    EXPECT_TRUE(coarseFor(cameraOfSize("s", 300, 300)));
    EXPECT_FALSE(coarseFor(cameraOfSize("s", 300, 299)));
    EXPECT_FALSE(coarseFor("<sensor name='s' type='imu'/>"));
}

TEST_F(SensorPreview, CoarseSettingsScaleTheIntrinsicsWithTheImage) {
    const Document document =
        openText(scratch, worldOf(rig(cameraOfSize("s", 1200, 600,
                                                   "<lens><intrinsics><fx>800</fx><fy>840</fy><cx>620</cx>"
                                                   "<cy>280</cy></intrinsics></lens>"))));
    const Sensor& sensor = document.world().sensors.at(0);
    Settings settings = sensor.settings;
    settings["camera/projection"] = std::string("800 0 620 -80 0 840 280 0 0 0 1 0");
    settings["camera/imager/exposure_time"] = 0.01;
    const Settings coarse = coarseSettings(sensor, settings).value();
    const Config config(kindOf(sensor), coarse);
    for (const auto& [path, value] : std::map<std::string, double>{{"image/width", 300},
                                                                   {"image/height", 150},
                                                                   {"lens/intrinsics/fx", 200},
                                                                   {"lens/intrinsics/fy", 210},
                                                                   {"lens/intrinsics/cx", 155},
                                                                   {"lens/intrinsics/cy", 70},
                                                                   {"imager/exposure_time", 0}})
        EXPECT_EQ(config.number("camera/" + path), value) << path;
    EXPECT_THAT(parseNumbers(config.text("camera/projection")).value(),
                ElementsAre(200, 0, 155, -20, 0, 210, 70, 0, 0, 0, 1, 0));
}

TEST_F(SensorPreview, TheUrgentSensorComesFirstAndCoarseImagesBeforeFullOnes) {
    const Document document =
        openProject(scratch, rig(cameraOfSize("a", 300, 300) + cameraOfSize("b", 300, 300)), "");
    const auto orderWith = [&](PreviewLoop::CoarsePass pass) {
        std::vector<std::string> events;
        std::promise<size_t> idle;
        PreviewLoop loop({[&](const auto&) { events.emplace_back("scene"); },
                          [&](const Preview& preview) {
                              events.push_back(fmt::format("{} {}{}", preview.sensorId.back(),
                                                           preview.panes.at(0).image.width(),
                                                           preview.coarse ? " coarse" : ""));
                          },
                          [&](size_t number) { idle.set_value(number); }});
        loop.request({document.snapshot().world, document.assets(), {}, "rig::link::b", {}, pass, 7});
        EXPECT_EQ(idle.get_future().get(), 7U);
        return events;
    };
    using enum PreviewLoop::CoarsePass;
    EXPECT_THAT(orderWith(None), ElementsAre("b 300", "scene", "a 300"));
    EXPECT_THAT(orderWith(Urgent), ElementsAre("b 212 coarse", "scene", "b 300", "a 300"));
    EXPECT_THAT(orderWith(All), ElementsAre("b 212 coarse", "scene", "a 212 coarse", "b 300", "a 300"));
}

} // namespace
} // namespace rigsight
