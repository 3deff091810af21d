#include "core/base/text.h"
#include "core/document/document_watcher.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/live/topics/commands.h"
#include "core/live/topics/live_publisher.h"
#include "core/ros/messages/message_type.h"
#include "core/sensors/kinds.h"
#include "tests/support/ros_peer.h"
#include "tests/support/verbs.h"

#include <thread>

namespace rigsight {
namespace {

using testing::HasSubstr;

double secondsIn(const Json& message) {
    return message["header"]["stamp"]["sec"].get<double>() +
           message["header"]["stamp"]["nanosec"].get<double>() * 1e-9;
}

class Publishing : public VerbTest {
protected:
    Document show(const std::string& content) {
        Document document = openToRender(scratch.write("w.sdf", worldOf(content)));
        publisher.show(document.snapshot().world, document.assets());
        EXPECT_TRUE(comesTrue([&] { return publisher.isSettled(); }));
        return document;
    }

    TopicTraffic trafficOn(const std::string& topic) const {
        const std::vector<TopicTraffic> all = publisher.traffic();
        return all.at(std::ranges::find(all, topic, &TopicTraffic::topic) - all.begin());
    }

    static int redColumnsIn(const Json& image) {
        int count = 0;
        for (size_t x = 0; x < 100; ++x)
            count += image["data"].get_binary().at((40 * 100 + x) * 3) > 187 ? 1 : 0;
        return count;
    }

    const std::string cube = "<scene><background>0 0 0</background></scene>" +
                             prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), glowing("1 0 0"), 3);
    RosPeer peer;
    LivePublisher publisher{peer.network};
};

TEST_F(Publishing, ASubscriberGetsPicturesAtTheirRateAndSeesEdits) {
    Document document = show(
        cube + rig(sensorXml("s", "camera", "", "<topic>eye/image</topic><update_rate>20</update_rate>")));
    const auto images = peer.subscribe("/eye/image", "sensor_msgs/Image");
    const Json image = RosPeer::await(*images);
    EXPECT_EQ(redColumnsIn(image), 50);
    EXPECT_NEAR(std::remainder(secondsIn(image), 0.05), 0, 1e-8);
    EXPECT_NEAR(RosPeer::await(*peer.subscribe("/eye/camera_info", "sensor_msgs/CameraInfo"))["k"][0], 100,
                1e-6);
    EXPECT_NEAR(RosPeer::await(*peer.subscribe(
                    "/eye/detections", "vision_msgs/Detection2DArray"))["detections"][0]["bbox"]["size_x"],
                50, 1e-6);
    EXPECT_EQ(RosPeer::await(*peer.subscribe("/eye/overlay", "sensor_msgs/Image"))["width"], 100);
    const Json fixed = RosPeer::await(*peer.subscribe("/tf_static", "tf2_msgs/TFMessage", true));
    EXPECT_EQ(fixed["transforms"][0]["child_frame_id"], image["header"]["frame_id"]);
    RosPeer::await(*peer.subscribe("/clock", "rosgraph_msgs/Clock"));

    document.apply(editSensor(document, "rig::link::s", {{"pose", "-3 0 0 0 0 0"}}));
    publisher.show(document.snapshot().world, document.assets());
    RosPeer::await(*images, [](const Json& later) { return redColumnsIn(later) == 20; });
    EXPECT_EQ(trafficOn("/eye/image").peers, 1);
    EXPECT_THAT(textsOf(publisher.takeProblems()), testing::IsEmpty());
}

TEST_F(Publishing, EachKindHasItsMessageAndNoneIsSentUnasked) {
    show(wallAt(4) + rig(sensorXml("depth", "depth_camera") +
                         "<sensor name='imu' type='imu'/><sensor name='air' type='air_pressure'/>"
                         "<sensor name='gps' type='navsat'/><sensor name='dvl' type='custom' "
                         "gz:type='dvl'><topic>speed</topic></sensor>"));
    EXPECT_EQ(RosPeer::await(*peer.subscribe("/depth/points", "sensor_msgs/PointCloud2"))["height"], 80);
    EXPECT_NEAR(
        RosPeer::await(*peer.subscribe("/air/air_pressure", "sensor_msgs/FluidPressure"))["fluid_pressure"],
        101325, 1e-6);
    EXPECT_EQ(RosPeer::await(*peer.subscribe("/gps/navsat", "sensor_msgs/NavSatFix"))["status"]["status"], 0);
    RosPeer::await(*peer.subscribe("/speed", "geometry_msgs/TwistWithCovarianceStamped"));
    const auto imu = peer.subscribe("/imu/imu", "sensor_msgs/Imu");
    EXPECT_NEAR(RosPeer::await(*imu)["linear_acceleration"]["z"], 9.8, 1e-6);
    EXPECT_EQ(trafficOn("/depth/depth").bytesPerSecond, 0);
}

// What is computed depends on who listens, so each topic gets its turn alone.
TEST_F(Publishing, EveryTopicOfEveryKindGivesMessagesToItsOnlySubscriber) {
    for (const SensorKind& kind : sensorKinds()) {
        if (kind.spellingOf || !kind.measure)
            continue; // not written as a <sensor>, or not simulated
        SCOPED_TRACE(kind.name);
        show(cube + rig(sensorXml("s", kind.name, "", "<update_rate>50</update_rate>")));
        int heard = 0;
        for (const TopicTraffic& each : publisher.traffic()) {
            if (each.incoming || !each.topic.starts_with("/s/"))
                continue;
            RosPeer::await(*peer.subscribe(each.topic, each.type));
            EXPECT_TRUE(comesTrue([&] { return trafficOn(each.topic).peers == 0; }));
            ++heard;
        }
        EXPECT_GT(heard, 0);
        EXPECT_THAT(textsOf(publisher.takeProblems()), testing::IsEmpty());
    }
}

TEST_F(Publishing, ABoxCameraGivesItsBoxesWithNoMasksComputed) {
    show(cube + rig(sensorXml("s", "boundingbox_camera", "<box_type>3d</box_type>")));
    const Json box = RosPeer::await(
        *peer.subscribe("/s/detections_3d", "vision_msgs/Detection3DArray"))["detections"][0]["bbox"];
    EXPECT_NEAR(box["center"]["position"]["z"], 2.5, 1e-6);
    EXPECT_NEAR(box["size"]["x"], 1, 1e-6);
}

TEST_F(Publishing, ABoxCamerasPictureIsOnGazebosTopicForIt) {
    show(cube + rig(sensorXml("s", "boundingbox_camera", "", "<topic>boxes</topic>")));
    const Json picture = RosPeer::await(*peer.subscribe("/boxes_image", "sensor_msgs/Image"));
    EXPECT_NEAR(redColumnsIn(picture), 50, 4); // the box's two lines cover some
}

TEST_F(Publishing, ATriggeredCameraWaitsForItsTopic) {
    show(cube + rig(sensorXml("s", "camera", "<triggered>true</triggered>",
                              "<topic>eye</topic><update_rate>100</update_rate>")));
    const auto images = peer.subscribe("/eye", "sensor_msgs/Image");
    const auto clock = peer.subscribe("/clock", "rosgraph_msgs/Clock");
    for (int tick = 0; tick < 10; ++tick)
        RosPeer::await(*clock);
    EXPECT_THAT(images->take(), testing::IsEmpty());
    const auto trigger = peer.advertise("/eye/trigger", "std_msgs/Bool");
    trigger->send({{"data", 1}});
    EXPECT_EQ(redColumnsIn(RosPeer::await(*images)), 50);
    for (int burst = 0; burst < 4; ++burst)
        trigger->send({{"data", 1}});
    size_t pictures = 0;
    EXPECT_TRUE(comesTrue([&] { return (pictures += images->take().size()) == 4; }));
}

TEST_F(Publishing, ATwistMovesTheRobotAndABadOneIsIgnored) {
    show(cube + rig(sensorXml("s", "camera")));
    publisher.setTime(3, false);
    const auto twists = peer.advertise("/cmd_vel", "geometry_msgs/Twist");
    twists->send({{"linear", {{"x", NAN}}}});
    Diagnostics problems;
    EXPECT_TRUE(comesTrue([&] { return !(problems = publisher.takeProblems()).empty(); }));
    EXPECT_THAT(textsOf(problems),
                testing::ElementsAre(HasSubstr("/cmd_vel is ignored: it holds a number that is not finite")));
    EXPECT_THAT(publisher.commandedState().worldFromModel, testing::IsEmpty());

    twists->send({{"linear", {{"y", 2}}}});
    const auto tf = peer.subscribe("/tf", "tf2_msgs/TFMessage");
    const auto sideOf = [](const Json& message) {
        return message["transforms"][0]["transform"]["translation"]["y"].get<double>();
    };
    const Json first = RosPeer::await(*tf, [&](const Json& message) { return sideOf(message) > 0.05; });
    const Json second =
        RosPeer::await(*tf, [&](const Json& message) { return sideOf(message) > sideOf(first) + 0.1; });
    EXPECT_NEAR((sideOf(second) - sideOf(first)) /
                    (secondsIn(second["transforms"][0]) - secondsIn(first["transforms"][0])),
                2, 1e-4);
}

TEST_F(Publishing, AUwsimVehiclesPosesAreInItsScenesFrameBothWays) {
    scratch.write("v.urdf", "<robot name='v'><link name='hull'/></robot>");
    const Document scene = openToRender(scratch.write(
        "s.xml",
        "<UWSimScene><simParams><offsetr><x>M_PI</x><y>0</y><z>-M_PI_2</z></offsetr></simParams>"
        "<vehicle><name>v</name><file>v.urdf</file></vehicle><rosInterfaces><PATToROSOdom><topic>odom</"
        "topic><vehicleName>v</vehicleName></PATToROSOdom>"
        "<ROSPoseToPAT><topic>pose</topic><vehicleName>v</vehicleName></ROSPoseToPAT></rosInterfaces></"
        "UWSimScene>"));
    publisher.show(scene.snapshot().world, scene.assets());
    const auto poses = peer.advertise("/pose", "geometry_msgs/Pose");
    const Json odometry =
        RosPeer::await(*peer.subscribe("/odom", "nav_msgs/Odometry"), [&](const Json& message) {
            poses->send({{"position", {{"x", 1}, {"z", 2}}}});
            return message["pose"]["pose"]["position"]["x"] != 0;
        });
    EXPECT_NEAR(odometry["pose"]["pose"]["position"]["z"], 2, 1e-8);
    EXPECT_TRUE(publisher.commandedState().worldFromModel.at("v").translation().isApprox(Vec3(0, 1, -2)));
}

TEST_F(Publishing, MarkersAndARoadsTruthAreTopicsToo) {
    const Document markers = openToRender(projectFolder() / "models/markers/world.sdf");
    publisher.show(markers.snapshot().world, markers.assets());
    ASSERT_TRUE(comesTrue([&] { return publisher.isSettled(); }));
    const std::vector<TopicTraffic> all = publisher.traffic();
    const std::string topic =
        all.at(std::ranges::find(all, "aruco_msgs/MarkerArray", &TopicTraffic::type) - all.begin()).topic;
    const auto found = peer.subscribe(topic, "aruco_msgs/MarkerArray");
    EXPECT_THAT(RosPeer::await(*found).dump(), HasSubstr(R"("id":582)"));
    RosPeer::await(*peer.subscribe("/tf", "tf2_msgs/TFMessage"),
                   [](const Json& message) { return message.dump().find("aruco_582") != std::string::npos; });

    const Document road =
        openToRender(scratch.write("a.road.yaml", "version: 1\nsections: [{type: straight, length: 7}]\n"));
    publisher.show(road.snapshot().world, road.assets());
    EXPECT_EQ(
        Json::parse(RosPeer::await(*peer.subscribe("/road/ground_truth", "std_msgs/String", true))["data"]
                        .get<std::string>())["length"],
        7);
}

TEST_F(Publishing, TheVerbReachesAnotherProcessAndRefusesABadNetwork) {
    scratch.write("w.sdf", worldOf(cube + rig(sensorXml("s", "camera", "", "<topic>eye</topic>"))));
    std::string listed;
    std::jthread verb([&] { listed = run({"publish", "w.sdf", "--seconds", "4"}); });
    EXPECT_EQ(redColumnsIn(RosPeer::await(*peer.subscribe("/eye", "sensor_msgs/Image"))), 50);
    verb.join();
    EXPECT_THAT(listed, testing::AllOf(HasSubstr("on this machine only"), HasSubstr("/cmd_vel")));
    EXPECT_THAT(refusal(1, {"publish", "w.sdf", "--interface", "none0"}),
                HasSubstr("no network interface named 'none0'"));
    const Variable domain("ROS_DOMAIN_ID", "233");
    EXPECT_THAT(refusal(1, {"publish", "w.sdf"}), HasSubstr("from 0 to 232"));
}

TEST(Steering, ATwistGoesRoundItsCircleAndJointsKeepTheirLimits) {
    const Scratch scratch;
    const Document document =
        openText(scratch,
                 "<robot name='r'><link name='a'/><link name='b'/><joint name='j' type='revolute'><parent "
                 "link='a'/><child link='b'/><limit lower='-1' upper='1'/></joint></robot>",
                 "r.urdf");
    Overrides overrides{.time = 10};
    Diagnostics problems;
    const auto send = [&](const std::string& type, const Json& fields, size_t cut = 0) {
        const std::string cdr = MessageType::known(type, Ros::Jazzy).encode(fields);
        applyCommand(document.world(), {"/t", type, "r"}, cdr.substr(0, cdr.size() - cut), overrides,
                     problems);
    };
    send("geometry_msgs/Twist", {{"linear", {{"x", 2}}}, {"angular", {{"z", 1}}}});
    overrides.time += pi / 2;
    EXPECT_TRUE(
        place(document.world(), overrides).worldFromModel[0].isApprox(poseAt({2, 2, 0}, {0, 0, pi / 2})));
    send("sensor_msgs/JointState", {{"name", Json::array({"j", "k"})}, {"position", {5, 0}}});
    EXPECT_EQ(overrides.jointPositions.at("r::j"), 1);
    EXPECT_THAT(textsOf(problems), testing::ElementsAre(HasSubstr("'k'")));
    EXPECT_THAT(failureOf([&] { send("geometry_msgs/Twist", {}, 5); }).message, HasSubstr("not a whole"));
    EXPECT_THAT(failureOf([&] { send("sensor_msgs/JointState", {{"name", {"j"}}}); }).message,
                HasSubstr("one position for each name"));
}

TEST(DocumentWatcher, GivesEachSavedVersionThatHasNoErrors) {
    const Scratch scratch;
    const std::string text = worldOf(rig(sensorXml("s", "camera")));
    DocumentWatcher follower(openText(scratch, text));
    Diagnostics problems;
    auto afterSaving = [&, minutes = 0](const std::string& saved) mutable {
        fs::last_write_time(scratch.write("test.sdf", saved),
                            fs::file_time_type::clock::now() + std::chrono::minutes(++minutes));
        EXPECT_EQ(follower.look(problems), nullptr);
        return follower.look(problems);
    };
    EXPECT_EQ(afterSaving(replaceAll(text, ">100<", ">many<")), nullptr);
    EXPECT_TRUE(problems.hasErrors());
    EXPECT_EQ(afterSaving(replaceAll(text, "'s'", "'t'"))->world().sensors.at(0).name, "t");
    EXPECT_EQ(follower.look(problems), nullptr);
}

} // namespace
} // namespace rigsight
