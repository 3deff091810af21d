#include "tests/support/verbs.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class Calibrating : public VerbTest {
protected:
    /// Gives the camera that lens through a ROS calibration file, and expects to get it back.
    void expectRecovered(const std::string& model, const std::array<double, 4>& k, double k1,
                         const std::string& rest, std::pair<int, int> size = {640, 480}) {
        scratch.write("w.sdf",
                      worldOf(rig(sensorXml("s", "camera",
                                            "<noise><type>gaussian</type><stddev>0.007</stddev></noise>"))));
        scratch.write("c.yaml",
                      fmt::format("image_width: {}\nimage_height: {}\ncamera_matrix: {{rows: 3, cols: 3, "
                                  "data: [{}, 0, {}, 0, {}, {}, 0, 0, 1]}}\n"
                                  "distortion_model: {}\ndistortion_coefficients: {{data: [{}, {}]}}\n",
                                  size.first, size.second, k[0], k[2], k[1], k[3], model, k1, rest));
        run({"set", "w.sdf", "--sensor", "s", "--calibration", "c.yaml"});
        const nlohmann::json result = json({"calibrate", "w.sdf", "--sensor", "s"});
        const nlohmann::json& found = result["recovered"];
        EXPECT_EQ(result["distortion_model"], model);
        EXPECT_NEAR(found["fx"], k[0], k[0] * 0.002);
        EXPECT_NEAR(found["fy"], k[1], k[1] * 0.002);
        EXPECT_LT(std::hypot(found["cx"].get<double>() - k[2], found["cy"].get<double>() - k[3]), 0.5);
        EXPECT_NEAR(found["k1"], k1, 0.01);
        EXPECT_NEAR(result["configured"]["cx"], k[2], 1e-6);
    }
};

TEST_F(Calibrating, RecoversADistortedPinhole) {
    expectRecovered("plumb_bob", {520, 526, 326.4, 233.1}, -0.24, "0.08, 0.001, -0.0015, 0");
}

TEST_F(Calibrating, RecoversALargerOneWithAPincushion) {
    expectRecovered("plumb_bob", {935, 935, 639.5, 359.5}, 0.25, "0.05, 0, 0, 0", {1280, 720});
}

TEST_F(Calibrating, RecoversAFisheye) {
    expectRecovered("equidistant", {230, 231, 316.2, 243.7}, 0.04, "-0.01, 0.002, 0");
}

TEST_F(Calibrating, RefusesWhatCannotSeeABoard) {
    scratch.write(
        "w.sdf", worldOf(rig(sensorXml("s", "camera", "<image><width>24</width><height>18</height></image>") +
                             "<sensor name='i' type='imu'/>")));
    EXPECT_THAT(refusal(1, {"calibrate", "w.sdf"}), testing::HasSubstr("too few pixels"));
    EXPECT_THAT(refusal(1, {"calibrate", "w.sdf", "--sensor", "i"}), testing::HasSubstr("not a camera"));
}

} // namespace
} // namespace rigsight
