#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/formats/snippet.h"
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
    const Document rover(sampleRover(), {}, nullptr);
    for (const Target& target : {harmonic, classic}) {
        for (const SnippetFormat format : {SnippetFormat::Sdf, SnippetFormat::Urdf}) {
            for (const Sensor& sensor : rover.world().sensors) {
                SCOPED_TRACE(sensor.name + " for " + std::string(target.name));
                const Document exported =
                    openText(scratch, makeSnippet(rover.world(), sensor, target, format).document);
                const World& world = exported.world();
                EXPECT_THAT(textsOf(exported.snapshot().problems), testing::IsEmpty());
                EXPECT_EQ(world.target, target.name);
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
    const Document rover(sampleRover(), {}, nullptr);
    const auto snippet = [&](const char* name, const Target& target) {
        return makeSnippet(rover.world(), rover.world().sensorNamed(name, ""), target, SnippetFormat::Sdf);
    };
    EXPECT_THAT(snippet("depth", classic).fragment,
                AllOf(HasSubstr("type=\"depth\""), HasSubstr("libgazebo_ros_openni_kinect.so"),
                      HasSubstr("<pointCloudCutoffMax>12<"), HasSubstr("<frameName>depth_optical_frame<")));
    EXPECT_THAT(snippet("depth", harmonic).fragment,
                AllOf(HasSubstr("<gz_frame_id>depth_optical_frame<"), Not(HasSubstr("libgazebo"))));
    EXPECT_THAT(snippet("depth", harmonic).bridge,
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
        return makeSnippet(document.world(), document.world().sensors[0], target, SnippetFormat::Sdf);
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
                      Not(HasSubstr("<plugin")),
                      HasSubstr("with its cameraName, frameName; it is left out")));
    EXPECT_EQ(openText(scratch, snippet.document).world().sensors.at(0).id, "r::a&b::<c\"");
}

} // namespace
} // namespace rigsight
