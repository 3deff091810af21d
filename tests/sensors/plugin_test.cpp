#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "tests/support/verbs.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class SensorPlugins : public VerbTest {
protected:
    /// As `new` says to, after one change to its source.
    void build(const std::string& file = "", const std::string& from = "", const std::string& to = "") {
        run({"new", "--sensor-plugin", "PoseSensor", "--out", "p"});
        if (!file.empty())
            scratch.write("p/" + file, replaceAll(scratch.read("p/" + file), from, to));
        ASSERT_EQ(std::system(("cd " + shellQuoted(scratch / "p") +
                               " && cmake -G Ninja -B build >log && cmake --build build >log")
                                  .c_str()),
                  0);
    }

    Variable path{"RIGSIGHT_PLUGIN_PATH", scratch / "p/build"};
    const std::string sensor =
        "<sensor name='s' type='custom' gz:type='PoseSensor'><pose>1 2 3 0 0 0</pose></sensor>";
};

TEST_F(SensorPlugins, TheTemplateIsEditedRenderedRecordedAndSavedInEveryFormat) {
    build();
    EXPECT_LT(std::ranges::count(scratch.read("p/sensor.cpp"), '\n'), 100);
    scratch.write("w.sdf", worldOf(wallAt(5) + rig(sensor)));
    run({"render", "w.sdf", "--out", "frame"});
    const auto values = nlohmann::json::parse(scratch.read("frame/s_values.json"));
    EXPECT_EQ(values["position"], nlohmann::json({1, 2, 3}));
    EXPECT_NEAR(values["range"], 4, 1e-4);
    EXPECT_THAT(refusal(1, {"set", "w.sdf", "--sensor", "s", "PoseSensor/noise=11"}), HasSubstr("10"));
    run({"set", "w.sdf", "--sensor", "s", "PoseSensor/noise=2cm", "topic=where"});
    run({"record", "w.sdf", "--out", "bag", "--frames", "2", "--format", "mcap"});
    EXPECT_THAT(scratch.read("bag/mcap/metadata.yaml"),
                testing::AllOf(HasSubstr("geometry_msgs/msg/PoseStamped"), HasSubstr("/where/range")));

    for (const char* format : {"sdf", "urdf", "uwsim"}) {
        scratch.write("back.xml", run({"export", "w.sdf", "--format", format}));
        EXPECT_THAT(scratch.read("back.xml"), HasSubstr("<noise>0.02</noise>"));
        run({"set", "back.xml", "--sensor", "s", "PoseSensor/reach=7"});
        EXPECT_THAT(scratch.read("back.xml"), HasSubstr("<reach>7</reach>"));
    }
    EXPECT_THAT(scratch.read("back.xml"), HasSubstr("<PoseSensorROS>"));
}

TEST_F(SensorPlugins, AnotherVersionIsRefusedWithTheReason) {
    build("include/rigsight/plugin.h", "RIGSIGHT_PLUGIN_VERSION 1", "RIGSIGHT_PLUGIN_VERSION 99");
    scratch.write("w.sdf", worldOf(rig(sensor)));
    EXPECT_THAT(refusal(1, {"render", "w.sdf", "--out", "frame"}), HasSubstr("built for version 99"));
}

TEST_F(SensorPlugins, AModelCannotHaveOneLoaded) {
    build();
    const Variable relative("RIGSIGHT_PLUGIN_PATH", "p/build");
    scratch.write("p/build/w.sdf",
                  worldOf(rig(replaceAll(sensor, "<pose>",
                                         "<plugin name='PoseSensor' filename='./PoseSensor.so'/><pose>"))));
    EXPECT_THAT(refusal(1, {"render", "p/build/w.sdf", "--out", "frame", "--path", "p/build"}),
                HasSubstr("no sensor plugin brings the kind 'PoseSensor'"));
}

TEST_F(SensorPlugins, MisuseIsReportedAndANameMustBeFree) {
    build("sensor.cpp", R"("reach"), &range)", R"("reech"), &range)");
    scratch.write("w.sdf", worldOf(rig(sensor)));
    EXPECT_THAT(refusal(1, {"render", "w.sdf", "--out", "frame"}),
                HasSubstr("no setting 'PoseSensor/reech'"));
    EXPECT_THAT(refusal(1, {"new", "--sensor-plugin", "imu"}), HasSubstr("already"));
    EXPECT_THAT(refusal(1, {"new", "--sensor-plugin", "a\"b"}), HasSubstr("cannot be"));
}

} // namespace
} // namespace rigsight
