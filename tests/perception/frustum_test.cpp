// What a camera or a lidar has in view, how much of that its robot blocks, and the map of what is seen.

#include "core/base/units.h"
#include "core/perception/visibility/self_occlusion.h"
#include "core/perception/visibility/visibility_map.h"
#include "core/render/scene.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

/// From 0.3 rad to the right to 0.5 rad to the left in steps of 0.1, and from 0.5 to 10 m.
std::string fanOf(const std::string& vertical = "") {
    return "<sensor name='s' "
           "type='gpu_lidar'><lidar><scan><horizontal><samples>9</samples><min_angle>-0.3</"
           "min_angle><max_angle>0.5</max_angle></horizontal>" +
           vertical + "</scan><range><min>0.5</min><max>10</max></range></lidar></sensor>";
}

Vec3 opticalPointAt(double azimuth, double elevation, double range) {
    return sensorFromOptical().inverse() *
           (poseAt(Vec3::Zero(), {0, -elevation, azimuth}) * Vec3(range, 0, 0));
}

class Frustums : public testing::Test {
protected:
    SensorFrustum open(const std::string& content) {
        document = openToRender(scratch.write("w.sdf", worldOf(content)));
        return SensorFrustum(document->world().sensors.at(0));
    }

    Scene scene() const {
        return {document->snapshot().world, place(document->world()), *document->assets()};
    }

    Scratch scratch;
    std::optional<Document> document;
};

TEST_F(Frustums, ACameraSeesToItsImagesEdgesAndBetweenItsClipPlanes) {
    const SensorFrustum frustum =
        open(rig(sensorXml("s", "camera", "<clip><near>1</near><far>5</far></clip>")));
    EXPECT_EQ(frustum.distanceTo({0.999, -0.799, 2}), 2);
    EXPECT_EQ(frustum.distanceTo({-0.999, 0.799, 2}), 2);
    EXPECT_EQ(frustum.distanceTo({0, 0, 1}), 1);
    EXPECT_EQ(frustum.distanceTo({2, 0, 5}), 5);
    for (const Vec3& outside : {Vec3(1.001, 0, 2), Vec3(0, -0.801, 2), Vec3(0, 0, 0.99), Vec3(0, 0, 5.01)})
        EXPECT_FALSE(frustum.distanceTo(outside)) << outside;
    EXPECT_TRUE(frustum.samplesOn({0.5, 9}, 2).isApprox(Vec2(25, 80)));
    EXPECT_FALSE(frustum.measuresRanges());
}

TEST_F(Frustums, APlanarLidarSeesHalfAStepBeyondItsFanAndFiveCentimetresOffItsPlane) {
    const SensorFrustum frustum = open(rig(fanOf()));
    EXPECT_TRUE(frustum.isPlanar());
    EXPECT_NEAR(frustum.distanceTo(opticalPointAt(0.549, 0, 4)).value(), 4, 1e-12);
    EXPECT_TRUE(frustum.distanceTo(opticalPointAt(-0.349, 0.0124, 4)));
    EXPECT_FALSE(frustum.distanceTo(opticalPointAt(0.551, 0, 4)));
    EXPECT_FALSE(frustum.distanceTo(opticalPointAt(-0.351, 0, 4)));
    EXPECT_FALSE(frustum.distanceTo(opticalPointAt(0, -0.0126, 4)));
    EXPECT_FALSE(frustum.distanceTo(opticalPointAt(0, 0, 10.01)));
    EXPECT_TRUE(frustum.samplesOn({2 * std::tan(0.15), 1}, 1).isApprox(Vec2(3, 1)));
    EXPECT_EQ(frustum.samplesOn({99, 1}, 1).x(), 9);
}

TEST_F(Frustums, ALidarWithFewBeamsIsSampledAtExactlyThose) {
    const SensorFrustum frustum = open(rig(fanOf(
        "<vertical><samples>2</samples><min_angle>-0.1</min_angle><max_angle>0.2</max_angle></vertical>")));
    const std::vector<Vec3f> rays = frustum.sampleRays(32, 24);
    ASSERT_EQ(rays.size(), 18U);
    for (int i = 0; i < 18; ++i)
        EXPECT_TRUE(rays[i].cast<double>().isApprox(
            opticalPointAt(-0.3 + 0.1 * (i % 9), i < 9 ? -0.1 : 0.2, 1), 1e-6))
            << i;
    EXPECT_TRUE(frustum.distanceTo(opticalPointAt(0, 0.199, 1)));
    EXPECT_FALSE(frustum.distanceTo(opticalPointAt(0, -0.101, 1)));
}

TEST_F(Frustums, OcclusionIsSharedAmongLinksWithinReach) {
    const auto plate = [](const std::string& name, const std::string& position) {
        return fmt::format(
            "<link name='{}'><pose>{} 0 0 0</pose><visual name='v'><geometry>{}</geometry></visual></link>",
            name, position, boxOf("0.0001 2 9"));
    };
    // The view is 1 m wide at 1 m. The plates hide 0.1 m of that, and 0.6 of 2 m at 2 m.
    const SensorFrustum frustum =
        open("<model name='r'><link name='base'>" + sensorXml("s", "camera") + "</link>" +
             plate("near", "1 1.4 0") + plate("far", "2 -1.4 0") + "</model>" + wallAt(3));
    const auto robot = robotAlone(document->world(), 0);
    const Scene alone(robot, place(*robot), *document->assets());
    const SelfOcclusion all = selfOcclusionOf(alone, frustum, 40);
    EXPECT_NEAR(all.share, 0.4, 0.002);
    EXPECT_THAT(all.byLink, testing::ElementsAre(testing::Pair(2, testing::DoubleNear(0.3, 0.002)),
                                                 testing::Pair(1, testing::DoubleNear(0.1, 0.002))));
    EXPECT_NEAR(selfOcclusionOf(alone, frustum, 40, 1.5).share, 0.1, 0.002);
    EXPECT_EQ(selfOcclusionOf(alone, frustum, 40, 0.01).share, 0);
}

TEST_F(Frustums, TheMapShowsAWedgeItsShadowAndSolids) {
    const SensorFrustum frustum =
        open(rig(sensorXml("s", "camera")) + prop("post", "2.25 0.5 0 0 0 0", boxOf("0.5 0.5 1")));
    const VisibilityMap map = visibilityMapOf(scene(), {frustum}, {0, 0}, 3, 0);
    const auto cellAt = [](double x, double y) {
        return static_cast<size_t>((3 - y) * 100) * 600 + static_cast<size_t>((x + 3) * 100);
    };
    EXPECT_TRUE(map.pointOf(0).isApprox(Vec3(-2.995, 2.995, 0)));
    EXPECT_EQ(map.seenBy[cellAt(2.8, -0.6)], 0);
    EXPECT_EQ(map.seenBy[cellAt(2.8, 0.6)], VisibilityMap::nobody);
    EXPECT_EQ(map.seenBy[cellAt(2.25, 0.5)], VisibilityMap::solid);
    // The post hides the slopes from 0.1 to 0.375, except for a triangle before it and one beside it.
    const double seen = 4.5 * (1 - 0.275) + 2 * 0.25 + 0.25 * 0.5 / 2;
    EXPECT_NEAR(map.seenArea, seen, 0.02);
    EXPECT_NEAR(map.blindArea, 36 - 0.25 - seen, 0.02);
    ASSERT_EQ(map.blindSectors.size(), 1U);
    EXPECT_NEAR(map.blindSectors[0].first, std::atan(0.5), degree);
    EXPECT_NEAR(map.blindSectors[0].second, 2 * pi - std::atan(0.5), degree);
    const Image<Rgb8> image = colourImageOf(map);
    EXPECT_EQ(image[cellAt(2.4, -0.6)], colourOfFrustum(0));
    EXPECT_EQ(image[cellAt(2.25, 0.5)], solidColour);
    EXPECT_EQ(image[0], blindColour);
    EXPECT_EQ(image.at(300, 300), colourOfFrustum(0)) << "the sensor's dot";
}

} // namespace
} // namespace rigsight
