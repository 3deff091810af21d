// For each rule a file that trips it and a near miss that does not. Each fix must clear its finding and keep
// the rest.

#include "core/base/text.h"
#include "core/edits/migration/fixes.h"
#include "tests/support/edits.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

struct RuleCase {
    std::string id;
    std::string text; ///< With `@` where the two differ.
    std::string trips, misses;
    std::string fixedHas; ///< Empty where there is no fix.
    std::string target = "harmonic";
};

std::string systemXml(const std::string& file, const std::string& name, const std::string& content = "") {
    return fmt::format("<plugin filename='gz-sim-{}-system' name='gz::sim::systems::{}'>{}</plugin>", file,
                       name, content);
}

std::string inWorld(const std::string& sensors, const std::string& others = "") {
    return worldOf(systemXml("sensors", "Sensors") + "\n" + others + "\n" + rig(sensors));
}

std::string cameraWith(const std::string& inCamera, const std::string& inSensor = "",
                       const std::string& type = "camera", const std::string& name = "s") {
    return sensorXml(name, type, inCamera, inSensor + "<update_rate>30</update_rate>");
}

std::string robotWith(const std::string& reference, const std::string& sensor,
                      const std::string& mass = "1") {
    return "<robot name='r'>\n<link name='base'><inertial><mass value='" + mass +
           "'/></inertial></link>\n<link name='optical'/>\n"
           "<joint name='turn' type='fixed'><parent link='base'/><child link='optical'/><origin rpy='-1.5708 "
           "0 -1.5708'/></joint>\n"
           "<gazebo reference='" +
           reference + "'>" + sensor + "</gazebo>\n</robot>";
}

std::string rosCamera(const std::string& content, const std::string& library = "camera") {
    return "<plugin name='p' filename='libgazebo_ros_" + library + ".so'><frameName>link</frameName>" +
           content + "</plugin>";
}

std::string lidarWith(const std::string& sweep, const std::string& range = "<max>9</max>",
                      const std::string& type = "gpu_lidar") {
    return "<sensor name='s' type='" + type + "'><lidar><scan><horizontal><samples>4</samples>" + sweep +
           "</horizontal></scan><range>" + range + "</range></lidar></sensor>";
}

std::string intrinsics(const std::string& content) {
    return "<lens><intrinsics>" + content + "</intrinsics></lens>";
}

std::vector<RuleCase> frameAndLoadingCases() {
    const std::string stamped = "<gz_frame_id>@</gz_frame_id>";
    const std::string plain = cameraWith("");
    return {
        {"optical-frame-missing", robotWith("base", cameraWith("", stamped)), "base", "optical",
         "<gz_frame_id>optical<"},
        {"optical-frame-missing",
         robotWith("base", cameraWith("", "<pose>0 0 0 0 0 @</pose><gz_frame_id>optical</gz_frame_id>")), "1",
         "0", "s_optical_frame_joint"},
        {"sensor-on-optical-link", robotWith("optical", cameraWith("", "<pose>0 0 0 @</pose>")), "0 0 0",
         "0 -1.5708 1.5708", "0 -1.570796327 1.570796327"},
        {"point-cloud-frame", robotWith("base", cameraWith("", stamped, "rgbd_camera")), "optical", "base",
         ""},
        {"frame-id-unresolved", robotWith("base", cameraWith("", stamped)), "\"optical\"", "optical",
         ">optical</gz_frame_id>"},
        {"frame-id-unresolved", robotWith("base", cameraWith("", stamped)), "opticl", "robot1/optical", ""},
        {"frame-id-dialect", robotWith("base", cameraWith("", "<@>optical</@>")), "ignition_frame_id",
         "gz_frame_id", "<gz_frame_id>optical<"},
        {"frame-id-dialect",
         robotWith("base", cameraWith("<optical_frame_id>optical</optical_frame_id>", "@")), "",
         "<frame_id>optical</frame_id>", "<frame_id>optical<", "jetty"},
        {"gazebo-reference-unknown", robotWith("@", plain), "b\xd0\xb0se", "base", "reference='base'"},
        {"gazebo-reference-unknown", robotWith("@", plain), "turn", "optical", "reference='optical'"},
        {"massless-sensor-link", robotWith("optical", plain, "@"), "0", "0.001", "value='0.01'"},
        {"sensors-system-missing", worldOf("@\n" + rig(plain)), "", systemXml("sensors", "Sensors"),
         "gz-sim-scene-broadcaster-system"},
        {"sensors-system-duplicate", inWorld(plain, "@"), systemXml("sensors", "Sensors"),
         systemXml("imu", "Imu"), "Sensors"},
        {"plugin-dialect", inWorld(cameraWith("", "@")), rosCamera("<cameraName>front</cameraName>"), "",
         "<topic>front/image_raw<"},
        {"plugin-dialect", inWorld(plain, "<plugin filename='@'/>"),
         "ignition-gazebo-imu-system' name='ignition::gazebo::systems::Imu",
         "gz-sim-imu-system' name='gz::sim::systems::Imu", "gz::sim::systems::Imu"},
        {"plugin-dialect",
         worldOf(
             rig(cameraWith("", "<plugin name='p' filename='libgazebo_ros_camera.so'><@>a</@></plugin>"))),
         "cameraName", "camera_name", "<camera_name>a<", "classic-ros2"},
        {"sensor-type-unsupported", inWorld(lidarWith("", "<max>9</max>", "@")), "ray", "gpu_ray",
         "gpu_lidar"},
        {"sensor-type-unsupported", worldOf(rig(cameraWith("", "", "@"))), "thermal", "depth", "",
         "classic-ros1"},
        {"sensor-type-unsupported",
         worldOf(systemXml("sensors", "Sensors", "<render_engine>@</render_engine>") +
                 rig(cameraWith("", "", "segmentation"))),
         "ogre", "ogre2", "ogre2"},
        {"element-ignored", inWorld(cameraWith("", "<@>true</@>")), "alwaysOn", "always_on",
         "<always_on>true<"},
        {"element-ignored", inWorld(cameraWith("<@>link</@>")), "gz_frame_id", "optical_frame_id",
         "</update_rate><gz_frame_id>link<"},
        {"xml-prefix-undeclared",
         "<robot name='r' xmlns:xacro='x' @><link name='a'/>\n<gazebo><x gz:y='1'/></gazebo></robot>", "",
         "xmlns:gz='g'", "xmlns:gz="},
        {"topic-collision",
         inWorld(cameraWith("", "<topic>left</topic>") + cameraWith("", "<topic>@</topic>", "camera", "t")),
         "right", "right/image", "right/camera_info"},
        {"resource-not-found",
         inWorld(plain,
                 prop("a", "9 0 0 0 0 0", boxOf("1 1 1"),
                      "<material><pbr><metal><albedo_map>@.png</albedo_map></metal></pbr></material>")),
         "Bordered", "bordered", ""},
    };
}

std::vector<RuleCase> opticsCases() {
    const std::string stereo = "<sensor name='s' type='multicamera'><camera name='left'/><camera "
                               "name='right'><pose>0 -0.07 0 0 0 0</pose></camera>" +
                               rosCamera("<hackBaseline>@</hackBaseline>", "multicamera") + "</sensor>";
    const std::string distorted = cameraWith("<distortion><k1>-0.05</k1></distortion>");
    return {
        {"angle-out-of-range", inWorld(cameraWith("<horizontal_fov>@</horizontal_fov>")), "90", "3.1",
         ">1.5708<"},
        {"angle-out-of-range", inWorld(lidarWith("<min_angle>-@</min_angle><max_angle>@</max_angle>")), "45",
         "3", ">-0.785398<"},
        {"angle-out-of-range", inWorld(cameraWith("", "<pose @>0 0 0 0 0 90</pose>")), "", "degrees='true'",
         "0 0 1.570796<"},
        {"fov-intrinsics-mismatch",
         inWorld(cameraWith(intrinsics("<fx>@</fx><fy>100</fy><cx>50</cx><cy>40</cy>"))), "50", "100.4",
         ">1.5707963<"},
        {"fov-intrinsics-mismatch", worldOf(rig(cameraWith("", rosCamera("<focalLength>@</focalLength>")))),
         "554", "0", "<focalLength>100<", "classic-ros1"},
        {"intrinsics-stale", inWorld(cameraWith(intrinsics("<fx>100</fx><fy>100</fy>@"))), "",
         "<cx>52</cx><cy>39</cy>", "<cy>40<"},
        {"intrinsics-stale", inWorld(cameraWith(intrinsics("@"))),
         "<fx>50</fx><fy>50</fy><cx>25</cx><cy>20</cy>", "<fx>100</fx><fy>100</fy><cx>45</cx><cy>40</cy>",
         "<fx>100<"},
        {"principal-point-offset",
         inWorld(cameraWith(intrinsics("<fx>100</fx><fy>100</fy><cx>@</cx><cy>40</cy>"))), "50.5", "50.4",
         "<cx>50<"},
        {"principal-point-offset", worldOf(rig(cameraWith("", rosCamera("<Cx>@</Cx>")))), "50.5", "49.5",
         "<Cx>49.5<", "classic-ros1"},
        {"stereo-baseline", worldOf(rig(stereo)), "0.12", "0.07", "<hackBaseline>0.07<", "classic-ros1"},
        {"stereo-baseline",
         inWorld(cameraWith("", "", "camera", "left") +
                 cameraWith("<lens><projection><tx>@</tx></projection></lens>", "<pose>0 -0.1 0 0 0 0</pose>",
                            "camera", "right")),
         "10", "-10", "<tx>-10<"},
        {"distortion-not-rendered",
         worldOf(systemXml("sensors", "Sensors", "<render_engine>@</render_engine>") + rig(distorted)),
         "ogre2", "ogre", ""},
        {"distortion-convention", inWorld(cameraWith("<distortion><center>@</center></distortion>")), "50 40",
         "0.5 0.5", ">0.5 0.5<"},
        {"distortion-convention", inWorld(cameraWith("<distortion><k1>@</k1></distortion>")), "-2", "-0.1",
         ""},
        {"pixel-format-unsupported", inWorld(cameraWith("<image><format>@</format></image>")), "B8G8R8",
         "L16", "R8G8B8"},
        {"clip-range", inWorld(cameraWith("<clip><near>@</near></clip>")), "0", "0.001", "<near>0.01<"},
        {"clip-range",
         inWorld(cameraWith("<depth_camera><clip><far>@</far></clip></depth_camera>", "", "rgbd_camera")),
         "200", "100", "<far>100<"},
        {"sensor-self-occluded",
         inWorld(cameraWith("<clip><near>@</near></clip>") +
                 "<visual name='v'><pose>0.3 0 0 0 0 0</pose><geometry>" + boxOf("0.1 1 1") +
                 "</geometry></visual>"),
         "0.1", "0.6", ""},
    };
}

std::vector<RuleCase> readingAndLabelCases() {
    const std::string thermal = cameraWith("", "", "thermal");
    const auto warm = [](const std::string& content) {
        return prop("a", "3 0 0 0 0 0", boxOf("1 1 1"), systemXml("thermal", "Thermal", content));
    };
    const std::string labelled =
        prop("a", "3 0 0 0 0 0", boxOf("1 1 1"), systemXml("label", "Label", "<label>@</label>"));
    const std::string masks = cameraWith("", "", "segmentation");
    const auto marker = [](const std::string& distance, const std::string& file) {
        return prop("aruco_1", distance + " 0 0 0 0 0", boxOf("0.001 0.5 0.5"),
                    "<material><pbr><metal><albedo_map>" + file +
                        ".png</albedo_map></metal></pbr></material>");
    };
    return {
        {"update-rate", inWorld(sensorXml("s", "camera", "", "<update_rate>@</update_rate>")), "0", "1",
         "<update_rate>30<"},
        {"update-rate", inWorld(cameraWith(""), "<physics><max_step_size>@</max_step_size></physics>"),
         "0.05", "0.03", "<update_rate>20<"},
        {"noise-ineffective", inWorld(cameraWith("<noise><stddev>@</stddev></noise>")), "5.1", "0.9",
         "<stddev>0.02<"},
        {"noise-ineffective", worldOf(rig(cameraWith("<noise><stddev>0.01</stddev></noise>", "", "@"))),
         "depth", "camera", "", "classic-ros1"},
        {"thermal-range", inWorld(thermal, warm("<temperature>@</temperature>")), "1310", "655",
         "<resolution>0.02<"},
        {"thermal-target", inWorld(thermal, warm("<temperature>@</temperature>")), "37", "150",
         "<temperature>310.15<"},
        {"thermal-target", inWorld(thermal, "@"), "", warm("<temperature>300</temperature>"), ""},
        {"lidar-scan", inWorld(lidarWith("<max_angle>@</max_angle>")), "6.28319", "4.712389", ""},
        {"lidar-scan", inWorld(lidarWith("<min_angle>@</min_angle><max_angle>0</max_angle>")), "1", "-1",
         "<max_angle>1<"},
        {"lidar-scan", inWorld(lidarWith("", "@")), "", "<max>1</max>", "<max>30<"},
        {"label-missing", inWorld(masks, "@"), "", prop("a", "3 0 0 0 0 0", boxOf("1 1 1"), "", 1), ""},
        {"label-reserved", inWorld(masks, labelled), "255", "254", ""},
        {"annotation-type-invalid", inWorld(cameraWith("<box_type>@</box_type>", "", "boundingbox")),
         "ful_2d", "full_box_2d", ">full_2d<"},
        {"annotation-camera-mismatch",
         inWorld(cameraWith("", "<pose>0 @ 0 0 0 0</pose>", "camera", "colour") + masks), "0.05", "0",
         "0 0.05 0 0 0 0</pose></sensor>"},
        {"marker-setup", inWorld(cameraWith(""), marker("1", "@")), "black", "bordered", ""},
        {"marker-setup", inWorld(cameraWith(""), marker("@", "bordered")), "3", "2", ""},
        {"joint-merged", robotWith("turn", "<sensor name='s' type='force_torque'/>@"), "",
         "<preserveFixedJoint>1</preserveFixedJoint>", "<preserveFixedJoint>true<"},
        {"plugin-name-unknown",
         replaceAll(robotWith("base", "</gazebo><gazebo>" +
                                          systemXml("diff-drive", "DiffDrive", "<left_joint>@</left_joint>")),
                    "fixed", "continuous"),
         "nope", "turn", ""},
        {"plugin-name-unknown",
         replaceAll(robotWith("base", "</gazebo><gazebo>" + systemXml("diff-drive", "DiffDrive",
                                                                      "<left_joint>turn</left_joint>")),
                    "fixed", "@"),
         "fixed", "continuous", ""},
        {"topic-name-invalid", worldOf(rig(sensorXml("s", "camera", "", "<topic>@</topic>"))), "a-b/image",
         "a_b/image"},
        {"mesh-format-unsupported", worldOf(prop("p", "0 0 0 0 0 0", "<mesh><uri>m.@</uri></mesh>")), "glb",
         "dae", "", "fortress"},
        {"contact-collision-unknown",
         replaceAll(
             robotWith(
                 "optical",
                 "<sensor name='s' type='contact'><contact><collision>@</collision></contact></sensor>"),
             "<link name='optical'/>",
             "<link name='optical'><collision><geometry><sphere radius='1'/></geometry></collision></link>"),
         "optical_collision", "base_fixed_joint_lump__optical_collision", "_lump__optical_collision<"},
        {"sensor-type-unsupported", inWorld(cameraWith("", "", "@")), "camra", "camera", "type='camera'"},
        {"element-ignored", inWorld(cameraWith("@")), "<vertical_fov>1.57079632679</vertical_fov>", "",
         "<fy>40<"},
        {"intrinsics-stale", inWorld(cameraWith(intrinsics("<fx>100</fx><fy>100</fy>@"))),
         "<cx>25</cx><cy>20</cy>", "<cx>50</cx><cy>40</cy>", "<fx>100</fx><fy>100</fy><cx>50<"},
        {"angle-out-of-range", replaceAll(robotWith("base", ""), "-1.5708 0 -1.5708", "0 0 @"), "90", "6",
         "0 0 1.570796"},
        {"plugin-missing", worldOf(rig(cameraWith("", "@"))), "", rosCamera(""), "", "classic-ros1"},
        {"plugin-setting-ignored", worldOf(rig(cameraWith("", rosCamera("<@>1</@>")))), "CxPrime", "Cx", "",
         "classic-ros1"},
        {"plugin-setting-missing",
         worldOf(rig("<sensor name='s' type='imu'><plugin name='p' "
                     "filename='libgazebo_ros_imu_sensor.so'>@</plugin></sensor>")),
         "", "<frameName>link</frameName>", "", "classic-ros1"},
        {"world-needs-system", robotWith("base", cameraWith("") + "</gazebo><gazebo>@"), "",
         systemXml("sensors", "Sensors"), ""},
        {"gazebo-differs", inWorld(cameraWith("<noise><stddev>@</stddev></noise>")), "0.007", "0", ""},
    };
}

std::vector<RuleCase> parserAndPluginCases() {
    const auto withInertia = [](const std::string& izz) {
        return replaceAll(robotWith("base", ""), "</inertial>",
                          "<inertia ixx='1' ixy='0' ixz='0' iyy='1' iyz='0' izz='" + izz + "'/></inertial>");
    };
    const std::string imu = "<sensor name='i' type='imu'/>";
    const std::string imuPlugin = "<plugin name='p' filename='libgazebo_ros_imu_sensor.so'><ros/></plugin>";
    const std::string gps =
        "<sensor name='s' type='navsat'><navsat><position_sensing><horizontal><noise type='gaussian'>"
        "<stddev>@</stddev></noise></horizontal></position_sensing></navsat></sensor>";
    const std::string actor = "<actor name='a'><link name='l'/></actor>";
    return {
        {"inertia-invalid", withInertia("@"), "2.5", "2", "ixx='1.525'"},
        {"sdf-invalid", worldOf("<scene><ambient>@</ambient></scene>"), "255 0 0 1", "1 0 0 1", ">1 0 0 1<"},
        {"sdf-invalid", worldOf("<model name='m'>@</model>"), "", "<link name='l'/>", ""},
        {"name-duplicate", replaceAll(robotWith("base", ""), "name='turn'", "name='@'"), "base", "turn",
         "base_joint"},
        {"urdf-invalid", replaceAll(robotWith("base", ""), "type='fixed'", "type='@'"), "revolute", "fixed",
         ""},
        {"sensor-misplaced", replaceAll(robotWith("base", ""), "</inertial>", "</inertial>@"), imu, "",
         "<gazebo reference=\"base\"><sensor"},
        {"plugin-misplaced", robotWith("base", "<sensor name='i' type='@'>" + imuPlugin + "</sensor>"),
         "contact", "imu", "", "classic-ros2"},
        {"plugin-misplaced", robotWith("base", "@"), imuPlugin, "", "", "classic-ros2"},
        {"gps-origin-missing", inWorld("<sensor name='s' type='@'/>"), "navsat", "imu",
         "<spherical_coordinates>"},
        {"noise-ineffective", inWorld(gps), "1.1132", "1e-5", ">1e-05<"},
        {"lidar-scan", inWorld(lidarWith("<max_angle>1</max_angle><resolution>@</resolution>")), "0.5", "1",
         "<resolution>1<"},
        {"lidar-misses-actors", inWorld(lidarWith("", "<max>9</max>", "@"), actor), "ray", "gpu_ray", "",
         "classic-ros1"},
        {"frame-id-unresolved",
         robotWith("base", "<sensor name='s' type='ray'><plugin name='p' filename='libgazebo_ros_laser.so'>"
                           "<robotNamespace>/a</robotNamespace><frameName>@</frameName></plugin></sensor>"),
         "base", "/base", "", "classic-ros1"}};
}

std::vector<RuleCase> allCases() {
    std::vector<RuleCase> cases;
    for (const auto group : {parserAndPluginCases, frameAndLoadingCases, opticsCases, readingAndLabelCases})
        std::ranges::move(group(), std::back_inserter(cases));
    return cases;
}

std::vector<Problem> problemsWithCode(const Document& document, const RuleCase& rule) {
    std::vector<Problem> problems = problemsOf(document, *findTarget(rule.target));
    std::erase_if(problems, [&](const Problem& problem) { return problem.code != rule.id; });
    return problems;
}

void tryCase(const Scratch& scratch, const RuleCase& rule) {
    const auto open = [&](const std::string& variant) {
        return openToRender(scratch.write("f.xml", "<!-- mine -->\n" + replaceAll(rule.text, "@", variant)));
    };
    for (const Problem& problem : problemsWithCode(open(rule.misses), rule))
        ADD_FAILURE() << "the near miss gives " << problem.text();
    Document document = open(rule.trips);
    const std::vector<Problem> found = problemsWithCode(document, rule);
    ASSERT_FALSE(found.empty());
    EXPECT_GT(found.front().where.line, 1);
    ASSERT_EQ(found.front().fix.title.empty(), rule.fixedHas.empty()) << found.front().text();
    if (rule.fixedHas.empty())
        return;
    const std::string before = document.sources().file(0).text();
    document.apply(applyFix(document, *findTarget(rule.target), found.front()));
    const std::string after = document.sources().file(0).text();
    EXPECT_THAT(after, testing::HasSubstr(rule.fixedHas));
    EXPECT_TRUE(problemsWithCode(document, rule).empty()) << after;
    EXPECT_LE(std::ranges::count_if(changedLines(document),
                                    [](const std::string& line) { return line.starts_with('-'); }),
              1)
        << after;
    document.undo();
    EXPECT_EQ(document.sources().file(0).text(), before);
}

TEST(Rules, EachTripsMissesNarrowlyAndIsClearedByItsFix) {
    const Scratch scratch;
    cv::Mat image(8, 8, CV_8UC1, cv::Scalar(255));
    image(cv::Rect(1, 1, 6, 6)) = 0;
    cv::imwrite(scratch / "bordered.png", image);
    cv::imwrite(scratch / "black.png", image(cv::Rect(1, 1, 6, 6)));
    for (const RuleCase& rule : allCases()) {
        SCOPED_TRACE(rule.id + " by '" + rule.trips + "'");
        EXPECT_NO_THROW(tryCase(scratch, rule));
    }
}

TEST(Rules, EachHasACaseAndIsInTheManual) {
    const std::string manual = readFile(projectFolder() / "docs/reference/check.md");
    for (const std::string& id : ruleIds()) {
        EXPECT_GT(std::ranges::count(allCases(), id, &RuleCase::id), 0) << id;
        EXPECT_NE(manual.find('`' + id + '`'), std::string::npos) << id;
    }
}

TEST(Rules, ACommentSilencesOneOnItsLine) {
    const Scratch scratch;
    const auto count = [&](const std::string& comment) {
        return problemsWithCode(
                   openText(scratch, worldOf(rig("\n" + comment + "\n" + sensorXml("s", "camera")))),
                   {"update-rate"})
            .size();
    };
    EXPECT_EQ(count("<!-- rigsight: ignore clip-range, update-rate -->"), 0);
    EXPECT_EQ(count("<!-- rigsight: ignore clip-range -->"), 1);
}

} // namespace
} // namespace rigsight
