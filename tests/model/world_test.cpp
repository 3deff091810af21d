// Looking up a world's entities, what visuals inherit from their models, fog, and the names of ROS.

#include "core/model/class_names.h"
#include "core/model/entity.h"
#include "core/model/ros_names.h"
#include "core/model/world.h"
#include "core/text/xml/element.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

/// A rover with a nested arm, a crate, and the floor of the bundled stage.
class WorldEntities : public testing::Test {
protected:
    using enum Entity::Kind;

    WorldEntities() {
        const auto element = std::make_shared<const Element>();
        world.declared = true;
        world.models = {{.name = "rover", .id = "rover", .element = element},
                        {.name = "arm", .id = "rover::arm", .parent = 0, .element = element},
                        {.name = "crate_2", .id = "crate_2", .element = element},
                        {.name = "floor", .id = "floor", .onStage = true}};
        world.links = {{.name = "base", .id = "rover::base", .model = 0, .element = element},
                       {.name = "mast", .id = "rover::mast", .model = 0, .lumpedInto = 0, .element = element},
                       {.name = "hand",
                        .id = "rover::arm::hand",
                        .model = 1,
                        .visuals = {{.name = "palm"}, {.name = "finger"}, {.name = "finger"}, {}},
                        .element = element},
                       {.name = "base",
                        .id = "crate_2::base",
                        .model = 2,
                        .visuals = {{.name = "box"}},
                        .element = element},
                       {.name = "top", .id = "floor::top", .model = 3, .visuals = {{.name = "tiles"}}}};
        world.joints = {{.name = "lift", .id = "rover::lift", .element = element}};
        world.lights = {{.name = "lamp", .id = "rover::base::lamp", .element = element}};
        world.sensors = {{.name = "eye", .id = "rover::mast::eye", .link = 1},
                         {.name = "eye", .id = "rover::arm::hand::eye", .link = 2},
                         {.name = "imu", .id = "rover::base::imu", .link = 0}};
    }

    std::string errorFinding(Entity::Kind kind, const char* name) const {
        return failureOf([&] { entityNamed(world, kind, name, "f"); }).text();
    }

    /// The ids of the sensor, visual, link and model around an entity.
    std::vector<std::string> idsAround(const Entity& entity) const {
        const auto [sensor, visual, link, model] = enclosingEntitiesOf(world, entity);
        return {sensor.value_or(Entity{}).id, visual.value_or(Entity{}).id, link.value_or(Entity{}).id,
                model.value_or(Entity{}).id};
    }

    World world;
};

TEST_F(WorldEntities, EachKindIsFoundByItsNameOrId) {
    const std::vector<std::tuple<Entity, std::string, int, std::string>> cases{
        {{Model, "rover::arm"}, "arm", 1, "model"},
        {{Link, "rover::arm::hand"}, "hand", 2, "link"},
        {{Joint, "rover::lift"}, "lift", 0, "joint"},
        {{Visual, "crate_2::base::box"}, "box", 3, "visual"},
        {{Sensor, "rover::base::imu"}, "imu", 2, "sensor"},
        {{Light, "rover::base::lamp"}, "lamp", 0, "light"},
    };
    for (const auto& [entity, name, index, noun] : cases) {
        EXPECT_EQ(entityNamed(world, entity.kind, name, "f"), entity);
        EXPECT_EQ(entityNamed(world, entity.kind, entity.id, "f"), entity);
        EXPECT_EQ(ownNameOf(world, entity), name);
        EXPECT_EQ(indexOf(world, entity), index);
        EXPECT_EQ(indexOf(world, {entity.kind, "absent"}), none);
        EXPECT_EQ(nounFor(entity.kind), noun);
    }
}

TEST_F(WorldEntities, AVisualWithNoUniqueNameIsNumbered) {
    const auto& hand = world.links[2];
    EXPECT_EQ(entityOf(hand, hand.visuals[2]).id, "rover::arm::hand::visual_3");
    EXPECT_EQ(findVisual(world, {Visual, "rover::arm::hand::visual_4"}), &hand.visuals[3]);
    EXPECT_EQ(findVisual(world, {Visual, "rover::arm::hand::visual_1"}), nullptr);
}

TEST_F(WorldEntities, AnUnknownOrAmbiguousNameIsExplained) {
    EXPECT_EQ(errorFinding(Link, "mats"),
              "f: error: no link is named 'mats'; did you mean 'mast'? [link-unknown]");
    EXPECT_EQ(errorFinding(Model, "floor"), "f: error: no model is named 'floor' [model-unknown]");
    EXPECT_EQ(errorFinding(Link, "base"),
              "f: error: 2 links are named 'base'; use one of: rover::base, crate_2::base [link-ambiguous]");
    EXPECT_EQ(errorFinding(Sensor, "eye"), "f: error: 2 sensors are named 'eye'; use one of: "
                                           "rover::mast::eye, rover::arm::hand::eye [sensor-ambiguous]");
    EXPECT_EQ(errorFinding(Sensor, "mu"), "f: error: no sensor is named 'mu'; the file has rover::mast::eye, "
                                          "rover::arm::hand::eye, imu [sensor-unknown]");
}

TEST_F(WorldEntities, ASensorIsAlsoFoundByItsIdInGazebo) {
    EXPECT_EQ(world.gazeboIdOf(world.sensors[0]), "rover::base::eye");
    EXPECT_EQ(world.sensorNamed("rover::base::eye", "f").id, "rover::mast::eye");
    EXPECT_EQ(world.sensorNamed("mast::eye", "f").id, "rover::mast::eye");
    world.sensors[0].joint = 0;
    EXPECT_EQ(world.gazeboIdOf(world.sensors[0]), "rover::mast::eye");
}

TEST_F(WorldEntities, ASelectionImpliesWhatEnclosesIt) {
    using testing::ElementsAre;
    EXPECT_THAT(idsAround({Sensor, "rover::mast::eye"}),
                ElementsAre("rover::mast::eye", "", "rover::mast", "rover"));
    EXPECT_THAT(idsAround({Visual, "crate_2::base::box"}),
                ElementsAre("", "crate_2::base::box", "crate_2::base", "crate_2"));
    EXPECT_THAT(idsAround({Model, "crate_2"}), ElementsAre("", "", "crate_2::base", "crate_2"));
    EXPECT_THAT(idsAround({Link, "floor::top"}), testing::Each(""));
    EXPECT_THAT(idsAround({}), testing::Each(""));
    world.declared = false;
    EXPECT_THAT(idsAround({}), ElementsAre("", "", "", "rover"));
    EXPECT_TRUE(isWithin(world, 1, 0));
    EXPECT_FALSE(isWithin(world, 0, 1));
    EXPECT_EQ(world.outermost(1), 0);
}

TEST_F(WorldEntities, AVisualInheritsFromTheNearestModelThatSaysAnything) {
    auto& hand = world.links[2];
    auto& palm = hand.visuals[0];
    EXPECT_EQ(labelOf(world, hand, palm), std::nullopt);
    EXPECT_EQ(temperatureOf(world, hand, palm), nullptr);
    world.models[0].label = 4;
    world.models[0].heat = Temperature{300};
    EXPECT_EQ(labelOf(world, hand, palm), 4);
    EXPECT_EQ(objectModelOf(world, hand, palm), 0);
    EXPECT_EQ(temperatureOf(world, hand, palm)->temperature, 300);
    palm.label = 5;
    palm.heat = Temperature{310};
    EXPECT_EQ(labelOf(world, hand, palm), 5);
    EXPECT_EQ(objectModelOf(world, hand, palm), 1);
    EXPECT_EQ(temperatureOf(world, hand, palm)->temperature, 310);
}

TEST_F(WorldEntities, AClassNameFromTheProjectDisplacesADerivedOne) {
    world.models[2].label = 1;
    EXPECT_EQ(labelForClass(world, "crate"), 1);
    world.classNames = {{2, "crate"}};
    EXPECT_EQ(classNamesOf(world), (ClassNames{{1, "crate_1"}, {2, "crate"}}));
    EXPECT_EQ(labelForClass(world, "crate"), 2);
    EXPECT_EQ(labelForClass(world, "new"), 3);
    EXPECT_EQ(bopIdIn("obj_000012"), 12);
    for (const char* name : {"obj_12", "obj_000000", "obj_00001x", "obj_070000", "box_000012"})
        EXPECT_FALSE(bopIdIn(name)) << name;
}

TEST_F(WorldEntities, ARaySensorSeesCollisionsExceptOnTheStage) {
    EXPECT_FALSE(world.anySeesCollisions());
    world.sensors[2].type = "ray";
    EXPECT_TRUE(world.anySeesCollisions());
    world.links[3].collisions = {{"hull", poseAt({1, 2, 3}), SphereShape{2}, 7}};
    const auto solids = world.collisionsAsVisuals(world.links[3]);
    ASSERT_EQ(solids.size(), 1);
    EXPECT_EQ(solids[0].linkFromVisual.translation(), Vec3(1, 2, 3));
    EXPECT_EQ(std::get<SphereShape>(solids[0].shape).radius, 2);
    EXPECT_EQ(solids[0].laserRetro, 7);
    EXPECT_EQ(world.collisionsAsVisuals(world.links[4]).at(0).name, "tiles");
}

TEST(FogTransmittance, FollowsOpenGlsThreeFormulas) {
    Fog fog{.start = 2, .end = 10, .density = 0.5F};
    EXPECT_EQ(fog.transmittance(4), 1);
    fog.type = Fog::Type::Linear;
    EXPECT_EQ(fog.transmittance(1), 1);
    EXPECT_FLOAT_EQ(fog.transmittance(4), 0.75F);
    EXPECT_FLOAT_EQ(fog.transmittance(4, 0.5F), 0.875F);
    EXPECT_EQ(fog.transmittance(11), 0);
    fog.type = Fog::Type::Exponential;
    EXPECT_FLOAT_EQ(fog.transmittance(6), std::exp(-3.0F));
    fog.type = Fog::Type::Squared;
    EXPECT_FLOAT_EQ(fog.transmittance(6, 0.5F), std::exp(-4.5F));
}

TEST(TargetReleases, GoWithTheirRosRelease) {
    for (const auto& [name, ros] : {std::pair{"classic-ros1", Ros::Jazzy},
                                    {"classic-ros2", Ros::Humble},
                                    {"fortress", Ros::Humble},
                                    {"harmonic", Ros::Jazzy}})
        EXPECT_EQ(ros2ReleaseOf(*findTarget(name)), ros) << name;
    EXPECT_EQ(velocityCommandTypeOf(*findTarget("harmonic")), "geometry_msgs/Twist");
    EXPECT_EQ(velocityCommandTypeOf(*findTarget("ionic")), "geometry_msgs/TwistStamped");
    EXPECT_EQ(findTarget("garden"), nullptr);
    EXPECT_EQ(ros2ReleaseNamed("foxy"), Ros::Humble);
    EXPECT_EQ(ros2ReleaseNamed("rolling"), Ros::Jazzy);
    EXPECT_EQ(ros2ReleaseNamed("noetic"), std::nullopt);
    EXPECT_EQ(ros2ReleaseNamed(""), std::nullopt);
}

TEST(RosSpelling, ChangesOnlyWhatRosWouldRefuse) {
    EXPECT_EQ(rosNameOf("front - left"), "front_left");
    EXPECT_EQ(rosNameOf("3d"), "s3d");
    EXPECT_EQ(rosTopicOf("_a__b//2d/c-d/"), "/_a__b/s2d/c_d");
    EXPECT_EQ(rosTopicOf(std::string(246, 'a')), "/" + std::string(246, 'a'));
    EXPECT_EQ(rosTopicOf(std::string(246, 'a') + "z"), "/s" + std::string(244, 'a') + "z");
    EXPECT_EQ(identifierFor("_a::b"), "_a__b");
    EXPECT_EQ(identifierFor("9a"), "sensor_9a");
    EXPECT_EQ(defaultTopicLeafOf("info"), "camera_info");
    EXPECT_EQ(defaultTopicLeafOf("points"), "points");
}

} // namespace
} // namespace rigsight
