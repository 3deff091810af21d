// Finding the XML of an entity again, in the opened file or in an included one.
#include "core/document/place.h"
#include "tests/support/edits.h"

namespace rigsight {
namespace {

class PlacesInXml : public testing::Test {
protected:
    Document openWorld() const {
        scratch.write("crate.sdf", "<sdf version='1.9'><model name='crate'><link name='lid'/></model></sdf>");
        return openText(scratch, worldOf(R"(<include><uri>crate.sdf</uri><name>box</name></include>
<light name="lamp" type="point"/>
<model name="m"><link name="a"><visual name="v"/><sensor name="s" type="imu"/></link><link name="b"/>
<joint name="j" type="fixed"><parent>a</parent><child>b</child></joint>
<plugin name="truth" filename="libgazebo_ros_p3d.so"><bodyName>a</bodyName></plugin></model>)"));
    }

    Scratch scratch;
    Document document = openWorld();
    const World& world = document.world();
};

TEST_F(PlacesInXml, EachKindOfEntityLeadsToItsOwnElement) {
    using enum Entity::Kind;
    for (const Entity& entity : std::vector<Entity>{{Model, "m"},
                                                    {Link, "m::b"},
                                                    {Joint, "m::j"},
                                                    {Visual, "m::a::v"},
                                                    {Sensor, "m::a::s"},
                                                    {Light, "lamp"}}) {
        const auto [element, tree] = sourceElementOf(world, {entity});
        EXPECT_EQ(element.name, nounFor(entity.kind));
        EXPECT_EQ(element.attribute("name"), ownNameOf(world, entity));
        EXPECT_EQ(tree, 0);
    }
    EXPECT_EQ(sourceElementOf(world, {}).element.name, "world");
}

TEST_F(PlacesInXml, AnIncludedModelIsPlacedByItsInclude) {
    const Entity box = modelIn(document, "box");
    EXPECT_EQ(sourceElementOf(world, {box}).element.name, "model");
    EXPECT_EQ(sourceElementOf(world, {box}).tree, 1);
    EXPECT_EQ(sourceElementOf(world, placeOfModel(world, box)).element.name, "include");
    EXPECT_EQ(sourceElementOf(world, placeOfModel(world, box)).tree, 0);
    EXPECT_FALSE(placeOfModel(world, modelIn(document, "m")).inInclude);
}

TEST_F(PlacesInXml, TheTopPlaceIsTheWorldEvenIfAnotherFileHoldsIt) {
    ReadOptions options;
    const Document alone(scratch / "crate.sdf", options, nullptr);
    EXPECT_EQ(sourceElementOf(alone.world(), topPlaceOf(alone.world())).element.name, "sdf");
    options.surroundings = ReadOptions::Surroundings::WorldFile;
    options.worldFile = scratch / "test.sdf";
    const Document placed(scratch / "crate.sdf", options, nullptr);
    EXPECT_EQ(sourceElementOf(placed.world(), topPlaceOf(placed.world())).element.name, "world");
    EXPECT_EQ(sourceElementOf(placed.world(), {}).element.name, "sdf");
}

TEST_F(PlacesInXml, APathBelowAPlaceIsAppended) {
    const Place place = Place{linkIn(document, "a")}.below("sensor").below("imu/noise/@type");
    EXPECT_EQ(place.entity.id, "m::a");
    ASSERT_EQ(place.path.steps.size(), 3);
    EXPECT_EQ(place.path.steps[0].name, "sensor");
    EXPECT_EQ(place.path.steps[2].name, "noise");
    EXPECT_EQ(place.path.attribute, "type");
}

TEST_F(PlacesInXml, WhatIsNotWrittenAsAnElementIsRefused) {
    const Diagnostic missing = failureOf([&] { sourceElementOf(world, {{Entity::Kind::Link, "m::z"}}); });
    EXPECT_EQ(missing.code, "link-unknown");
    EXPECT_EQ(missing.message, "no link is named 'm::z'");
    const Document staged = openToRender(scratch / "crate.sdf");
    const Entity stage{Entity::Kind::Model, staged.world().models.back().id};
    EXPECT_THAT(failureOf([&] { sourceElementOf(staged.world(), {stage}); }).message,
                testing::HasSubstr("is not written in your files"));
}

} // namespace
} // namespace rigsight
