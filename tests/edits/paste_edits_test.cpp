// Where each kind of pasted element goes in SDF and in URDF, and why a paste is refused.
#include "core/edits/scene/paste_edits.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class PastedFragments : public EditedTextTest {
protected:
    std::string pasteOnto(const Entity& onto, const std::string& fragment, const ReadOptions& options = {}) {
        return apply(paste(document, onto, readPasted("clipboard", fragment, options)));
    }

    Diagnostic refusalOf(const Entity& onto, const std::string& fragment) {
        return failureOf([&] { pasteOnto(onto, fragment); });
    }

    void openCrateAndCamera() {
        open(worldOf(prop("crate", "0 0 0 0 0 0", boxOf("1 1 1")) + rig(sensorXml("s", "camera"))));
    }

    const Entity crate{Entity::Kind::Model, "crate"};
    const Entity eye{Entity::Kind::Sensor, "rig::link::s"};
};

TEST_F(PastedFragments, AModelOrLightFromAWholeFileGetsAFreeName) {
    openCrateAndCamera();
    EXPECT_EQ(pasteOnto({}, worldOf(rig("") + "<light name='crate' type='point'/>")),
              "the pasted model is named 'rig_2'; the pasted light is named 'crate_2'");
    EXPECT_EQ(world().models.at(2).name, "rig_2");
    EXPECT_EQ(world().lights.at(0).name, "crate_2");
}

TEST_F(PastedFragments, ALightGoesOntoTheLinkOfAStandaloneModel) {
    open("<sdf version='1.9'>" + rig("") + "</sdf>");
    pasteOnto(linkIn(document, "link"), "<light name='torch' type='spot'/>");
    EXPECT_EQ(world().lights.at(0).id, "rig::link::torch");
}

TEST_F(PastedFragments, AGeometryReplacesThatOfTheOnlyVisual) {
    openCrateAndCamera();
    const std::string sphere = "<geometry><sphere><radius>3</radius></sphere></geometry>";
    pasteOnto(crate, sphere);
    EXPECT_EQ(std::get<SphereShape>(world().links[0].visuals.at(0).shape).radius, 3);
    pasteOnto(crate, "<visual name='visual'>" + sphere + "</visual>");
    EXPECT_EQ(world().links[0].visuals.at(1).name, "visual_2");
    EXPECT_THAT(refusalOf(crate, sphere), isRefusal("paste-misplaced", "pasted onto a visual"));
}

TEST_F(PastedFragments, AThermalPluginGoesOntoEveryVisual) {
    openCrateAndCamera();
    pasteOnto(crate, heated(350));
    EXPECT_EQ(world().links[0].visuals.at(0).heat->temperature, 350);
    EXPECT_THAT(refusalOf(modelIn(document, "rig"), heated(350)),
                isRefusal("paste-misplaced", "has no visual"));
}

TEST_F(PastedFragments, APoseReplacesTheOldNotationToo) {
    open(worldOf(rig(sensorXml("s", "camera", "", "<pose degrees='true'>0 0 0 0 0 90</pose>"))));
    pasteOnto(eye, "<pose>1 0 0 0 0 0.5</pose>");
    EXPECT_EQ(world().sensors.at(0).settings.at("pose"), Setting(std::vector{1.0, 0.0, 0.0, 0.0, 0.0, 0.5}));
}

TEST_F(PastedFragments, AnExcerptChangesTheChosenSensorButAWholeSensorIsAdded) {
    openCrateAndCamera();
    pasteOnto(eye, "<sensor name='s' type='camera'>\n...\n<update_rate>4</update_rate>\n</sensor>");
    ASSERT_EQ(world().sensors.size(), 1);
    EXPECT_EQ(world().sensors[0].settings.at("update_rate"), Setting(4.0));
    pasteOnto(eye, "<sensor name='s' type='camera'><update_rate>8</update_rate></sensor>");
    EXPECT_EQ(world().sensors.at(1).name, "s_2");
}

TEST_F(PastedFragments, ANewlyNamedCameraIsAddedToAMulticamera) {
    open(worldOf(rig("<sensor name='s' type='multicamera'><camera name='left'/></sensor>")));
    pasteOnto(eye, "<camera name='right'><horizontal_fov>1</horizontal_fov></camera>");
    EXPECT_EQ(world().sensors.at(0).repeats, 2);
}

TEST_F(PastedFragments, ALooseUrdfLinkIsFixedToTheChosenLink) {
    openRobot(limb("arm", "continuous", "0 0 1"));
    EXPECT_THAT(pasteOnto(linkIn(document, "arm"), "<link name='tip'/>"),
                HasSubstr("'tip' is fixed to 'arm'"));
    EXPECT_THAT(world().links.at(2).modelFromLink, isPose({0, 0, 1}));
    pasteOnto(linkIn(document, "tip"), limb("tool", "fixed", "1 0 0", "a_link_of_the_tutorial"));
    EXPECT_THAT(world().links.at(3).modelFromLink, isPose({1, 0, 1}));
    EXPECT_THAT(refusalOf(linkIn(document, "arm"), "<link name='tip'/>"),
                isRefusal("paste-misplaced", "named 'tip' already"));
    EXPECT_THAT(refusalOf(linkIn(document, "arm"), rig("")),
                isRefusal("paste-misplaced", "a URDF cannot hold a <model>"));
}

TEST_F(PastedFragments, UndefinedValuesMustBeGivenAsArguments) {
    openCrateAndCamera();
    const std::string fragment = "<sensor name='${name}' type='imu'/>";
    EXPECT_THAT(refusalOf(crate, fragment), isRefusal("value-undefined", "needs values for name"));
    pasteOnto(crate, fragment, {.arguments = {{"name", "gyro"}}});
    EXPECT_EQ(world().sensors.at(0).id, "crate::link::gyro");
}

TEST_F(PastedFragments, WhatHasNoPlaceIsRefused) {
    openCrateAndCamera();
    EXPECT_THAT(refusalOf({}, "<sensor name='i' type='imu'/>"),
                isRefusal("paste-misplaced", "pasted onto a link"));
    EXPECT_THAT(refusalOf(crate, "<clip><near>1</near></clip>"),
                isRefusal("paste-misplaced", "pasted onto a sensor"));
    EXPECT_THAT(refusalOf(crate, "<banana/>"), isRefusal("paste-misplaced", "where a <banana> belongs"));
    EXPECT_THAT(refusalOf(crate, limb("a", "fixed", "0 0 0")), isRefusal("paste-misplaced", "is URDF"));
    pasteOnto(crate, "<inertial><mass>2</mass></inertial>");
    EXPECT_THAT(refusalOf(crate, "<inertial><mass>3</mass></inertial>"),
                isRefusal("paste-misplaced", "an <inertial> already"));
}

} // namespace
} // namespace rigsight
