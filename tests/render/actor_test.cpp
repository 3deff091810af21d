// Skeletal animation, judged on a bar whose upper half turns, and on the bundled person.

#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/model/kinematics/placement.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "tests/support/verbs.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

/// A strip from z = 0 to 2. Its top edge follows the bone `upper`, which turns 90° about X at z = 1 in one
/// second.
constexpr std::string_view bendingBar = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
 <source id="p"><float_array id="pa" count="12">-0.1 0 0 0.1 0 0 0.1 0 2 -0.1 0 2</float_array><technique_common>
  <accessor source="#pa" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
 <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
 <triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles></mesh></geometry></library_geometries>
<library_controllers><controller id="c"><skin source="#g">
 <source id="j"><Name_array id="ja" count="2">lower upper</Name_array><technique_common><accessor source="#ja" count="2"><param name="JOINT" type="name"/></accessor></technique_common></source>
 <source id="b"><float_array id="ba" count="32">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 -1 0 0 0 1</float_array><technique_common>
  <accessor source="#ba" count="2" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
 <source id="w"><float_array id="wa" count="1">1</float_array><technique_common><accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
 <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
 <vertex_weights count="4"><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/>
  <vcount>1 1 1 1</vcount><v>0 0 0 0 1 0 1 0</v></vertex_weights></skin></controller></library_controllers>
<library_animations><animation id="a">
 <source id="t"><float_array id="ta" count="2">0 1</float_array><technique_common><accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
 <source id="m"><float_array id="ma" count="32">1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 1 1 0 0 0 0 0 -1 0 0 1 0 1 0 0 0 1</float_array><technique_common>
  <accessor source="#ma" count="2" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
 <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#m"/></sampler>
 <channel source="#s" target="upper/transform"/></animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
 <node id="lower" name="lower" sid="lower" type="JOINT"><matrix sid="transform">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>
  <node id="upper" name="upper" sid="upper" type="JOINT"><matrix sid="transform">1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 1</matrix></node></node>
 <node id="n"><instance_controller url="#c"><skeleton>#lower</skeleton></instance_controller></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";

Bounds boundsAt(const Document& document, double time) {
    const Scene scene(document.snapshot().world, place(document.world(), {.time = time}), *document.assets());
    Bounds bounds;
    for (const Instance& instance : scene.instances())
        bounds.extend(tightBounds(instance, Pose::Identity()));
    return bounds;
}

TEST(ActorSkins, VerticesFollowTheirBonesAndTheAnimationRepeats) {
    const Scratch scratch;
    scratch.write("bar.dae", bendingBar);
    const Document document = openToRender(
        scratch.write("w.sdf", worldOf("<actor name='a'><skin><filename>bar.dae</filename></skin></actor>")));
    for (const auto& [time, angle] : {std::pair{0.0, 0.0}, {0.5, pi / 4}, {2.0 / 3, pi / 3}, {1.5, pi / 4}}) {
        EXPECT_NEAR(boundsAt(document, time).max().z(), 1 + std::cos(angle), 1e-4) << time;
        EXPECT_NEAR(boundsAt(document, time).min().y(), -std::sin(angle), 1e-4) << time;
    }
}

TEST(ActorSkins, AHeatSignatureThatWouldCrashGazeboIsAnError) {
    const Scratch scratch;
    scratch.write("bar.dae", bendingBar);
    scratch.write(
        "w.sdf",
        worldOf("<actor name='a'><skin><filename>bar.dae</filename></skin><plugin "
                "filename='gz-sim-thermal-system' "
                "name='gz::sim::systems::Thermal'><heat_signature>h.png</heat_signature></plugin></actor>"));
    const Outcome outcome = runRigsight(scratch, {"check", "w.sdf"});
    EXPECT_THAT(outcome.out + outcome.err,
                testing::HasSubstr("error: Temperature is not applied: Gazebo Sim crashes"));
}

using BundledPerson = VerbTest;

TEST_F(BundledPerson, ItsBoxAndItsHeatFollowAWavingArm) {
    scratch.write("w.sdf", worldOf(rig(sensorXml("s", "thermal") + sensorXml("boxes", "boundingbox"))));
    run({"add", "w.sdf", "--person", "waving", "--pose", "3.5 0 -1 0 0 180deg"});
    const Document document = openToRender(scratch / "w.sdf");
    std::set<int> widths;
    for (const double time : {0.0, 0.2, 0.4, 0.6}) {
        const Measurement heat = measureAt(document, time);
        const Image<uint16_t>& counts = imageOf<uint16_t>(heat, "thermal");
        Eigen::AlignedBox2d warm;
        for (int y = 0; y < counts.height(); ++y)
            for (int x = 0; x < counts.width(); ++x)
                if (counts.at(x, y) > 29'300)
                    warm.extend(Vec2(x, y));
        EXPECT_NEAR(*std::max_element(counts.data(), counts.data() + counts.size()) / 100.0 - zeroCelsius, 35,
                    2)
            << "bare skin";
        const Measurement boxes = Frame(document.snapshot().world, *document.assets(), {.time = time}, {})
                                      .measure(document.world().sensorNamed("boxes", ""));
        const auto& box = boxes.get<BoxesReading>("boxes").boxes.at(0);
        EXPECT_NEAR(box.pixels.sizes().x(), warm.sizes().x() + 1, 1.01) << time;
        widths.insert(static_cast<int>(warm.sizes().x()));
    }
    EXPECT_GT(*widths.rbegin() - *widths.begin(), 2) << "the arm moves";
}

TEST_F(BundledPerson, TheFootOnTheGroundDoesNotSlide) {
    scratch.write("w.sdf", worldOf(""));
    run({"add", "w.sdf", "--person", "standing"});
    for (const char* speed : {"0.6", "1.5"}) {
        run({"route", isFile(scratch / "w.rigsight.yaml") ? "w.rigsight.yaml" : "w.sdf", "--model", "person",
             "--waypoints", "0 0, 10 0", "--speed", speed});
        const Document document = openToRender(scratch / "w.rigsight.yaml");
        // The rearmost point is a heel. It rests while its foot carries the body, and then swings forwards.
        int resting = 0;
        const double step = 0.02 / *parseNumber(speed);
        for (int i = 0; i < 100; ++i)
            resting += std::abs(boundsAt(document, (i + 1) * step).min().x() -
                                boundsAt(document, i * step).min().x()) < 0.008
                           ? 1
                           : 0;
        EXPECT_GT(resting, 30) << speed;
    }
}

} // namespace
} // namespace rigsight
