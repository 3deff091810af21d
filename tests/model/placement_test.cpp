#include "core/model/class_names.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

TEST(Placement, OverridesMoveModelsAndJointsButNotTheWorld) {
    const Scratch scratch;
    const Document document = openText(scratch, R"(<robot name="arm">
      <link name="tip"/><link name="slide"/><link name="upper"/><link name="base"/>
      <joint name="end" type="fixed"><parent link="slide"/><child link="tip"/><origin xyz="0.5 0 0"/></joint>
      <joint name="reach" type="prismatic"><parent link="upper"/><child link="slide"/><origin xyz="1 0 0"/></joint>
      <joint name="turn" type="continuous"><parent link="base"/><child link="upper"/><origin xyz="0 0 1"/><axis xyz="0 0 1"/></joint>
    </robot>)");
    const Placement moved =
        place(document.world(), {.worldFromModel = {{"arm", poseAt({10, 0, 0})}},
                                 .jointPositions = {{"arm::turn", pi / 2}, {"arm::reach", 0.25}}});
    EXPECT_TRUE(moved.worldFromLink[0].translation().isApprox(Vec3(10, 1.75, 1)));
    EXPECT_TRUE(place(document.world()).worldFromLink[0].translation().isApprox(Vec3(1.5, 0, 1)));
    EXPECT_EQ(moved.bodyOfLink[0], moved.bodyOfLink[1]);
    EXPECT_NE(moved.bodyOfLink[1], moved.bodyOfLink[2]);
}

TEST(ClassNames, ComeFromTheModelsWhereTheyAgree) {
    const Scratch scratch;
    std::string content;
    for (const auto& [name, label] :
         {std::pair{"crate_1", 1}, {"crate_22", 1}, {"cat", 2}, {"dog", 2}, {"box1", 3}, {"box2", 4}})
        content += prop(name, "", boxOf("1 1 1"), "", label);
    EXPECT_EQ(classNamesOf(openText(scratch, worldOf(content)).world()),
              (ClassNames{{1, "crate"}, {2, "class_2"}, {3, "box_3"}, {4, "box_4"}}));
}

} // namespace
} // namespace rigsight
