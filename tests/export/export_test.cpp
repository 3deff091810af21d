#include "core/base/files/new_files.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/edits/migration/fixes.h"
#include "core/export/export_files.h"
#include "core/export/snippet.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const Target& harmonic = *findTarget("harmonic");
const Target& classic = *findTarget("classic-ros1");

/// With the sensor's own link at the origin.
View viewOnLink(const World& world, const Sensor& sensor) {
    Placement placement = place(world);
    placement.worldFromLink[sensor.link] = Pose::Identity();
    return viewOf(sensor, {kindOf(sensor), sensor.settings}, placement);
}

TEST(Export, EverySampleSensorReadsBackWithTheSameView) {
    const Scratch scratch;
    const Document rover(bundledModels() / "rover/model.sdf", {}, nullptr);
    for (const Target& target : targets()) {
        for (const SnippetFormat format : {SnippetFormat::Sdf, SnippetFormat::Urdf}) {
            for (const Sensor& sensor : rover.world().sensors) {
                SCOPED_TRACE(sensor.name + " for " + std::string(target.name));
                const Document exported =
                    openText(scratch, makeSnippet(rover.world(), sensor, target, format).document);
                const World& world = exported.world();
                EXPECT_THAT(textsOf(exported.snapshot().problems), testing::IsEmpty());
                EXPECT_EQ(world.target, target.name == "jetty" ? "ionic" : target.name);
                const View before = viewOnLink(rover.world(), sensor);
                const View after = viewOnLink(world, world.sensors.at(0));
                EXPECT_TRUE(after.lens->sameAs(*before.lens) && after.near == before.near &&
                            after.far == before.far);
                EXPECT_TRUE(after.worldFromOptical.isApprox(before.worldFromOptical, 1e-8));
                if (target.dialect == Dialect::Gz) {
                    EXPECT_THAT(world.sensors[0].settings, testing::IsSupersetOf(sensor.settings));
                }
                if (format == SnippetFormat::Urdf) {
                    EXPECT_TRUE(world.links.at(1).modelFromLink.isApprox(before.worldFromOptical, 1e-8))
                        << "the optical link";
                }
            }
        }
    }
}

TEST(Export, SpeaksEachTargetsDialect) {
    const Document rover(bundledModels() / "rover/model.sdf", {}, nullptr);
    const auto snippet = [&](const char* name, const Target& target) {
        return makeSnippet(rover.world(), rover.world().sensorNamed(name, ""), target, SnippetFormat::Sdf);
    };
    EXPECT_THAT(snippet("depth", classic).fragment,
                AllOf(HasSubstr("type=\"depth\""), HasSubstr("libgazebo_ros_openni_kinect.so"),
                      HasSubstr("<pointCloudCutoffMax>12<"), HasSubstr("<frameName>depth_optical_frame<")));
    EXPECT_THAT(snippet("depth", harmonic).fragment,
                AllOf(HasSubstr("<gz_frame_id>depth_optical_frame<"), Not(HasSubstr("libgazebo"))));
    EXPECT_THAT(bridgeYaml(snippet("depth", harmonic).topics, harmonic),
                AllOf(HasSubstr("\"/depth/image\""), HasSubstr("\"/depth/image/points\""),
                      HasSubstr("\"/depth/camera_info\"")));
    EXPECT_THAT(snippet("thermal", classic).fragment, Not(HasSubstr("gz::sim")));
    EXPECT_THAT(textsOf(snippet("boxes", classic).notes),
                testing::Contains(HasSubstr("no bounding-box camera")));
}

TEST(Export, RefreshesAPluginsCalibrationAndWarnsOfSharedTopics) {
    const Scratch scratch;
    const Document document = openText(
        scratch, worldOf(rig(sensorXml("a", "camera", "",
                                       "<topic>left</topic><plugin "
                                       "filename='libgazebo_ros_camera.so'><Cx>7</Cx><focalLength>9</"
                                       "focalLength><hackBaseline>2</hackBaseline></plugin>") +
                             sensorXml("b", "camera", "", "<topic>right</topic>"))));
    const auto snippet = [&](const Target& target) {
        return makeSnippet(document.world(), document.world().sensors[0], target, SnippetFormat::Sdf, "",
                           topicPublishersOf(document.world(), target));
    };
    EXPECT_THAT(snippet(classic).fragment,
                AllOf(HasSubstr("<Cx>49.5<"), HasSubstr("<focalLength>0<"), HasSubstr("<hackBaseline>2<")));
    EXPECT_THAT(textsOf(snippet(harmonic).notes),
                testing::Contains(HasSubstr("'b' also publishes on '/camera_info'")));
}

TEST(Export, KeepsTheUsersFramesTopicsAndUnknownTags) {
    const Scratch scratch;
    const Document document =
        openText(scratch, R"(<robot name="r" xmlns:my="urn:x"><link name="a&amp;b"/><link name="optical"/>
      <joint name="j" type="fixed"><parent link="a&amp;b"/><child link="optical"/><origin rpy="-1.5708 0 -1.5708"/></joint>
      <gazebo reference="a&amp;b"><sensor name="&lt;c&quot;" type="camera"><my:note>hi</my:note>
        <plugin name="p" filename="libgazebo_ros_camera.so"><cameraName>front</cameraName><frameName>optical</frameName></plugin>
      </sensor></gazebo></robot>)");
    const Snippet snippet =
        makeSnippet(document.world(), document.world().sensors[0], harmonic, SnippetFormat::Urdf);
    EXPECT_THAT(snippet.fragment,
                AllOf(HasSubstr("<topic>front/image_raw<"), HasSubstr("<optical_frame_id>optical<"),
                      HasSubstr("<my:note>hi<"), HasSubstr("xmlns:my="), Not(HasSubstr("<joint")),
                      Not(HasSubstr("<plugin"))));
    EXPECT_EQ(openText(scratch, snippet.document).world().sensors.at(0).id, "r::a&b::<c\"");
}

/// Writes it, checks each file that Rigsight can open, and returns the folder.
fs::path exportAndCheck(const Scratch& scratch, const Document& document, const ExportRequest& request) {
    fs::remove_all(scratch / "out");
    const Export result = exportOf(document, request);
    writeNewFiles(result.files, scratch / "out", false);
    for (const FileContent& file : result.files)
        if (const std::string ending = file.path.extension();
            ending == ".sdf" || ending == ".urdf" || ending == ".xacro") {
            for (const Problem& problem :
                 problemsOf(Document(scratch / "out" / file.path, {}, nullptr), *request.target))
                EXPECT_TRUE(problem.severity != Severity::Error &&
                            problem.code.find("frame-") == std::string::npos &&
                            problem.code != "resource-not-found")
                    << request.target->name << ": " << problem.text() << '\n'
                    << file.bytes;
        }
    return scratch / "out";
}

TEST(Export, EveryKindPassesCheckInEveryTargetAndFormat) {
    const Scratch scratch;
    const Document everyKind(projectFolder() / "tests/interop/world.sdf", {}, nullptr);
    for (const Target& target : targets()) {
        for (const SnippetFormat format : {SnippetFormat::Sdf, SnippetFormat::Urdf, SnippetFormat::Xacro})
            exportAndCheck(scratch, everyKind, {&target, format});
        exportAndCheck(scratch, everyKind, {&target, SnippetFormat::Sdf, true});
    }
}

TEST(Export, AWholeModelKeepsItsSensorsPlacesMassAndMeshesInEitherFormat) {
    const Scratch scratch;
    const auto massOf = [](const World& world) {
        double mass = 0;
        for (const Link& link : world.links)
            mass += link.inertial ? link.inertial->mass : 0;
        return mass;
    };
    for (const char* sample : {"rover/model.sdf", "arm/arm.urdf.xacro"})
        for (const auto& [format, name] :
             {std::pair{SnippetFormat::Sdf, "model.sdf"}, {SnippetFormat::Urdf, "robot.urdf"}}) {
            const Document original(bundledModels() / sample, {}, nullptr);
            const Document copy(exportAndCheck(scratch, original, {&harmonic, format, true}) / name, {},
                                nullptr);
            const World& before = original.world();
            const World& after = copy.world();
            EXPECT_NEAR(massOf(after), massOf(before), 1e-9);
            Overrides bent;
            for (const Joint& joint : before.joints)
                bent.jointPositions[joint.id] = 0.3;
            for (const Sensor& sensor : before.sensors) {
                const Sensor& own = after.sensorNamed(sensor.name, "");
                EXPECT_TRUE(worldFromSensorOf(own, {kindOf(own), own.settings}, place(after, bent))
                                .isApprox(worldFromSensorOf(sensor, {kindOf(sensor), sensor.settings},
                                                            place(before, bent)),
                                          1e-7))
                    << sensor.name << " in " << name;
            }
            for (const Reference& reference : after.references)
                EXPECT_THAT(reference.file, testing::StartsWith(scratch / "out/assets"));
        }
}

TEST(Export, AMacroTakesItsParametersAndOddNamesStayText) {
    const Scratch scratch;
    const Document document =
        openText(scratch, worldOf("<model name='m'><link name='a&lt;${x}'>" +
                                  sensorXml("c\"&amp;$(y)", "camera", "", "<topic>t'&lt;${z}/image</topic>") +
                                  "</link></model>"));
    const fs::path out = exportAndCheck(scratch, document, {&harmonic, SnippetFormat::Xacro});
    const Export result = exportOf(document, {&harmonic, SnippetFormat::Xacro});
    const std::string example = readFile(out / result.files.at(1).path);
    const std::string twice = replaceAll(
        example, "</robot>",
        "<xacro:c____y__sensor parent='a&lt;$${x}' prefix='rear_' width='64' xyz='-1 0 0'/></robot>");
    const Document robot(scratch.write("out/twice.xacro", twice), {}, nullptr);
    const Sensor& rear = robot.world().sensorNamed("rear_c\"&$(y)", "");
    EXPECT_EQ(robot.world().links.at(0).name, "a<${x}");
    EXPECT_EQ(std::get<std::string>(rear.settings.at("topic")), "rear_t'<${z}/image");
    EXPECT_EQ(std::get<double>(rear.settings.at("camera/image/width")), 64);
    EXPECT_EQ(robot.world().links[rear.link].modelFromLink.translation().x(), -1);
    EXPECT_THAT(readFile(out / "bridge.yaml"), HasSubstr("\"/t'<${z}/image\""));
}

} // namespace
} // namespace rigsight
