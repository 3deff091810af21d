#include "core/base/text.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/text/diff.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

const std::string macroFile = R"(<robot>
<xacro:macro name="camera" params="name rate fov:=1.10 height:=480">
<gazebo reference="base"><sensor name="${name}" type="camera">
<update_rate>${rate}</update_rate>
<pose>${reach * 2} 0 0.5 0 0 0</pose>
<topic>$(arg prefix)</topic>
<camera><horizontal_fov>${fov}</horizontal_fov>
<image><width>${sizes[name].width}</width><height>${height}</height></image>
<clip><near>0.1</near></clip></camera>
</sensor></gazebo>
</xacro:macro>
</robot>)";

const std::string robotFile = R"xml(<robot name="r"><link name="base"/>
<xacro:include filename="camera.xacro"/>
<xacro:arg name="prefix" default="cam"/>
<xacro:property name="sizes" value="${xacro.load_yaml('sizes.yaml')}"/>
<xacro:property name="reach" value="0.1"/>
<xacro:property name="fast" value="30"/>
<xacro:property name="tall" value="${fast}"/>
<xacro:camera name="a" rate="${fast}"/>
<xacro:camera name="b" rate="5" fov="${radians(60)}" height="${tall}"/>
</robot>)xml";

class XacroEdits : public testing::Test {
protected:
    Document open() const {
        scratch_.write("camera.xacro", macroFile);
        scratch_.write("sizes.yaml", "a: {width: 640} # mine\nb:\n  width: '320'\n");
        return openText(scratch_, robotFile, "robot.xacro");
    }

    /// The lines that the edit writes, or the code of its refusal.
    std::string outcome(const std::string& sensor, const Assignment& assignment,
                        EditConsent consent = {}) const {
        Document document = open();
        try {
            document.apply(editSensor(document, "r::base::" + sensor, {assignment}, consent));
        } catch (const Failure& failure) {
            return failure.diagnostic().code;
        }
        const std::string diff = unsavedChanges(document.sources());
        std::string written;
        for (const std::string_view line : split(diff, '\n'))
            written += line.starts_with('+') && !line.starts_with("+++") ? line.substr(1) : "";
        return written;
    }

private:
    Scratch scratch_;
};

TEST_F(XacroEdits, LandWhereTheValueWasWritten) {
    EXPECT_EQ(outcome("b", {"update_rate", "6"}),
              R"x(<xacro:camera name="b" rate="6" fov="${radians(60)}" height="${tall}"/>)x");
    EXPECT_EQ(outcome("a", {"camera/horizontal_fov", "1.2"}),
              R"(<xacro:macro name="camera" params="name rate fov:=1.2 height:=480">)");
    EXPECT_EQ(outcome("a", {"camera/image/width", "848"}), "a: {width: 848} # mine");
    EXPECT_EQ(outcome("b", {"camera/image/width", "848"}), "  width: '848'");
}

TEST_F(XacroEdits, ASharedValueNeedsConsent) {
    EXPECT_EQ(outcome("a", {"update_rate", "60"}), "edit-shared") << "it also feeds the height of b";
    EXPECT_EQ(outcome("a", {"update_rate", "60"}, {.shared = true}),
              R"(<xacro:property name="fast" value="60"/>)");
    EXPECT_EQ(outcome("a", {"update_rate", "60"}, {.replaceExpression = true}),
              R"(<xacro:camera name="a" rate="60"/>)");
    EXPECT_EQ(outcome("a", {"camera/clip/near", "0.2"}, {.replaceExpression = true}), "edit-shared")
        << "the macro's own text";
    EXPECT_EQ(outcome("a", {"camera/clip/near", std::nullopt}), "edit-shared");
}

TEST_F(XacroEdits, AnExpressionIsOverwrittenOnlyWithConsent) {
    EXPECT_EQ(outcome("b", {"camera/horizontal_fov", "1"}), "edit-computed");
    EXPECT_EQ(outcome("b", {"camera/horizontal_fov", "1"}, {.replaceExpression = true}),
              R"(<xacro:camera name="b" rate="5" fov="1" height="${tall}"/>)");
    EXPECT_EQ(outcome("a", {"pose", "0.2 0 0.75 0 0 0"}, {.shared = true}),
              "<pose>${reach * 2} 0 0.75 0 0 0</pose>");
    EXPECT_EQ(outcome("a", {"pose", "0.3 0 0.5 0 0 0"}, {.shared = true}), "edit-computed");
}

TEST(XacroSideEffects, AreFoundAnywhereInTheRobot) {
    const Scratch scratch;
    const Document document = openText(scratch, R"(<robot name="r"><link name="l"/>
      <xacro:property name="side" value="64"/><xacro:property name="hz" value="30"/>
      <gazebo><plugin name="drive"><rate>${hz}</rate></plugin></gazebo>
      <xacro:macro name="m" params="offset:='0 0 1 0 0 0' far:=9"><gazebo reference="l"><sensor name="c" type="camera">
        <update_rate>${hz}</update_rate><pose>0 0 1 0 0 ${pi / 2}</pose>
        <camera><pose>${offset}</pose><clip><far>${far}</far></clip><image><width>${side}</width><height>${side}</height></image></camera>
        <plugin name="own"><cutoff>${far}</cutoff></plugin>
      </sensor></gazebo></xacro:macro><xacro:m/></robot>)");
    const auto edit = [&](const std::vector<Assignment>& assignments, EditConsent consent = {}) {
        return editSensor(document, "r::l::c", assignments, consent);
    };
    EXPECT_THAT(failureOf([&] { edit({{"update_rate", "5"}}); }).message,
                testing::EndsWith("feeds <rate> in the plugin 'drive'"));
    EXPECT_THAT(failureOf([&] { edit({{"camera/image/width", "5"}}); }).message,
                testing::EndsWith("feeds <height> in this sensor"));
    EXPECT_EQ(failureOf([&] {
                  edit({{"camera/image/width", "5"}, {"camera/image/height", "6"}}, {.shared = true});
              }).code,
              "edit-ineffective");

    const auto replaced = [&](const Edit& made) {
        EXPECT_EQ(made.splices.size(), 1);
        return document.sources().file(0).slice(made.splices.at(0).span.range);
    };
    EXPECT_EQ(replaced(edit({{"camera/image/width", "5"}}, {.replaceExpression = true})), "${side}");
    EXPECT_EQ(replaced(edit({{"camera/clip/far", "5"}})), "9") << "its own plugin may follow";
    EXPECT_EQ(replaced(edit({{"pose", "0 0 2 0 0 90deg"}})), "1");
    EXPECT_EQ(replaced(edit({{"camera/pose", "3 0 1 0 0 0"}})), "0");
}

TEST_F(XacroEdits, TextStaysText) {
    EXPECT_EQ(outcome("a", {"topic", "${x}\""}, {.shared = true}),
              R"(<xacro:arg name="prefix" default="$${x}&quot;"/>)");
}

} // namespace
} // namespace rigsight
