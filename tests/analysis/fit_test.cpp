// `fit` must recover the settings that a recording was made with, and `compare` must show a wrong mount.

#include "core/base/random/keyed_random.h"
#include "core/base/random/rng.h"
#include "core/base/text.h"
#include "core/datasets/readers/sources.h"
#include "core/sensors/presets/presets.h"
#include "tests/support/datasets.h"
#include "tests/support/verbs.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

const std::string vga =
    "<horizontal_fov>1.2</horizontal_fov><image><width>640</width><height>480</height></image>";
const std::string pale = coloured("0.7 0.7 0.7 1");
const std::string atTenHertz = "<update_rate>10</update_rate>";

class Fit : public VerbTest {
protected:
    void record(const std::string& content, const std::string& motion, int frames,
                const std::string& format = "native") {
        recordInto(scratch, openProject(scratch, content, motion),
                   {{"record/frames", std::to_string(frames)}, {"record/formats", format}});
    }

    /// Fits the recording, and returns its first sensor.
    nlohmann::json fitted(const std::string& recording = "out", std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"fit", recording});
        return json(options).at("sensors").at(0);
    }

    static void expectRecovered(const nlohmann::json& sensor, const std::map<std::string, double>& truth) {
        for (const auto& [key, value] : truth)
            EXPECT_NEAR(sensor.at("fitted").value(key, 0.0) / value, 1, 0.1)
                << key << ' ' << sensor["undetermined"];
    }

    void recordDepth(const std::string& device) {
        record(prop("wall", "3 0 0 0 0 0.2", boxOf("1 90 90"), pale) +
                   prop("card", "2 0 0.1 0 0 0", boxOf("0.01 0.3 0.1"), pale) +
                   rig(sensorXml("s", "depth", vga + own("depth", device), atTenHertz)),
               "  - {model: rig, waypoints: [[0, 0, 0], [1.5, 0, 0]], speed: 2}\n", 8);
    }
};

TEST_F(Fit, RecoversAStereoCamera) {
    recordDepth("<model>stereo</model><baseline>0.08</baseline><disparity_noise>0.15</"
                "disparity_noise><disparity_step>0.0625</disparity_step>"
                "<correlation_x>8</correlation_x><correlation_y>5</correlation_y><edge_width>6</edge_width>");
    const nlohmann::json sensor = fitted("out", {"--baseline", "80mm", "--save", "mine"});
    EXPECT_EQ(sensor["fitted"]["camera/depth/model"], "stereo");
    expectRecovered(sensor, {{"camera/depth/disparity_noise", 0.15},
                             {"camera/depth/disparity_step", 0.0625},
                             {"camera/depth/correlation_x", 8},
                             {"camera/depth/correlation_y", 5},
                             {"camera/depth/edge_width", 6},
                             {"update_rate", 10}});
    run({"add", "world.sdf", "--preset", "mine", "--link", "rig::link", "--name", "copy"});
    const nlohmann::json copy = json({"info", "world.sdf"})["sensors"].back();
    EXPECT_EQ(copy["width"], 640);
    EXPECT_NEAR(copy["hfov"], 1.2, 1e-5);
    EXPECT_THAT(refusal(1, {"fit", "out", "--save", "mine"}), HasSubstr("file-exists"));
}

TEST_F(Fit, RecoversStructuredLight) {
    recordDepth(
        "<model>structured_light</model><disparity_noise>0.09</disparity_noise><encoding>16UC1</encoding>");
    const nlohmann::json sensor = fitted();
    EXPECT_EQ(sensor["fitted"]["camera/depth/model"], "structured_light");
    expectRecovered(sensor, {{"camera/depth/disparity_noise", 0.09},
                             {"camera/depth/disparity_step", 0.125},
                             {"camera/depth/correlation_x", 4},
                             {"camera/depth/correlation_y", 3.5}});
}

TEST_F(Fit, RecoversTimeOfFlight) {
    recordDepth("<model>time_of_flight</model><noise>0.003</noise><noise_per_metre>0.002</noise_per_metre>");
    const nlohmann::json sensor = fitted("out", {"--out", "mine.yaml"});
    run({"add", "world.sdf", "--preset", "mine.yaml", "--link", "rig::link", "--name", "copy"});
    run({"set", "world.sdf", "--sensor", "copy", "camera/depth/noise=7mm"});
    EXPECT_THAT(scratch.read("world.sdf"), HasSubstr("<noise>0.007</noise>"));
    EXPECT_EQ(sensor["fitted"]["camera/depth/model"], "time_of_flight");
    expectRecovered(sensor, {{"camera/depth/noise", 0.003},
                             {"camera/depth/noise_per_metre", 0.002},
                             {"camera/depth/correlation_x", 3.2}});
}

std::string greyBands() {
    std::string bands;
    for (int i = 0; i < 8; ++i)
        bands +=
            prop(fmt::format("band{}", i), fmt::format("2 {} 0 0 0 0", 0.4 * i - 1.4), boxOf("0.01 0.4 9"),
                 "<material><diffuse>0 0 0 1</diffuse><emissive>" +
                     fmt::format("{0} {0} {0}", 0.012 * std::pow(1.8, i)) + "</emissive></material>");
    return bands;
}

TEST_F(Fit, RecoversPhotonNoise) {
    record(greyBands() +
               rig(sensorXml("s", "camera",
                             vga + own("imager", "<full_well>3000</full_well><read_noise>8</read_noise>"),
                             atTenHertz)),
           "", 6);
    expectRecovered(fitted(), {{"camera/imager/full_well", 3000}, {"camera/imager/read_noise", 8}});
}

TEST_F(Fit, RecoversGaussianNoiseAndTheMountsInABag) {
    const std::string noise = "<noise><stddev>0.01</stddev></noise>";
    record(greyBands() +
               replaceAll(
                   rig(sensorXml("left", "camera", noise, atTenHertz + "<pose>0.3 0.1 0.5 0 0.2 0</pose>") +
                       sensorXml("right", "camera", noise, atTenHertz + "<pose>0.3 -0.1 0.5 0 0.2 0</pose>")),
                   "name='link'", "name='base_link'"),
           "", 10, "mcap");
    const nlohmann::json fit = json({"fit", "out/mcap"});
    ASSERT_EQ(fit["sensors"].size(), 2U);
    expectRecovered(fit["sensors"][0], {{"camera/noise/stddev", 0.01}});
    const auto isNear = [](const std::vector<double>& pose) {
        return testing::Pointwise(testing::DoubleNear(1e-5), pose);
    };
    EXPECT_THAT(fit["mount"]["pose"].get<std::vector<double>>(), isNear({0.3, 0.1, 0.5, 0, 0.2, 0}));
    EXPECT_THAT(fit["sensors"][1]["fitted"]["pose"].get<std::vector<double>>(),
                isNear({0, -0.2, 0, 0, 0, 0}));
}

TEST_F(Fit, RecoversAThermalCore) {
    record(wallAt(2, heated(300)) +
               rig(sensorXml("s", "thermal",
                             vga + own("thermal",
                                       "<netd>0.06</netd><column_noise>0.03</column_noise><noise_time>0.3</"
                                       "noise_time><fixed_pattern>0.08</fixed_pattern><column_pattern>0.05</"
                                       "column_pattern>"),
                             atTenHertz)),
           "", 30);
    expectRecovered(fitted(), {{"thermal/netd", 0.06},
                               {"thermal/column_noise", 0.03},
                               {"thermal/noise_time", 0.3},
                               {"thermal/fixed_pattern", 0.08},
                               {"thermal/column_pattern", 0.05}});
}

TEST_F(Fit, RecoversAnImuThatWasGivenKalibrsFigures) {
    scratch.write("world.sdf", worldOf(rig("<sensor name='s' type='imu'/>")));
    run({"set", "world.sdf", "--sensor", "s", "--calibration",
         scratch.write(
             "imu.yaml",
             "gyroscope_noise_density: 1.0e-3\naccelerometer_noise_density: 0.02\nupdate_rate: 200\n")});
    run({"record", "world.sdf", "--frames", "2000", "--format", "rosbag", "--out", "out"});
    expectRecovered(fitted("out/rosbag/recording.bag"),
                    {{"imu/angular_velocity/z/noise/stddev", 1e-3 * std::sqrt(200)},
                     {"imu/linear_acceleration/x/noise/stddev", 0.02 * std::sqrt(200)},
                     {"update_rate", 200}});
}

TEST_F(Fit, FindsTheRestAndTheRandomWalkInAnImusLog) {
    auto normal = [key = uint64_t{0}]() mutable { return gaussianPair(mixKey(1, key++)).first; };
    std::string log =
        "#timestamp [ns],w_RS_S_x [rad s^-1],w_RS_S_y,w_RS_S_z,a_RS_S_x [m s^-2],a_RS_S_y,a_RS_S_z\r\n";
    std::array<double, 6> bias{0, 0, 0, 0, 0, 9.81};
    for (int64_t i = 0; i < 60000; ++i) {
        log += std::to_string(1'400'000'000'000'000'000 + i * 10'000'000);
        const double shaking = i < 1000 ? std::sin(static_cast<double>(i) / 9) : 0;
        for (size_t axis = 0; axis < 6; ++axis) {
            bias[axis] += axis < 3 ? 0.004 * std::sqrt(0.01) * normal() : 0;
            log += fmt::format(",{:.6f}", bias[axis] + shaking + 0.02 * normal());
        }
        log += "\r\n";
    }
    const nlohmann::json sensor = fitted(scratch.write("data.csv", log));
    expectRecovered(sensor, {{"imu/angular_velocity/y/noise/stddev", 0.02},
                             {"imu/linear_acceleration/z/noise/stddev", 0.02},
                             {"imu/angular_velocity/x/noise/dynamic_bias_stddev", 0.004},
                             {"update_rate", 100}});
    EXPECT_THAT(sensor["undetermined"].dump(), HasSubstr("accelerometer's bias drift"));
    EXPECT_THAT(
        refusal(1, {"fit", scratch.write("bad.csv", "t,gx,gy,gz,ax,ay,az\n0,0,0,0,0,0,9\n1,0,x,0,0,0,9\n")}),
        HasSubstr("bad.csv:3"));
}

TEST_F(Fit, ReadsTheHeadingsAndUnitsOfCommonImuLoggers) {
    struct Logger {
        std::string heading;
        double perSecond, perRadian, gravity, rate = 200;
    };
    for (const auto& [heading, perSecond, perRadian, gravity, rate] : std::vector<Logger>{
             {"t,gx,gy,gz,ax,ay,az", 1e6, 1, 9.81, 3200},
             {"# a comment\n\nt,gx,gy,gz,ax,ay,az", 1, 1 / degree, 1},
             {"time;gx (°/s);gy (°/s);gz (°/s);ax (g);ay (g);az (g)", 1, 1 / degree, 1},
             {"time[ms],gyro_x[mdps],gyro_y[mdps],gyro_z[mdps],acc_x[g],acc_y[g],acc_z[g]", 1e3,
              1000 / degree, 1},
             {R"("t","gx","gy","gz","ax","ay","az")", 1, 1, 9.81},
             {"TimeUS,GyrX,GyrY,GyrZ,AccX,AccY,AccZ", 1e6, 1, 9.81},
             {"time,gx,gy,gz,ax,ay,az\n,deg/s,deg/s,deg/s,m s^-2,m/s2,m/s2", 1e3, 1 / degree, 9.81},
             {"timestamp,gyro_rad[0],gyro_rad[1],gyro_rad[2],accelerometer_m_s2[0],"
              "accelerometer_m_s2[1],accelerometer_m_s2[2]",
              1e6, 1, 9.81},
             {"%time,field.angular_velocity.x,field.angular_velocity.y,field.angular_"
              "velocity.z,field.linear_acceleration.x,"
              "field.linear_acceleration.y,field.linear_acceleration.z,gravity_x,angle_y",
              1e9, 1, 9.81}}) {
        Rng rng(1);
        std::string rows;
        for (int i = 0; i < 1500; ++i) {
            rows += fmt::format("{:.6f}", (i / rate + (i < 1400 ? 0 : 7200)) * perSecond);
            for (int axis = 0; axis < 6; ++axis)
                rows += fmt::format(",{:.7f}", rng.between(-1, 1) * std::numbers::sqrt3 *
                                                       (axis < 3 ? 0.004 * perRadian : 0.002 * gravity) +
                                                   (axis == 5 ? gravity : 0));
            rows += "\n";
        }
        if (heading.find(';') != std::string::npos)
            rows = replaceAll(replaceAll(rows, ",", ";"), ".", ",");
        if (heading.starts_with('"')) // as a spreadsheet saves it, with an empty row
            rows = '"' + replaceAll(replaceAll(rows, ",", R"(",")"), "\n", "\"\n,,,,,,\n\"");
        SCOPED_TRACE(heading);
        expectRecovered(fitted(scratch.write("log.csv", fmt::format("{}\n{}12", heading, rows))),
                        {{"update_rate", rate},
                         {"imu/angular_velocity/y/noise/stddev", 0.004},
                         {"imu/linear_acceleration/x/noise/stddev", 0.0196}});
    }
    EXPECT_THAT(refusal(1, {"fit", scratch.write("other.csv", "a,b\n1,2\n")}),
                HasSubstr("other.csv:1: error: an IMU's log needs a heading"));
}

TEST_F(Fit, ReadsAnImuLogWhoseDecimalCommasAreQuoted) {
    Rng rng(1);
    std::string log = "\"t\",\"gx, rad/s\",gy,gz,ax,ay,az\n";
    const auto quoted = [](double number) {
        return '"' + replaceAll(fmt::format("{:.5f}", number), ".", ",") + '"';
    };
    for (int i = 0; i < 1500; ++i) {
        log += quoted(i / 100.0);
        for (int axis = 0; axis < 6; ++axis)
            log += "," + quoted(rng.between(-1, 1) * std::numbers::sqrt3 * 0.02 + (axis == 5 ? 9.81 : 0));
        log += "\n";
    }
    expectRecovered(fitted(scratch.write("log.csv", log)),
                    {{"update_rate", 100}, {"imu/linear_acceleration/z/noise/stddev", 0.02}});
}

TEST_F(Fit, ReadsAnImuLogWhoseThousandsAreGrouped) {
    for (const auto& [decimal, grouping] : {std::pair{",", "."}, {".", ","}}) {
        Rng rng(1);
        std::string log = "t;gx;gy;gz;ax;ay;az\n";
        for (int i = 0; i < 1500; ++i) {
            log += fmt::format("{}{}{:02}", i / 100, decimal, i % 100);
            for (int axis = 0; axis < 6; ++axis) {
                const auto count =
                    std::lround(rng.between(-1, 1) * std::numbers::sqrt3 * 20) + (axis == 5 ? 9810 : 1000);
                log += count < 1000 ? fmt::format(";{}", count)
                                    : fmt::format(";{}{}{:03}", count / 1000, grouping, count % 1000);
            }
            log += "\n";
        }
        expectRecovered(fitted(scratch.write("log.csv", log),
                               {"--gyroscope-scale", "1e-4", "--accelerometer-scale", "1e-3"}),
                        {{"update_rate", 100},
                         {"imu/angular_velocity/y/noise/stddev", 0.002},
                         {"imu/linear_acceleration/z/noise/stddev", 0.02}});
    }
}

TEST_F(Fit, CalibratesALensFromPhotosOfABoardThatItWasNotToldOf) {
    std::string board = "<model name='board'><link name='l'>";
    for (int i = -1; i < 9 * 6; ++i)
        board += fmt::format(
            "<visual name='v{}'><pose>{} 0 0 0</pose><geometry>{}</geometry><material><diffuse>0 0 0 "
            "1</diffuse><emissive>{}</emissive></material></visual>",
            i + 1,
            i < 0 ? "0.0002 0 0"
                  : fmt::format("0 {} {}", 0.05 * (i % 9 - 4), 0.05 * std::floor(i / 9.0) - 0.125),
            boxOf(i < 0 ? "0.0001 0.6 0.45" : "0.0001 0.05 0.05"), i < 0 || i % 2 == 0 ? "1 1 1" : "0 0 0");
    std::string keyframes;
    for (int i = 0; i < 8; ++i)
        keyframes +=
            fmt::format("      - {{time: {}, pose: [0.75, {}, {}, 0.1, {}, {}]}}\n", i / 10.0,
                        0.17 * std::cos(i), 0.12 * std::sin(i), 0.5 * std::sin(2 * i), 0.5 * std::cos(2 * i));
    record(board + "</link></model>" +
               rig(sensorXml("s", "camera", vga + "<distortion><k1>-0.2</k1></distortion>", atTenHertz)),
           "  - model: board\n    keyframes:\n" + keyframes, 8);
    const nlohmann::json sensor = fitted("out/native/s/rgb");
    EXPECT_THAT(sensor["measured"].dump(), HasSubstr("a chessboard of 9x6 squares"));
    const double focal = 320 / std::tan(0.6);
    EXPECT_THAT(sensor["camera_info"]["K"].get<std::vector<double>>(),
                testing::Pointwise(testing::DoubleNear(1),
                                   std::vector<double>{focal, 0, 319.5, 0, focal, 239.5, 0, 0, 1}));
    expectRecovered(sensor, {{"camera/distortion/k1", -0.2}});
}

TEST_F(Fit, KeepsTheModesOfItsBasePresetWithTheFittedLens) {
    record(
        wallAt(2) +
            rig(sensorXml(
                "s", "camera",
                "<image><width>640</width><height>360</height></image><horizontal_fov>1.3</horizontal_fov>",
                atTenHertz)),
        "", 1);
    run({"fit", "out", "--like", "realsense-d435", "--out", "mine.yaml"});
    const Preset preset = findPreset(scratch / "mine.yaml");
    const auto& modes = std::ranges::find(preset.imagers, "color", &Preset::Imager::name)->modes;
    const auto larger = std::ranges::find(modes, "1280x720@30", &Preset::Mode::name);
    ASSERT_NE(larger, modes.end());
    EXPECT_NEAR(std::get<double>(larger->settings.at("camera/horizontal_fov")), 1.3, 1e-5);
}

TEST_F(Fit, SaysWhatOneFrameCannotDetermine) {
    scratch.write("world.sdf", worldOf(greyBands() + rig(sensorXml("s", "camera"))));
    run({"render", "world.sdf", "--out", "frames"});
    EXPECT_THAT(run({"fit", "frames/s_rgb.png"}),
                testing::AllOf(HasSubstr("The lens is taken as"), HasSubstr("The image noise needs"),
                               HasSubstr("Nothing was written")));
    EXPECT_THAT(refusal(1, {"fit", "world.sdf"}), HasSubstr("world.sdf"));
}

TEST_F(Fit, CompareMeasuresBothFramesAndDrawsTheModelOverTheRealOne) {
    const auto worldWith = [&](const std::string& name, double y, double noise) {
        return scratch.write(
            name, worldOf(wallAt(3) + prop("card", fmt::format("2 {} 0 0 0 0", y), boxOf("0.0001 0.4 0.4")) +
                          rig(sensorXml("s", "depth",
                                        fmt::format("<image><width>400</width><height>300</height></"
                                                    "image><noise><stddev>{}</stddev></noise>",
                                                    noise)))));
    };
    run({"render", worldWith("real.sdf", 0, 0.004), "--out", "real"});
    const nlohmann::json figures =
        json({"compare", worldWith("model.sdf", 0.5, 0.002), "--sensor", "s", "--real", "real/s_depth.tiff",
              "--out", "both.png", "--overlay", "over.png"});
    EXPECT_NEAR(figures["real"]["noise"], 4, 0.1);
    EXPECT_NEAR(figures["simulated"]["noise"], 2, 0.05);
    EXPECT_NEAR(figures["real"]["correlation_x"], 0, 0.05);
    EXPECT_EQ(readImage(scratch / "both.png").width(), 800);
    // The model's card covers columns 60 to 139.
    const ImageReading overlay = readImage(scratch / "over.png");
    std::vector<int> outlines;
    for (int x = 0; x < 400; ++x)
        if (overlay.as<Rgb8>().at(x, 150) == Rgb8{255, 0, 255})
            outlines.push_back(x);
    EXPECT_THAT(outlines, testing::ElementsAre(60, 140));
    EXPECT_THAT(
        refusal(1, {"compare", "model.sdf", "--sensor", "s", "--real", "real/s_depth.tiff", "--frame", "1"}),
        HasSubstr("has 1 frame"));
}

} // namespace
} // namespace rigsight
