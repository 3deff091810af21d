// SDF's `<include>`: finding the model's file, what the include may change, and `<experimental:params>`.

#include "tests/io/world_file.h"

namespace rigsight {
namespace {

class SdfIncludes : public WorldFileTest {
protected:
    void readInclude(const std::string& uri, const std::string& more = "") {
        readInWorld(fmt::format("<include><uri>{}</uri>{}</include>", uri, more));
    }
    void readOverride(const std::string& entries) {
        scratch.write("cart.sdf", R"(<sdf version='1.9'><model name='cart'><link name='body'>
          <visual name='shell'><transparency>0.5</transparency><geometry><box><size>1 1 1</size></box></geometry></visual>
          <visual name='flag'><geometry><sphere/></geometry></visual>
          <sensor name='s' type='camera'><camera><horizontal_fov>1</horizontal_fov></camera></sensor>
          </link></model></sdf>)");
        readInclude("cart.sdf", "<experimental:params>" + entries + "</experimental:params>");
    }
    const std::vector<Visual>& visuals() const { return world.links.at(0).visuals; }
};

TEST_F(SdfIncludes, KeepTheModelsOwnNameAndPoseUnlessTheyStateOthers) {
    scratch.write("a/model.sdf", "<sdf><model name='own'><pose>1 0 0 0 0 0</pose>" +
                                     systemXmlOf("Label", "<label>3</label>") + "</model></sdf>");
    readInclude("a");
    EXPECT_EQ(world.models.at(0).id, "own");
    EXPECT_EQ(world.models[0].label, 3);
    EXPECT_TRUE(isAtPose(world.models[0].worldFromModel, {1, 0, 0, 0, 0, 0}));
    EXPECT_EQ(world.references.at(0).file, scratch / "a/model.sdf");
    readInclude("a", "<name>new</name><pose>0 2 0 0 0 0</pose>" + systemXmlOf("Label", "<label>4</label>"));
    EXPECT_EQ(world.models.at(0).id, "new");
    EXPECT_EQ(world.models[0].label, 4);
    EXPECT_TRUE(isAtPose(world.models[0].worldFromModel, {0, 2, 0, 0, 0, 0}));
}

TEST_F(SdfIncludes, InAMergedModelTheModelFrameIsTheMergedOnes) {
    scratch.write("part.sdf", R"(<sdf version='1.9'><model name='part'>
      <link name='a'><pose>1 0 0 0 0 0</pose></link>
      <link name='b'><pose relative_to='__model__'>2 0 0 0 0 0</pose></link></model></sdf>)");
    readModel("<include merge='true'><uri>part.sdf</uri><pose degrees='true'>0 0 5 0 0 90</pose></include>");
    expectProblems({});
    EXPECT_EQ(world.models.size(), 1);
    EXPECT_EQ(linkNamed("a").id, "m::a");
    EXPECT_TRUE(isAtPose(linkNamed("a").modelFromLink, {0, 1, 5, 0, 0, pi / 2}));
    EXPECT_TRUE(isAtPose(linkNamed("b").modelFromLink, {0, 2, 5, 0, 0, pi / 2}));
}

TEST_F(SdfIncludes, MayNameALight) {
    scratch.write("lamp.sdf", "<sdf><light name='lamp'><pose>0 0 9 0 0 0</pose></light></sdf>");
    readInclude("lamp.sdf");
    EXPECT_TRUE(isAtPose(world.lights.at(0).parentFromLight, {0, 0, 9, 0, 0, 0}));
    EXPECT_EQ(world.lights[0].element, nullptr);
    readInclude("lamp.sdf", "<pose>1 0 0 0 0 0</pose>");
    EXPECT_TRUE(isAtPose(world.lights.at(0).parentFromLight, {1, 0, 0, 0, 0, 0}));
}

TEST_F(SdfIncludes, SayWhyTheyGiveNoModel) {
    scratch.write("empty/readme.txt", "");
    scratch.write("drone/model.config", "<model><sdf version='1.6'>iris.sdf</sdf></model>");
    scratch.write("drone/iris.sdf.jinja", "");
    scratch.write("nothing.sdf", "<sdf/>");
    scratch.write("torn/model.config", "<model>\n<sdf>");
    scratch.write("torn/model.sdf", "<sdf><model name='m'/></sdf>");
    const std::vector<std::pair<std::string, ExpectedProblem>> cases{
        {"", {"2: error", "value-invalid", "has no <uri>"}},
        {"empty", {"2: warning", "include-not-found", "no model.sdf"}},
        {"drone", {"2: warning", "include-not-found", "generated from iris.sdf.jinja"}},
        {"nothing.sdf", {"2: warning", "element-ignored", "no SDF model"}}};
    for (const auto& [uri, problem] : cases) {
        readInclude(uri);
        expectProblems({problem});
        EXPECT_TRUE(world.models.empty());
    }
    readInclude("torn");
    EXPECT_EQ(world.models.size(), 1) << "model.sdf is used when model.config cannot be read";
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(problems[0].severity, Severity::Warning);
}

TEST_F(SdfIncludes, AModificationChangesOnlyWhatItStates) {
    readOverride("<visual element_id='body::shell' action='modify' name='hull'><geometry>" + boxOf("2 3 4") +
                 "</geometry></visual>");
    expectProblems({});
    EXPECT_EQ(visuals()[0].name, "hull");
    EXPECT_EQ(visuals()[0].transparency, 0.5F);
    EXPECT_EQ(std::get<BoxShape>(visuals()[0].shape).size, Vec3(2, 3, 4));
}

TEST_F(SdfIncludes, AReplacementDropsWhatItDoesNotState) {
    readOverride("<visual element_id='body::shell' action='replace' "
                 "name='hull'><geometry><cone/></geometry></visual>");
    EXPECT_EQ(flatXmlOf(*visuals()[0].element), "<visual name='hull'><geometry><cone/></geometry></visual>");
}

TEST_F(SdfIncludes, ARemovalTakesTheElementOrTheChildrenThatItLists) {
    readOverride("<visual element_id='body::shell' action='remove'/>");
    ASSERT_EQ(visuals().size(), 1);
    EXPECT_EQ(visuals()[0].name, "flag");
    readOverride("<visual element_id='body::shell' action='remove'><transparency/></visual>");
    ASSERT_EQ(visuals().size(), 2);
    EXPECT_EQ(visuals()[0].transparency, 0);
}

TEST_F(SdfIncludes, EachChildMayHaveAnActionOfItsOwn) {
    readOverride(R"(<visual element_id='body::shell'><transparency action='modify'>0.75</transparency>
        <laser_retro action='add'>9</laser_retro></visual>
      <link element_id='' action='add' name='trailer'/>)");
    expectProblems({});
    EXPECT_EQ(std::pair(visuals()[0].transparency, visuals()[0].laserRetro), std::pair(0.75F, 9.0F));
    EXPECT_EQ(world.links.at(1).id, "cart::trailer");
}

TEST_F(SdfIncludes, AnOverrideThatCannotApplyIsSkippedWithItsReason) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<visual element_id='body::shell' action='paint'/>", "'paint' is not one of"},
        {"<visual element_id='body::sail' action='remove'/>", "no <visual> with the element_id 'body::sail'"},
        {"<visual element_id='mast' action='add'/>", "no element with the element_id 'mast'"},
        {"<visual element_id='body::flag' action='modify'><pose/></visual>", "no such <pose>"},
        {"<visual element_id='body::flag'><geometry/></visual>", "no action"},
        {"<sensor element_id='body::s'><camera action='replace'/></sensor>", "'__default__'"}};
    for (const auto& [entry, cause] : cases) {
        readOverride(entry);
        expectProblems({{"2: warning", "override-skipped", cause}});
        EXPECT_EQ(visuals().size(), 2);
    }
}

} // namespace
} // namespace rigsight
