#include "core/base/text.h"
#include "core/edits/draft/override_edits.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/paste_edits.h"
#include "core/edits/scene/surface_edits.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/model/class_names.h"
#include "tests/support/edits.h"

namespace rigsight {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> sensorIds(const Document& document) {
    std::vector<std::string> ids(document.world().sensors.size());
    std::ranges::transform(document.world().sensors, ids.begin(), &Sensor::id);
    return ids;
}

const std::string tabbedModel = "<sdf version='1.9'>\r\n\t<model name='m'>\r\n\t\t<link name='l'>\r\n"
                                "\t\t\t<sensor name='a' type='camera'> <!-- mine "
                                "-->\r\n\t\t\t\t<topic>cams/a/image</topic>\r\n\t\t\t</sensor>\r\n"
                                "\t\t</link>\r\n\t</model>\r\n</sdf>\r\n";

const std::string macroRobot = R"(<robot name="r">
  <link name="base"/>
  <xacro:macro name="eye" params="name">
    <link name="${name}_link"/>
    <joint name="${name}" type="fixed"><parent link="base"/><child link="${name}_link"/></joint>
    <gazebo reference="${name}_link">
      <sensor name="${name}_cam" type="camera"/>
    </gazebo>
  </xacro:macro>
  <xacro:eye name="left"/>
  <xacro:eye name="right"/>
</robot>
)";

TEST(AddSensor, CopiesItsNeighboursStyleAndRemovingItRestoresEveryByte) {
    const Scratch scratch;
    Document document = openText(scratch, tabbedModel);
    document.apply(addSensor(document, linkIn(document, "l"), "b & c", "thermal"));
    EXPECT_THAT(changedLines(document),
                testing::IsSupersetOf({"+\t\t\t<sensor name='b &amp; c' type='thermal'>\r",
                                       "+\t\t\t\t\t\t<width>640</width>\r"}));
    EXPECT_THAT(textsOf(document.snapshot().problems), IsEmpty());
    document.apply(removeEntity(document, sensorIn(document, "b & c")));
    EXPECT_FALSE(document.isModified());

    const auto refusalOf = [&](const std::string& name, const std::string& type) {
        return failureOf([&] { addSensor(document, linkIn(document, "l"), name, type); });
    };
    EXPECT_EQ(refusalOf("a", "camera").code, "name-duplicate");
    EXPECT_EQ(refusalOf("x::y", "camera").code, "name-invalid");
    EXPECT_THAT(refusalOf("x", "camra").message, HasSubstr("did you mean 'camera'"));
}

TEST(AddSensor, ReachesOneLinkOfAMacroThatRunsTwice) {
    const Scratch scratch;
    Document document = openText(scratch, macroRobot, "r.xacro");
    document.apply(addSensor(document, linkIn(document, "left_link"), "${imu}", "imu"));
    EXPECT_THAT(sensorIds(document),
                ElementsAre("r::left_link::left_cam", "r::right_link::right_cam", "r::left_link::${imu}"));
    document.apply(removeEntity(document, sensorIn(document, "${imu}")));
    EXPECT_FALSE(document.isModified()) << "the emptied <gazebo> block goes too";
}

TEST(Duplicate, KeepsCommentsAndGivesTheCopyItsOwnTopic) {
    const Scratch scratch;
    Document document = openText(scratch, tabbedModel);
    document.apply(duplicateEntity(document, sensorIn(document, "a"), "b"));
    EXPECT_THAT(changedLines(document),
                testing::UnorderedElementsAre("+\t\t\t<sensor name='b' type='camera'> <!-- mine -->\r",
                                              "+\t\t\t\t<topic>b/image</topic>\r", "+\t\t\t</sensor>\r"));

    Document robot = openText(scratch, macroRobot, "r.xacro");
    robot.apply(duplicateEntity(robot, sensorIn(robot, "left_cam"), "spare"));
    EXPECT_THAT(sensorIds(robot),
                ElementsAre("r::left_link::left_cam", "r::right_link::right_cam", "r::left_link::spare"));
}

TEST(Remove, OffersAllOrTheOneCallForASensorInAMacro) {
    const Scratch scratch;
    Document document = openText(scratch, macroRobot, "r.xacro");
    const EditMaker remove = [](const Document& d, EditConsent c) {
        return removeEntity(d, sensorIn(d, "left_cam"), c);
    };
    EXPECT_THAT(failureOf([&] { remove(document, {}); }).message,
                HasSubstr("also feeds r::right_link::right_cam"));
    EXPECT_THAT(choicesFor(document, remove), ElementsAre("--shared", "--whole-call"));
    document.apply(remove(document, {.wholeCall = true}));
    EXPECT_THAT(changedLines(document), ElementsAre("-  <xacro:eye name=\"left\"/>"));
    document.undo();
    document.apply(remove(document, {.shared = true}));
    EXPECT_THAT(sensorIds(document), IsEmpty());
}

TEST(Remove, TakesACallAwayUnaskedOnlyWhenItMakesNothingElse) {
    const Scratch scratch;
    const auto robotWith = [&](const std::string& more) {
        return openText(scratch, "<robot name='r'><link name='l'/><xacro:macro name='m' params='n'><gazebo "
                                 "reference='l'><sensor name='${n}' type='imu'/>" +
                                     more +
                                     "</gazebo></xacro:macro>\n<xacro:m n='a'/>\n<xacro:m n='b'/>\n</robot>");
    };
    Document plain = robotWith("");
    plain.apply(removeEntity(plain, sensorIn(plain, "a")));
    EXPECT_THAT(changedLines(plain), ElementsAre("-<xacro:m n='a'/>"));
    const Document driven = robotWith("<mu1>1</mu1><plugin name='drive'/>");
    EXPECT_EQ(failureOf([&] { removeEntity(driven, sensorIn(driven, "a")); }).code, "edit-shared");
    EXPECT_THAT(removeEntity(driven, sensorIn(driven, "a"), {.wholeCall = true}).remarks,
                ElementsAre(HasSubstr("a <mu1>, the plugin 'drive'")));
}

TEST(Rename, TakesAlongWhatRefersToAModel) {
    const Scratch scratch;
    Document document = openText(
        scratch,
        worldOf(prop("table", "0 0 1 0 0 0", boxOf("1 1 1")) +
                "<model name='cup'><pose relative_to='table::link'/><link name='table'/></model>\n"));
    EXPECT_THAT(failureOf([&] { removeEntity(document, modelIn(document, "table")); }).text(),
                HasSubstr("test.sdf:3: error: the model 'table' cannot be removed"));
    document.apply(renameEntity(document, modelIn(document, "table"), "desk"));
    EXPECT_THAT(changedLines(document),
                Contains("+<model name='cup'><pose relative_to='desk::link'/><link name='table'/></model>"));
    EXPECT_EQ(failureOf([&] { addSensor(document, linkIn(document, "link"), "visual", "camera"); }).code,
              "name-duplicate");
}

TEST(MacroDefaults, CanBeGivenAtOneCall) {
    const Scratch scratch;
    Document document = openText(scratch, "<robot name='r'><link name='l'/><xacro:macro name='m' params='n "
                                          "hz:=20'><gazebo reference='l'><sensor name='${n}' type='imu'>"
                                          "<update_rate>${hz}</update_rate></sensor></gazebo></"
                                          "xacro:macro>\n<xacro:m n='a'/>\n<xacro:m n='b'/>\n</robot>");
    const EditMaker slower = [](const Document& d, EditConsent c) {
        return editSensor(d, "r::l::a", {{"update_rate", "5"}}, c);
    };
    EXPECT_THAT(choicesFor(document, slower), ElementsAre("--shared", "--replace-expression"));
    document.apply(slower(document, {.replaceExpression = true}));
    EXPECT_THAT(changedLines(document), ElementsAre("-<xacro:m n='a'/>", "+<xacro:m n='a' hz='5'/>"));
}

TEST(Rename, FollowsANameToTheMacroArgumentThatItIsMadeFrom) {
    const Scratch scratch;
    Document document = openText(scratch, macroRobot, "r.xacro");
    const EditMaker rename = [](const Document& d, EditConsent c) {
        return renameEntity(d, sensorIn(d, "left_cam"), "port_cam", c);
    };
    EXPECT_THAT(failureOf([&] { rename(document, {}); }).message, HasSubstr("the link 'left_link'"));
    document.apply(rename(document, {.shared = true}));
    EXPECT_THAT(changedLines(document),
                ElementsAre("-  <xacro:eye name=\"left\"/>", "+  <xacro:eye name=\"port\"/>"));
}

class TwoCrates : public testing::Test {
protected:
    Document open() const {
        scratch.write("crate/model.sdf",
                      "<sdf version='1.9'>" + prop("crate", "0 0 0 0 0 0", boxOf("1 1 1")) + "</sdf>");
        return openText(scratch, worldOf("<include><uri>crate</uri></include>\n<include><uri>crate</"
                                         "uri><name>other</name></include>\n" +
                                         prop("ball", "0 0 0 0 0 0", boxOf("1 1 1"))));
    }
    static std::vector<std::string> surfaces(const Document& document) {
        std::vector<std::string> found;
        for (const Link& link : document.world().links)
            found.push_back(
                std::to_string(labelOf(document.world(), link, link.visuals[0]).value_or(0)) + " " +
                (link.visuals[0].heat ? std::to_string(std::lround(link.visuals[0].heat->temperature))
                                      : "-"));
        return found;
    }

    Scratch scratch;
};

TEST_F(TwoCrates, AnIncludeGetsItsLabelAndHeatWithoutTouchingTheModelsFile) {
    Document document = open();
    const Entity other = modelIn(document, "other");
    document.apply(setLabel(document, other, "7"));
    document.apply(setTemperature(document, other, "20C"));
    document.apply(setTemperature(document, other, "80C"));
    document.apply(setTemperature(document, modelIn(document, "ball"), "300"));
    EXPECT_THAT(surfaces(document), ElementsAre("0 -", "7 353", "0 300"));
    EXPECT_THAT(document.sources().modifiedFiles(), ElementsAre(0));

    document.apply(setLabel(document, other, std::nullopt));
    document.apply(setTemperature(document, other, std::nullopt));
    document.apply(setTemperature(document, modelIn(document, "ball"), std::nullopt));
    EXPECT_FALSE(document.isModified()) << testing::PrintToString(changedLines(document));
    EXPECT_EQ(failureOf([&] { setLabel(document, other, "1.5"); }).code, "value-invalid");
    EXPECT_EQ(failureOf([&] { setTemperature(document, other, "-300C"); }).code, "value-invalid");
}

TEST_F(TwoCrates, AVisualInAModelThatIsIncludedTwiceOffersAllOrAnOverride) {
    Document document = open();
    const EditMaker label = [](const Document& d, EditConsent c) {
        return setLabel(d, {Entity::Kind::Visual, "other::link::visual"}, "3", c);
    };
    EXPECT_THAT(choicesFor(document, label), ElementsAre("--shared", "--override"));
    document.apply(label(document, {.useOverride = true}));
    EXPECT_THAT(surfaces(document), ElementsAre("0 -", "3 -", "0 -"));
}

TEST_F(TwoCrates, ModelsAreDuplicatedRenamedAndRemovedAtTheirInclude) {
    Document document = open();
    document.apply(duplicateEntity(document, modelIn(document, "crate"), "third"));
    document.apply(renameEntity(document, modelIn(document, "crate"), "first"));
    document.apply(removeEntity(document, modelIn(document, "other")));
    EXPECT_THAT(changedLines(document),
                testing::IsSupersetOf({"+<include><uri>crate</uri><name>first</name></include>",
                                       "+<include><uri>crate</uri><name>third</name></include>"}));
    EXPECT_EQ(document.world().models.size(), 3);
}

TEST(UrdfSurfaces, GoIntoGazeboBlocks) {
    const Scratch scratch;
    Document document = openText(scratch, "<robot name='r'>\n  <link name='l'><visual><geometry><sphere "
                                          "radius='1'/></geometry></visual></link>\n</robot>\n");
    document.apply(setLabel(document, modelIn(document, "r"), "4"));
    document.apply(setTemperature(document, linkIn(document, "l"), "310"));
    EXPECT_EQ(document.world().models[0].label, 4);
    EXPECT_EQ(document.world().links[0].visuals[0].heat->temperature, 310);
    document.apply(setLabel(document, modelIn(document, "r"), std::nullopt));
    document.apply(setTemperature(document, modelIn(document, "r"), std::nullopt));
    EXPECT_FALSE(document.isModified());
}

TEST(Paste, PutsABlockForOneFormatOntoALinkOfEither) {
    const Scratch scratch;
    const std::string listing = "1 <gazebo reference=\"theirs\">\n2  <sensor name=\"${name}\" "
                                "type=\"camera\">\n3   <!-- why -->\n4   ...\n"
                                "5   <update_rate>${hz * 2}</update_rate>\n6  </sensor>\n7 </gazebo>";
    Document model = openText(scratch, tabbedModel);
    EXPECT_THAT(failureOf([&] { paste(model, {}, readPasted("clip", listing, {})); }).message,
                HasSubstr("needs values for name, hz"));
    const Pasted pasted = readPasted("clip", listing, {.arguments = {{"name", "a"}, {"hz", "4"}}});
    model.apply(paste(model, sensorIn(model, "a"), pasted));
    EXPECT_THAT(
        changedLines(model),
        testing::UnorderedElementsAre("+\t\t\t<sensor name='a_2' type='camera'>\r", "+\t\t\t\t<!-- why -->\r",
                                      "+\t\t\t\t<update_rate>8</update_rate>\r", "+\t\t\t</sensor>\r"));

    Document robot = openText(scratch, macroRobot, "r.xacro");
    EXPECT_EQ(failureOf([&] { paste(robot, {}, pasted); }).code, "paste-misplaced");
    robot.apply(paste(robot, linkIn(robot, "base"), pasted));
    EXPECT_THAT(sensorIds(robot), Contains("r::base::a"));
}

TEST(Paste, SetsValuesAddsPluginsAndNamesASecondInclude) {
    const Scratch scratch;
    scratch.write("eye/model.sdf", tabbedModel);
    Document document = openText(scratch, worldOf(rig(sensorXml("s", "camera"))));
    const auto pasteOnto = [&](const Entity& onto, const std::string& text) {
        document.apply(paste(document, onto, readPasted("clip", text, {})));
    };
    pasteOnto(sensorIn(document, "s"),
              "<width>33</width><plugin name='p' filename='libgazebo_ros_camera.so'/>");
    EXPECT_EQ(document.world().sensors[0].settings.at("camera/image/width"), Setting(33.0));
    EXPECT_EQ(document.world().plugins.at(0).owner, "rig::link::s");
    for (int i = 0; i < 2; ++i)
        pasteOnto({}, "<include>\n<uri>\n  model://eye\n</uri>\n</include>");
    EXPECT_THAT(sensorIds(document), ElementsAre("rig::link::s", "m::l::a", "m_2::l::a"));
}

TEST(Paste, LeavesAFileThatGazeboTakes) {
    const Scratch scratch;
    Document world = openText(
        scratch, worldOf(prop("box", "0 0 0 0 0 0", boxOf("1 1 1")) + rig(sensorXml("s", "camera"))));
    Document robot = openText(scratch, macroRobot, "r.xacro");
    const auto pasted = [](Document& document, const Entity& onto, const std::string& text) {
        document.apply(paste(document, onto, readPasted("clip", text, {})));
        return document.sources().file(0).text();
    };
    const Entity link = linkIn(world, "box::link");
    const std::string sdfVisual =
        "<visual name='visual'><geometry>" + boxOf("1 1 1") + "</geometry></visual>";
    EXPECT_THAT(pasted(world, sensorIn(world, "s"), "<save enabled='true'><path>p</path></save>"),
                HasSubstr("<save enabled='true'>"));
    EXPECT_THAT(pasted(world, link, "<plugin name='gz::sim::systems::Label'><label>1</label></plugin>"),
                HasSubstr("</plugin></visual>"));
    EXPECT_THAT(pasted(world, link, sdfVisual + "</link></model>"), HasSubstr("name='visual_2'"));
    EXPECT_THAT(pasted(world, {}, "<light name='box'/>"), HasSubstr("<light name='box_2'/>"));
    EXPECT_EQ(failureOf([&] { pasted(world, link, "<link name='link'/>"); }).code, "paste-misplaced");
    EXPECT_EQ(failureOf([&] {
                  pasted(world, link, "<visual><geometry><box size='1 1 1'/></geometry></visual>");
              }).code,
              "paste-misplaced");
    EXPECT_EQ(failureOf([&] { pasted(robot, linkIn(robot, "base"), sdfVisual); }).code, "paste-misplaced");
    EXPECT_THAT(pasted(robot, linkIn(robot, "base"), "<link name='loose'/>"),
                HasSubstr("<child link=\"loose\"/>"));
    EXPECT_THAT(pasted(robot, linkIn(robot, "base"),
                       "<sensor name='left_cam' type='camera'><plugin "
                       "name='p'><cameraName>bot/eye</cameraName></plugin></sensor>"),
                HasSubstr("<cameraName>bot/left_cam_2</cameraName>"));
}

TEST(Overrides, ReplaceACameraByTheNameThatGazeboGivesIt) {
    EXPECT_EQ(entryToSet({.name = "sensor", .children = {{.name = "camera"}}},
                         *ElementPath::parse("camera/clip/far"), "2")
                  .children.at(0)
                  .attribute("name"),
              "__default__");
}

class Installed : public testing::Test {
protected:
    Scratch prefix;
    Scratch mine;
    Variable ament{"AMENT_PREFIX_PATH", prefix.folder()};
    EditMaker faster = [](const Document& d, EditConsent c) {
        return editSensor(d, d.world().sensors.at(0).id, {{"update_rate", "60"}, {"camera/clip/far", "7"}},
                          c);
    };
};

TEST_F(Installed, AModelIsOverriddenOrCopiedAndNeverWritten) {
    prefix.write("share/eye/model.config", "<model><name>Glass Eye</name></model>");
    prefix.write("share/eye/lens.obj", "");
    const std::string original = "<sdf version='1.9'><model name='eye'><link name='link'><visual "
                                 "name='v'><geometry><mesh><uri>lens.obj</uri></mesh></geometry></visual>" +
                                 sensorXml("s", "camera", "", "<update_rate>5</update_rate>") +
                                 "</link></model></sdf>";
    prefix.write("share/eye/model.sdf", original);
    Document document = openText(mine, worldOf("<include><uri>model://eye</uri></include>\n"));
    EXPECT_THAT(choicesFor(document, faster), ElementsAre("--override", "--copy"));
    for (const EditConsent consent : {EditConsent{.useOverride = true}, {.useCopy = true}}) {
        document.apply(faster(document, consent));
        document.save();
        const Document reopened(mine / "test.sdf", {}, nullptr);
        EXPECT_THAT(textsOf(reopened.snapshot().problems), IsEmpty());
        EXPECT_EQ(reopened.world().sensors[0].settings.at("update_rate"), Setting(60.0));
        EXPECT_EQ(reopened.world().sensors[0].settings.at("camera/clip/far"), Setting(7.0));
        EXPECT_EQ(isFile(mine / "Glass_Eye.sdf"), consent.useCopy);
        document.undo();
    }
    EXPECT_EQ(prefix.read("share/eye/model.sdf"), original);
}

TEST_F(Installed, AMacroIsCopiedWithTheFileThatIncludesIt) {
    prefix.write("share/eye/package.xml", "<package><name>eye</name></package>");
    prefix.write(
        "share/eye/all.xacro",
        "<robot><xacro:include filename='link.xacro'/><xacro:include filename='cam.xacro'/></robot>");
    prefix.write("share/eye/link.xacro", "<robot><link name='l'/></robot>");
    prefix.write("share/eye/cam.xacro",
                 "<robot><gazebo reference='l'><sensor name='s' type='camera'/></gazebo></robot>");
    Document document = openText(
        mine, "<robot name='r'><xacro:include filename='$(find eye)/all.xacro'/></robot>", "r.xacro");
    EXPECT_THAT(choicesFor(document, faster), ElementsAre("--copy"));
    document.apply(faster(document, {.useCopy = true}));
    document.undo();
    EXPECT_FALSE(document.isModified());
    document.redo();
    document.save();
    EXPECT_THAT(mine.read("r.xacro"), HasSubstr("filename='all.xacro'"));
    EXPECT_EQ(mine.read("all.xacro"), "<robot><xacro:include filename='$(find "
                                      "eye)/link.xacro'/><xacro:include filename='cam.xacro'/></robot>");
    EXPECT_THAT(mine.read("cam.xacro"), HasSubstr("<update_rate>60</update_rate>"));
}

TEST_F(Installed, ACopyKeepsItsOtherBranchesAndTakesItsYamlAlong) {
    prefix.write("share/eye/package.xml", "<package><name>eye</name></package>");
    prefix.write("share/eye/config/rates.yaml", "hz: 5\n");
    prefix.write("share/eye/urdf/extra.xacro", "<robot><link name='extra'/></robot>");
    prefix.write(
        "share/eye/urdf/eye.xacro",
        R"x(<robot><link name="l"/><xacro:if value="$(arg more)"><xacro:include filename="extra.xacro"/></xacro:if>
      <gazebo reference="l"><sensor name="s" type="camera"><update_rate>${xacro.load_yaml('../config/rates.yaml').hz}</update_rate></sensor></gazebo></robot>)x");
    Document document = openText(mine,
                                 "<robot name='r'><xacro:arg name='more' default='0'/><xacro:include "
                                 "filename='$(find eye)/urdf/eye.xacro'/></robot>",
                                 "r.xacro");
    document.apply(faster(document, {.useCopy = true}));
    document.save();
    EXPECT_EQ(mine.read("rates.yaml"), "hz: 60\n");
    EXPECT_EQ(Document(mine / "r.xacro", {.arguments = {{"more", "1"}}}, nullptr).world().links.size(), 2);
}

} // namespace
} // namespace rigsight
