// The C interface that a third-party sensor calls, and the search for its library.

#include "core/render/assets/assets.h"
#include "core/sensors/third_party/plugin_capture.h"
#include "core/sensors/third_party/plugin_loading.h"
#include "sdk/rigsight/plugin.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PluginInterface : public testing::Test {
protected:
    using Body = std::function<void(const RigsightCapture*)>;

    /// Runs `body` as the `measure` of a sensor at (1, 0, 3), which faces a wall 4 m ahead.
    Measurement run(const Body& body, bool noise = true) const {
        static const Body* current = nullptr;
        current = &body;
        const RigsightSensor sensor{.measure = [](const RigsightCapture* capture) -> const char* {
            (*current)(capture);
            return nullptr;
        }};
        const Timeline timeline(document_.snapshot().world, *document_.assets(), {.time = 2});
        const auto scene = timeline.sceneAt(0);
        FrameRenderer renderer(*scene);
        const Sensor& mounted = document_.world().sensors.at(0);
        return {
            .readings = measureByPlugin(
                sensor, {renderer, timeline, mounted, {kind_, mounted.settings}, 1, 2, {.noise = noise}})};
    }

    std::string misuse(const Body& body) const {
        const Diagnostic failure = failureOf([&] { run(body); });
        EXPECT_EQ(failure.code, "plugin-failed");
        return failure.message;
    }

    Scratch scratch;

private:
    Document document_ = openToRender(scratch.write(
        "w.sdf", worldOf(wallAt(5) + rig("<sensor name='s' type='imu'><pose>1 0 3 0 0 0</pose></sensor>"))));
    SensorKind kind_{.name = "probe",
                     .params = {{.key = "pose"},
                                {.key = "probe/gain", .initial = 2.5},
                                {.key = "probe/on", .initial = true},
                                {.key = "probe/mode", .initial = std::string("fast")}}};
};

TEST_F(PluginInterface, GivesTheTimeThePoseAndTheSettings) {
    const Measurement result = run([](const RigsightCapture* c) {
        EXPECT_EQ(c->time, 2);
        EXPECT_THAT(c->position, ElementsAre(1, 0, 3));
        EXPECT_THAT(c->orientation, ElementsAre(0, 0, 0, 1));
        EXPECT_STREQ(c->text(c, "mode"), "fast");
        EXPECT_STREQ(c->text(c, "gain"), "2.5");
        const std::array settings{c->number(c, "gain"), c->number(c, "on")};
        c->give_numbers(c, "both", settings.data(), 2);
        c->give_numbers(c, "first", settings.data(), 1);
    });
    EXPECT_THAT(numbersIn(result, "values", "both"), ElementsAre(2.5, 1));
    EXPECT_EQ(result.get<RecordReading>("values").fields.back().second, Setting(2.5));
}

TEST_F(PluginInterface, CastsRaysOfAnyLengthBetweenTwoLimits) {
    std::array<double, 4> ranges{};
    run([&](const RigsightCapture* c) {
        const std::array<double, 12> directions{8, 6, 0, -1, 0, 0, 1, 0, 0, 1, 0, 2};
        c->cast(c, directions.data(), 4, 4.5, 8, ranges.data());
    });
    EXPECT_THAT(ranges, ElementsAre(testing::DoubleNear(5, 1e-5), INFINITY, -INFINITY, INFINITY));
}

TEST_F(PluginInterface, DrawsAreStandardNormalAndRepeatableAndZeroWithoutNoise) {
    const auto draws = [&](bool noise) {
        std::vector<double> values(4000);
        run([&](const RigsightCapture* c) { std::ranges::generate(values, [c] { return c->gaussian(c); }); },
            noise);
        return values;
    };
    EXPECT_NEAR(statisticsOf(draws(true)).deviation, 1, 0.05);
    EXPECT_EQ(draws(true), draws(true));
    EXPECT_THAT(draws(false), testing::Each(0));
}

TEST_F(PluginInterface, ImagesHaveOneOrThreeChannels) {
    const std::array<unsigned char, 6> bytes{1, 2, 3, 4, 5, 6};
    const Measurement result = run([&](const RigsightCapture* c) {
        c->give_image(c, "grey", 3, 2, 1, bytes.data());
        c->give_image(c, "colour", 1, 2, 3, bytes.data());
    });
    EXPECT_EQ(imageOf<uint8_t>(result, "grey").at(1, 1), 5);
    EXPECT_EQ(imageOf<Rgb8>(result, "colour").at(0, 1), (Rgb8{4, 5, 6}));
    for (const std::array<int, 3>& shape : {std::array{1, 1, 2}, {0, 1, 1}, {1, 16385, 1}})
        EXPECT_THAT(
            misuse([&](auto c) { c->give_image(c, "a", shape[0], shape[1], shape[2], bytes.data()); }),
            HasSubstr("1 or 3 channels"));
}

TEST_F(PluginInterface, TheFirstMisuseIsReportedAfterThePluginReturns) {
    std::array<double, 3> zeros{};
    double* data = zeros.data();
    EXPECT_THAT(misuse([](auto c) {
                    EXPECT_STREQ(c->text(c, "size"), "");
                    EXPECT_EQ(c->number(c, "mode"), 0);
                }),
                HasSubstr("it has no setting 'probe/size'"));
    EXPECT_THAT(misuse([](auto c) { c->number(c, "mode"); }), HasSubstr("mode is not a number"));
    EXPECT_THAT(misuse([&](auto c) { c->cast(c, data, 0, 0, 1, data); }), HasSubstr("it must cast from 1"));
    EXPECT_THAT(misuse([&](auto c) { c->cast(c, data, 1, 2, 1, data); }), HasSubstr("it must cast from 1"));
    EXPECT_THAT(misuse([&](auto c) { c->cast(c, data, 1, 0, 1, data); }), HasSubstr("no direction"));
    EXPECT_THAT(misuse([&](auto c) { c->give_numbers(c, "a", data, 10'000'001); }),
                HasSubstr("more than the limit"));
    for (const char* name : {"time", "Range"})
        EXPECT_THAT(misuse([&](auto c) { c->give_numbers(c, name, data, 1); }),
                    HasSubstr("name of a reading"));
}

TEST_F(PluginInterface, ANameStartsWithALetterAndHasAtMost64Characters) {
    for (const std::string& name : {std::string("a"), std::string("z_09"), std::string(64, 'a')})
        EXPECT_TRUE(isPluginName(name, false)) << name;
    for (const std::string& name :
         {std::string(), std::string("9a"), std::string("a/b"), std::string(65, 'a')})
        EXPECT_FALSE(isPluginName(name, true)) << name;
    EXPECT_TRUE(isPluginName("AZ", true));
    EXPECT_FALSE(isPluginName("aZ", false));
}

TEST_F(PluginInterface, LibrariesAreSoughtInThePathAndThenInTheUsersFolder) {
    const Variable path("RIGSIGHT_PLUGIN_PATH", (scratch / "a").string() + "::" + (scratch / "b").string());
    const Variable configHome("XDG_CONFIG_HOME", scratch.folder());
    EXPECT_THAT(pluginFolders(), ElementsAre(scratch / "a", scratch / "b"));
    createFolder(scratch / "rigsight/plugins");
    EXPECT_THAT(pluginFolders(), ElementsAre(scratch / "a", scratch / "b", scratch / "rigsight/plugins"));
}

TEST_F(PluginInterface, WhatCannotBeLoadedIsAWarningAndLeavesTheOtherKinds) {
    scratch.write("lib/broken.so", "text");
    scratch.write("lib/notes.txt", "text");
    const KindList list = withPlugins({{.name = "own"}}, {"relative", scratch / "absent", scratch / "lib"});
    EXPECT_EQ(list.kinds.size(), 1U);
    EXPECT_THAT(textsOf(list.refusals),
                ElementsAre(HasSubstr("RIGSIGHT_PLUGIN_PATH takes only"), HasSubstr("not a folder"),
                            HasSubstr("broken.so: warning")));
}

} // namespace
} // namespace rigsight
