#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/perception/markers/patterns.h"
#include "tests/support/verbs.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

Vec3 positionOf(const nlohmann::json& entry) {
    return Vec3(entry["position"].get<std::vector<double>>().data());
}

class Markers : public VerbTest {
protected:
    /// A copy of the sample.
    void chess() { fs::copy(bundledModels() / "chess", scratch.folder(), fs::copy_options::recursive); }

    /// A camera of 640x480 with a focal length of 500, and markers that face it.
    void facing(const std::vector<std::pair<std::string, std::vector<std::string>>>& placesAndOptions,
                const std::string& inCamera = "") {
        scratch.write(
            "w.sdf",
            worldOf("<scene><ambient>0 0 0</ambient><background>0.5 0.5 0.5</background></scene>" +
                    sun("1 0 0") +
                    rig(sensorXml("s", "camera",
                                  inCamera + "<horizontal_fov>1.138626</horizontal_fov><image><width>640</"
                                             "width><height>480</height></image>"))));
        for (const auto& [place, options] : placesAndOptions) {
            std::vector<std::string> arguments{"add", "w.sdf", "--pose", place + " 90deg 0 -90deg"};
            arguments.insert(arguments.end(), options.begin(), options.end());
            run(arguments);
        }
    }

    /// From the sample's own poses.
    static void expectChessPositions(const nlohmann::json& fused) {
        const std::map<int, Vec3> truth{{100, {-0.2225, -0.2225, 0.0005}}, {101, {0.2225, -0.2225, 0.0005}},
                                        {102, {0.2225, 0.2225, 0.0005}},   {103, {-0.2225, 0.2225, 0.0005}},
                                        {201, {0.025, -0.025, 0.0535}},    {301, {-0.075, 0.075, 0.0575}}};
        ASSERT_EQ(fused.size(), 6U);
        for (const nlohmann::json& marker : fused) {
            EXPECT_EQ(marker["triangulated"], true) << marker;
            EXPECT_LT((positionOf(marker) - truth.at(marker["id"])).norm(), 0.003) << marker;
        }
    }
};

TEST_F(Markers, TheOriginalDictionaryHasItsPublishedRows) {
    const Pattern pattern = patternOf({.id = 582});
    std::string rows;
    for (int y = 2; y < 7; ++y)
        for (int x = 2; x < 8; ++x)
            rows += x == 7 ? ' ' : "01"[pattern.cells.at(x, y) / 255];
    EXPECT_EQ(rows, "01001 10111 10000 10111 01001 ");
}

TEST_F(Markers, TheChessWorldAndItsRecordingsAreTriangulatedWithin3mm) {
    chess();
    const nlohmann::json live = json({"detect", "world.sdf"});
    EXPECT_EQ(live["detections"].size(), 12U);
    expectChessPositions(live["fused"]);
    run({"record", "world.sdf", "--out", "d", "--frames", "1", "--format", "native,mcap,rosbag"});
    for (const char* recording : {"d", "d/mcap", "d/rosbag"})
        expectChessPositions(json({"detect", recording, "--size", "26mm"})["fused"]);
    EXPECT_LT(json({"detect", "d", "--sensor", "camera2"})["detections"][5]["position_error"], 0.003);
    const nlohmann::json asked =
        json({"detect", "d/mcap", "--size", "26mm", "--marker", "aruco_102", "--frame", "aruco_100"});
    ASSERT_EQ(asked["fused"].size(), 1U);
    EXPECT_LT((positionOf(asked["fused"][0]) - Vec3(0.445, 0.445, 0)).norm(), 0.003);
    EXPECT_TRUE(asked["detections"][0]["position_error"].is_null());
    // The marker's own frame is in the bag's TF, which is what names it here.
    EXPECT_THAT(refusal(1, {"detect", "d/rosbag", "--frame", "nowhere"}), HasSubstr("aruco_201"));
}

TEST_F(Markers, ACoveredOneIsLostAndNoiseRaisesTheError) {
    chess();
    const std::string world = scratch.read("world.sdf");
    const auto meanError = [&](const std::string& noise) {
        scratch.write("noisy.sdf", replaceAll(world, "0.007", noise));
        double sum = 0;
        const nlohmann::json all =
            json({"detect", "noisy.sdf", "--frames", "2", "--sensor", "camera1"})["detections"];
        for (const nlohmann::json& found : all)
            sum += found["position_error"].get<double>();
        return sum / static_cast<double>(all.size());
    };
    EXPECT_GT(meanError("0.04"), 1.5 * meanError("0.007"));
    scratch.write("covered.sdf",
                  replaceAll(world, "</world>",
                             prop("lid", "0.2225 -0.21 0.004 0 0 0", boxOf("0.05 0.03 0.002")) + "</world>"));
    const nlohmann::json left = json({"detect", "covered.sdf"})["fused"];
    EXPECT_EQ(left.size(), 5U);
    for (const nlohmann::json& marker : left)
        EXPECT_NE(marker["id"], 101);
}

TEST_F(Markers, TheSmallSampleShowsItsTwo) {
    const nlohmann::json found =
        json({"detect", bundledModels() / "markers/world.sdf", "--frame", "cube", "--set",
              "detect/markers/offsets={582: [0, 0, -25.5mm]}"})["detections"];
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0]["id"], 201);
    EXPECT_EQ(found[1]["id"], 582);
    EXPECT_LT(positionOf(found[1]).norm(), 0.001);
}

TEST_F(Markers, CornersAndAxesFollowGeometryInEveryFamily) {
    for (const std::string dictionary :
         {"aruco_original", "4x4_50", "DICT_6X6_250", "apriltag_36h11", "tag16h5"}) {
        facing({{"1.0005 -0.1 0.05",
                 {"--marker", "marker", "--id", "7", "--size", "0.2", "--dictionary", dictionary}}});
        const nlohmann::json all = json({"detect", "w.sdf"})["detections"];
        ASSERT_EQ(all.size(), 1U) << dictionary;
        const nlohmann::json& found = all[0];
        EXPECT_EQ(found["id"], 7);
        const std::array<Vec2, 4> corners{{{319.5, 164.5}, {419.5, 164.5}, {419.5, 264.5}, {319.5, 264.5}}};
        for (size_t i = 0; i < 4; ++i)
            EXPECT_LT((Vec2(found["corners"][i][0].get<double>(), found["corners"][i][1].get<double>()) -
                       corners[i])
                          .norm(),
                      0.15)
                << found;
        EXPECT_LT((positionOf(found) - Vec3(0.1, -0.05, 1)).norm(), 0.002) << found;
        EXPECT_GT(std::abs(found["orientation"][0].get<double>()), 0.999)
            << "X right, Y up and Z towards the camera";
    }
}

TEST_F(Markers, DistortionIsUndone) {
    facing({{"1.0005 -0.35 0.25", {"--marker", "marker", "--id", "9", "--size", "0.2"}}},
           "<distortion><k1>-0.25</k1><k2>0.06</k2></distortion>");
    EXPECT_LT((positionOf(json({"detect", "w.sdf"})["detections"].at(0)) - Vec3(0.35, -0.25, 1)).norm(),
              0.003);
}

TEST_F(Markers, BothModesOfArucoRosAreDetectedAndExported) {
    facing({{"1.0005 0.2 0", {"--marker", "marker", "--id", "1", "--size", "0.1"}},
            {"1.0005 -0.2 0", {"--marker", "marker", "--id", "2", "--size", "0.2"}}});
    const nlohmann::json alike = json({"detect", "w.sdf", "--size", "0.1"})["detections"];
    EXPECT_NEAR(positionOf(alike.at(0)).z(), 1, 0.005);
    EXPECT_NEAR(positionOf(alike.at(1)).z(), 0.5, 0.005)
        << "a wrong size gives a wrong distance, as the image is all that it has";
    EXPECT_EQ(json({"detect", "w.sdf", "--id", "2"})["detections"].size(), 1U);
    EXPECT_THAT(refusal(1, {"detect", "w.sdf", "--marker", "aruco_3"}), HasSubstr("[marker-unseen]"));

    scratch.write("one.rigsight.yaml",
                  "version: 1\nmodel: w.sdf\ndetect:\n  markers: {sizes: {2: 200mm}, prefix: tag}\n");
    const nlohmann::json single = json({"detect", "one.rigsight.yaml"})["detections"];
    ASSERT_EQ(single.size(), 1U);
    EXPECT_EQ(single[0]["name"], "tag_2");
    run({"export", "one.rigsight.yaml", "--aruco", "--target", "classic-ros1", "--out", "one"});
    for (const char* part : {R"(type="single")", R"("marker_id" value="2")", R"("marker_size" value="0.2)",
                             R"("marker_frame" value="tag_2")"})
        EXPECT_THAT(scratch.read("one/aruco.launch"), HasSubstr(part));
    scratch.write("all.rigsight.yaml",
                  "version: 1\nmodel: w.sdf\ndetect:\n  markers: {size: 0.1, ids: [1, 2], frame: world}\n");
    run({"export", "all.rigsight.yaml", "--aruco", "--out", "all"});
    EXPECT_THAT(scratch.read("all/aruco.launch.xml"), HasSubstr(R"(exec="marker_publisher")"));
    EXPECT_EQ(scratch.read("all/aruco_broadcaster_s.yaml"),
              "markerList: [1, 2]\ncamera_frame: world\naruco_frame: aruco\n");
}

TEST_F(Markers, CubesAndBoardsAreFound) {
    facing({{"1 0.3 0", {"--marker", "cube", "--id", "10", "--size", "0.1"}}});
    const nlohmann::json face = json({"detect", "w.sdf", "--id", "10"})["detections"].at(0);
    EXPECT_NEAR(positionOf(face).z(), 1 - 0.9 / 7, 0.003);
    facing({{"1.0005 0 0",
             {"--marker", "charuco", "--squares", "5x4", "--size", "0.12", "--dictionary", "4x4_50"}}});
    EXPECT_EQ(json({"detect", "w.sdf"})["detections"].size(), 10U);
    facing({{"1.0005 0.1 0", {"--marker", "chessboard", "--size", "0.06"}}});
    EXPECT_LT((positionOf(json({"detect", "w.sdf"})["detections"].at(0)) - Vec3(-0.1, 0, 1)).norm(), 0.002);
}

TEST_F(Markers, OneGoesOnAUrdfLinkAndADryRunWritesNothing) {
    scratch.write("r.urdf", "<robot name='r'>\n  <link name='base'/>\n</robot>\n");
    EXPECT_THAT(run({"add", "r.urdf", "--marker", "marker", "--link", "base", "--dry-run"}),
                HasSubstr("markers/aruco_0_50mm.obj"));
    EXPECT_FALSE(isFolder(scratch / "markers"));
    run({"add", "r.urdf", "--marker", "marker", "--link", "base"});
    EXPECT_THAT(textsOf(openToRender(scratch / "r.urdf").snapshot().problems), testing::IsEmpty());
    EXPECT_THAT(refusal(1, {"add", "r.urdf", "--marker", "marker"}), HasSubstr("no world"));
}

TEST_F(Markers, APrintIsAtTrueScale) {
    run({"marker", "--id", "582", "--size", "70mm", "--out", "m.svg"});
    EXPECT_THAT(scratch.read("m.svg"), HasSubstr(R"(width="210mm" height="297mm" viewBox="0 0 210 297")"));
    EXPECT_THAT(scratch.read("m.svg"), testing::ContainsRegex(R"(scale\(10(\.00000000000000.)?\))"));
    EXPECT_THAT(refusal(2, {"marker", "--id", "50", "--dictionary", "4x4_50", "--out", "m"}),
                HasSubstr("from 0 to 49"));
    EXPECT_THAT(refusal(1, {"marker", "--id", "1", "--out", "m.svg"}), HasSubstr("[file-exists]"));
}

TEST_F(Markers, OneOnAUrdfLinkKeepsItsPictureAndIsExportedWithIt) {
    scratch.write(
        "sub/r.urdf",
        "<robot name='r'><link name='base'/><gazebo reference='base'><material>Gazebo/Red</material>" +
            sensorXml("Pi Camera", "camera",
                      "<image><width>320</width><height>240</height></image><optical_frame_id>eye</"
                      "optical_frame_id>") +
            "</gazebo></robot>");
    run({"add", "sub/r.urdf", "--link", "base", "--marker", "marker", "--id", "7", "--size", "0.1", "--pose",
         "0.5 0 0 90deg 0 -90deg"});
    EXPECT_NEAR(positionOf(json({"detect", "sub/r.urdf", "--frame", "eye"})["detections"].at(0)).z(), 0.5,
                0.005);
    run({"export", "sub/r.urdf", "--whole", "--format", "sdf", "--out", "whole"});
    run({"export", "sub/r.urdf", "--aruco", "--out", "ros"});
    fs::remove_all(scratch / "sub");
    EXPECT_EQ(json({"detect", "whole/model.sdf"})["detections"].size(), 1U);
    EXPECT_THAT(scratch.read("ros/aruco.launch.xml"), testing::Not(HasSubstr("aruco_Pi Camera")));
}

TEST_F(Markers, TwinsAndSquareBoardsAndUnseenReferencesAreToldApart) {
    facing({{"0.6 0.2 0.1", {"--marker", "marker", "--id", "7", "--size", "0.08"}},
            {"0.6 0.2 -0.1",
             {"--marker", "marker", "--id", "7", "--size", "0.08", "--dictionary", "apriltag_36h11"}},
            {"0.6 -0.1 0", {"--marker", "chessboard", "--squares", "7x7", "--size", "0.03"}}});
    scratch.write("w.sdf", replaceAll(scratch.read("w.sdf"), "</world>",
                                      "<frame name='dock'><pose>0.5 0 0 0 0 0</pose></frame></world>"));
    std::set<std::string> names;
    for (const nlohmann::json result = json({"detect", "w.sdf", "--frame", "dock"});
         const nlohmann::json& found : result["detections"]) {
        names.insert(found["name"].get<std::string>());
        EXPECT_LT(found["angle_error"], 5 * degree) << found;
        EXPECT_NEAR(positionOf(found).x(), 0.1, 0.005);
    }
    EXPECT_THAT(names, testing::ElementsAre("aruco_7", "aruco_7_apriltag_36h11", "chessboard_7x7"));
    EXPECT_THAT(refusal(1, {"detect", "w.sdf", "--marker", "aruco_7", "--frame", "aruco_8"}),
                HasSubstr("'aruco_8' is not seen"));
    EXPECT_THAT(refusal(1, {"detect", "w.sdf", "--marker", "7"}), HasSubstr("they see aruco_7"));
    run({"render", "w.sdf", "--out", "still"});
    EXPECT_EQ(json({"detect", "still/s_rgb.png"})["detections"].at(0)["id"], 7);
}

} // namespace
} // namespace rigsight
