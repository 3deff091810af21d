// The thresholds and fixes of the rules about a camera's angles, intrinsics, clip planes, format and noise.
#include "tests/check/checked_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class CameraRules : public CheckedTextTest {
protected:
    static std::string withK(double fx, double cx, double cy) {
        return camera(fmt::format(
            "<lens><intrinsics><fx>{0}</fx><fy>{0}</fy><cx>{1}</cx><cy>{2}</cy></intrinsics></lens>", fx, cx,
            cy));
    }

    static std::string withPlugin(const std::string& content) {
        return camera("", "<plugin name='p' filename='libgazebo_ros_camera.so'>" + content + "</plugin>");
    }
};

TEST_F(CameraRules, AFieldOfViewIsTakenForDegreesOnlyIfThatIsAPinholesAngle) {
    const auto with = [&](const std::string& angle) {
        return check(camera("<horizontal_fov>" + angle + "</horizontal_fov>"), "angle-out-of-range");
    };
    EXPECT_THAT(with("3.14"), IsEmpty());
    EXPECT_THAT(with("3.15"), isOne(Severity::Error, "use a wideanglecamera"));
    EXPECT_THAT(fixOf(with("60")), ElementsAre("camera/horizontal_fov=1.0472"));
    EXPECT_TRUE(with("60").at(0).stopsLoading);
    EXPECT_THAT(fixOf(with("180")), IsEmpty());
}

TEST_F(CameraRules, AFocalLengthMayBeHalfAPercentOff) {
    const std::string code = "fov-intrinsics-mismatch";
    EXPECT_THAT(check(withK(99.6, 50, 40), code), IsEmpty());
    EXPECT_THAT(check(withK(99.4, 50, 40), code),
                isOne(Severity::Warning, "fx is 99.4 px but horizontal_fov gives 100 px"));
    EXPECT_THAT(check(withPlugin("<focalLength>100.4</focalLength>"), code, "classic-ros1"), IsEmpty());
    EXPECT_THAT(fixOf(check(withPlugin("<focalLength>100.6</focalLength>"), code, "classic-ros1")),
                ElementsAre("plugin/focalLength=100"));
}

TEST_F(CameraRules, APrincipalPointMayBeFifteenPercentOfTheImageOffCentre) {
    const std::string code = "intrinsics-stale";
    EXPECT_THAT(check(withK(100, 64.9, 28.1), code), IsEmpty());
    EXPECT_THAT(check(withK(100, 65.1, 40), code),
                isOne(Severity::Warning, "65.1, 40 is far from the middle"));
    EXPECT_THAT(check(withK(100, 50, 27.9), code),
                isOne(Severity::Warning, "50, 27.9 is far from the middle"));
    EXPECT_THAT(fixOf(check(withK(300, 100, 80), code)),
                ElementsAre("camera/lens/intrinsics/fx=150", "camera/lens/intrinsics/fy=150",
                            "camera/lens/intrinsics/cx=50", "camera/lens/intrinsics/cy=40"));
    EXPECT_THAT(fixOf(check(withK(300, 100, 40), code)), IsEmpty()) << "no one scale centres both";
}

TEST_F(CameraRules, OnlyRos2TakesAPrincipalPointOfZeroLiterally) {
    EXPECT_THAT(check(withPlugin("<Cx>0</Cx>"), "intrinsics-stale", "classic-ros1"), IsEmpty());
    EXPECT_THAT(fixOf(check(withPlugin("<ros/><cx>0</cx>"), "intrinsics-stale", "classic-ros2")),
                ElementsAre("plugin/cx=49.5", "plugin/cy=39.5"));
}

TEST_F(CameraRules, TheOffByOneCentreIsMendedOnEachAxisThatHasIt) {
    const std::string code = "principal-point-offset";
    EXPECT_THAT(fixOf(check(withK(100, 50, 40.5), code)), ElementsAre("camera/lens/intrinsics/cy=40"));
    EXPECT_THAT(check(withK(100, 50.5, 40.5), code), isOne(Severity::Warning, "half a pixel"));
    EXPECT_THAT(check(withPlugin("<Cy>40.5</Cy>"), code, "classic-ros1"),
                isOne(Severity::Warning, "one pixel"));
}

TEST_F(CameraRules, ClipPlanesMustBeInOrderAndWithinAMillionTimes) {
    const auto with = [&](double near, double far) {
        return check(camera(fmt::format("<clip><near>{}</near><far>{}</far></clip>", near, far)),
                     "clip-range");
    };
    EXPECT_THAT(with(0.001, 1000), IsEmpty());
    EXPECT_THAT(fixOf(with(0.001, 2000)), ElementsAre("camera/clip/near=0.002"));
    EXPECT_THAT(fixOf(with(0, 50000)), ElementsAre("camera/clip/near=0.05"));
    EXPECT_THAT(fixOf(with(5, 2)), ElementsAre("camera/clip/near=2", "camera/clip/far=5"));
    EXPECT_THAT(with(2, 2), isOne(Severity::Error, "is not below the far one"));
    EXPECT_THAT(fixOf(with(2, 2)), IsEmpty());
}

TEST_F(CameraRules, ADepthClipMustLieInsideTheCamerasOwn) {
    const auto with = [&](const std::string& near) {
        return check(
            camera("<depth_camera><clip><near>" + near + "</near></clip></depth_camera>", "", "rgbd_camera"),
            "clip-range");
    };
    EXPECT_THAT(with("0.1"), IsEmpty());
    EXPECT_THAT(fixOf(with("0.05")), ElementsAre("camera/depth_camera/clip/near=0.1"));
}

TEST_F(CameraRules, GazeboClassicsDistortionIsQuestionedUnlessItsLegacyModeIsOff) {
    const auto with = [&](const std::string& more) {
        return check(camera("<distortion><p2>0.001</p2>" + more + "</distortion>"), "distortion-convention",
                     "classic-ros1");
    };
    EXPECT_THAT(with(""), isOne(Severity::Note, "in image widths"));
    EXPECT_THAT(with("<ignition:legacy_mode>false</ignition:legacy_mode>"), IsEmpty());
}

TEST_F(CameraRules, APixelFormatIsJudgedByTheTargetAndReplacedByTheNearest) {
    const auto with = [&](const std::string& format, const char* target = "harmonic") {
        return check(camera("<image><format>" + format + "</format></image>"), "pixel-format-unsupported",
                     target);
    };
    EXPECT_THAT(fixOf(with("mono16")), ElementsAre("camera/image/format=L16"));
    EXPECT_THAT(fixOf(with("grey")), ElementsAre("camera/image/format=L8"));
    EXPECT_THAT(with("RGB8"), isOne(Severity::Error, "will not load the file"));
    EXPECT_THAT(with("RGB8", "classic-ros1"), isOne(Severity::Warning, "use R8G8B8"));
    EXPECT_THAT(with("B8G8R8", "classic-ros1"), IsEmpty());
    EXPECT_THAT(with("BAYER_RGGB8"), IsEmpty());
    EXPECT_THAT(with("BAYER_RGGB8", "fortress"), isOne(Severity::Warning, "has no BAYER_RGGB8 camera"));
}

TEST_F(CameraRules, NoiseMustBeGaussianAndOnAScaleOfOne) {
    const auto with = [&](const std::string& type, const std::string& deviation,
                          const char* sensor = "camera") {
        return check(
            camera("<noise><type>" + type + "</type><stddev>" + deviation + "</stddev></noise>", "", sensor),
            "noise-ineffective");
    };
    EXPECT_THAT(with("gaussian", "1"), IsEmpty());
    EXPECT_THAT(fixOf(with("gaussian", "51")), ElementsAre("camera/noise/stddev=0.2"));
    EXPECT_THAT(fixOf(with("gaussian", "256")), IsEmpty());
    EXPECT_THAT(with("none", "0"), IsEmpty());
    EXPECT_THAT(with("none", "0.1"), isOne(Severity::Warning, "'none' adds nothing"));
    EXPECT_THAT(fixOf(with("gausian", "0.1")), ElementsAre("camera/noise/type=gaussian"));
    EXPECT_THAT(with("gaussian", "0.1", "segmentation"), isOne(Severity::Warning, "labels and boxes"));
}

TEST_F(CameraRules, ARateMayReachThePhysicsRateAndAQuarterOfABillionPixels) {
    const auto with = [&](int side, double rate) {
        return check(camera(fmt::format("<image><width>{0}</width><height>{0}</height></image>", side),
                            fmt::format("<update_rate>{}</update_rate>", rate)),
                     "update-rate");
    };
    EXPECT_THAT(with(100, 1000), IsEmpty());
    EXPECT_THAT(fixOf(with(100, 1001)), ElementsAre("update_rate=30"));
    EXPECT_THAT(with(1000, 250), IsEmpty());
    EXPECT_THAT(with(1000, 251), isOne(Severity::Warning, "251 million pixels"));
}

TEST_F(CameraRules, AStereoBaselineMayBeOnePercentOff) {
    const auto with = [&](const std::string& pose, const std::string& stated) {
        return check(
            worldOf(rig(
                "<sensor name='s' type='multicamera'><camera name='left'/><camera name='right'><pose>" +
                pose +
                "</pose></camera><plugin name='p' filename='libgazebo_ros_multicamera.so'><hackBaseline>" +
                stated + "</hackBaseline></plugin></sensor>")),
            "stereo-baseline", "classic-ros1");
    };
    EXPECT_THAT(with("0 -0.2 0 0 0 0", "0.2019"), IsEmpty());
    EXPECT_THAT(fixOf(with("0 -0.2 0 0 0 0", "0.2021")), ElementsAre("plugin/hackBaseline=0.2"));
    EXPECT_THAT(with("0 -0.2 0.009 0 0 0", "1"), isOne(Severity::Warning, "where the poses give 0.2"));
    for (const char* noPair : {"0 -0.2 0.011 0 0 0", "0 -0.2 0 0 0 0.1", "0 0.2 0 0 0 0"})
        EXPECT_THAT(with(noPair, "1"), IsEmpty()) << noPair;
}

TEST_F(CameraRules, ALabelCameraIsComparedOnlyWithAColourCameraBesideIt) {
    const auto with = [&](const std::string& pose) {
        return check(worldOf(rig(sensorXml("colour", "camera", "<clip><far>7</far></clip>",
                                           "<pose>" + pose + "</pose>") +
                                 sensorXml("s", "segmentation"))),
                     "annotation-camera-mismatch");
    };
    EXPECT_THAT(fixOf(with("0 0 0 0 0 0")), ElementsAre("camera/clip/far=7"));
    EXPECT_THAT(fixOf(with("0.29 0 0 0 0 0.49")), ElementsAre("camera/clip/far=7", "pose=0.29 0 0 0 0 0.49"));
    EXPECT_THAT(with("0.31 0 0 0 0 0"), IsEmpty());
    EXPECT_THAT(with("0 0 0 0 0 0.51"), IsEmpty());
}

TEST_F(CameraRules, AnOpticalFrameMayBeFiveCentimetresAndUnderTwoDegreesOff) {
    const auto with = [&](const std::string& pose) {
        return check(
            robot(joint("fixed", "<origin rpy='-1.5707963 0 -1.5707963'/>") + "<gazebo reference='base'>" +
                  sensorXml("s", "camera", "", "<pose>" + pose + "</pose><gz_frame_id>arm</gz_frame_id>") +
                  "</gazebo>"),
            "optical-frame-missing");
    };
    EXPECT_THAT(with("0.049 0 0 0 0 0.029"), IsEmpty());
    EXPECT_THAT(with("0.051 0 0 0 0 0"), isOne(Severity::Warning, "0.051 m from its optical frame"));
    EXPECT_THAT(with("0 0 0 0 0 0.031"), isOne(Severity::Warning, "1.78° from its optical frame"));
}

TEST_F(CameraRules, DifferencesFromThePreviewAreListedForEachKind) {
    for (const auto& [type, difference] : {std::pair{"depth_camera", "the far clip applies to range"},
                                           {"thermal", "256 levels"},
                                           {"boundingbox", "inclusive pixel indices"},
                                           {"segmentation", "an image whose fx is 100.0"},
                                           {"wideanglecamera", "the image ends 90° from the axis"}})
        EXPECT_THAT(check(camera("", "", type), "gazebo-differs"), isOne(Severity::Note, difference));
    EXPECT_THAT(check(camera("<image><format>L8</format></image>"), "gazebo-differs"),
                isOne(Severity::Note, "the red channel alone"));
    EXPECT_THAT(check(withPlugin(""), "gazebo-differs", "classic-ros1"),
                isOne(Severity::Note, "one pixel off"));
    EXPECT_THAT(check(withPlugin("<Cx>49.5</Cx>"), "gazebo-differs", "classic-ros1"), IsEmpty());
}

} // namespace
} // namespace rigsight
