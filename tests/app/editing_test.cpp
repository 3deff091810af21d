#include "tests/support/program.h"
#include "tests/support/worlds.h"

#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using testing::HasSubstr;

TEST(EditingVerbs, EachPrintsItsDiffOnADryRunAndOtherwiseSaves) {
    const Scratch scratch;
    scratch.write("w.sdf",
                  worldOf(prop("crate", "3 0 0 0 0 0", boxOf("1 1 1")) + rig(sensorXml("cam", "camera"))));
    scratch.write("part.xml", "<sensor name='${name}' type='imu'/>");
    const std::vector<std::pair<std::vector<std::string>, std::string>> steps{
        {{"add", "--link", "rig::link", "--name", "heat", "--type", "thermal"},
         "<sensor name='heat' type='thermal'>"},
        {{"add", "--model", "rig", "--fragment", "part.xml", "--arg", "name=gyro"},
         "<sensor name='gyro' type='imu'/>"},
        {{"duplicate", "--sensor", "cam"}, "name='cam_2'"},
        {{"rename", "--sensor", "cam_2", "--name", "spare"}, "name='spare'"},
        {{"label", "--model", "crate", "--label", "9"}, "<label>9</label>"},
        {{"heat", "--model", "crate", "--link", "link", "--visual", "visual", "--temperature", "-5C"},
         "<temperature>268.15</temperature></plugin></visual>"},
        {{"move", "--model", "crate", "--by", "-1 0 20cm"}, "<pose>2 0 0.2 0 0 0</pose>"},
        {{"remove", "--sensor", "cam"}, "name='spare'"}};
    for (auto [arguments, expected] : steps) {
        SCOPED_TRACE(arguments[0]);
        const std::string before = scratch.read("w.sdf");
        arguments.insert(arguments.end(), {"w.sdf", "--dry-run"});
        EXPECT_THAT(runRigsight(scratch, arguments).out, testing::StartsWith("--- w.sdf\n+++ w.sdf\n@@"));
        EXPECT_EQ(scratch.read("w.sdf"), before);
        arguments.pop_back();
        const Outcome outcome = runRigsight(scratch, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(scratch.read("w.sdf"), HasSubstr(expected));
    }
    EXPECT_THAT(scratch.read("w.sdf"), testing::Not(HasSubstr("name='cam'")));
    EXPECT_EQ(runRigsight(scratch, {"move", "w.sdf", "--model", "crate"}).status, 2);
    EXPECT_THAT(runRigsight(scratch, {"label", "w.sdf", "--link", "link", "--label", "1"}).err,
                HasSubstr("use one of: crate::link, rig::link"));
}

TEST(EditingVerbs, CopyAnOpenedFileThatIsInstalled) {
    const Scratch prefix;
    const Scratch mine;
    const std::string original = "<sdf version='1.9'>" + rig(sensorXml("cam", "camera")) + "</sdf>";
    createFolder(prefix / "share/ament_index");
    const std::string file = prefix.write("share/bot/bot.sdf", original);
    EXPECT_THAT(runRigsight(mine, {"set", file, "--sensor", "cam", "update_rate=3"}).err,
                HasSubstr("--copy copies it into the current folder"));
    EXPECT_EQ(runRigsight(mine, {"set", file, "--sensor", "cam", "update_rate=3", "--copy"}).status, 0);
    EXPECT_THAT(mine.read("bot.sdf"), HasSubstr("<update_rate>3</update_rate>"));
    EXPECT_EQ(readFile(file), original);
}

TEST(Info, ListsWhatItDoesNotKnowAndWhereGazeboPutsASensor) {
    const Scratch scratch;
    scratch.write("r.urdf", R"(<robot name="r"><link name="a"/><link name="b"/>
      <joint name="j" type="fixed"><parent link="a"/><child link="b"/><origin xyz="1 0 0" rpy="0 0 1.5707963267948966"/></joint>
      <gazebo><plugin name="mystery" filename="libmystery.so"/></gazebo>
      <gazebo reference="b"><sensor name="nose" type="smell"><pose>2 0 0 0 0 0</pose></sensor></gazebo></robot>)");
    const auto info = nlohmann::json::parse(runRigsight(scratch, {"info", "r.urdf", "--json"}).out);
    EXPECT_EQ(info["plugins"][0]["filename"], "libmystery.so");
    EXPECT_EQ(info["plugins"][0]["line"], 3);
    EXPECT_EQ(info["sensors"][0]["type"], "smell");
    EXPECT_EQ(info["sensors"][0]["lumped"]["link"], "a");
    EXPECT_THAT(info["sensors"][0]["lumped"]["pose"].get<std::vector<double>>(),
                testing::Pointwise(testing::DoubleNear(1e-12), {1.0, 2.0, 0.0, 0.0, 0.0, pi / 2}));
}

TEST(BadInput, AJpegThatClaimsAnAbsurdSizeIsRefusedByItsHeader) {
    const Scratch scratch;
    scratch.write("huge.jpg",
                  std::string("\xFF\xD8\xFF\xC0\x00\x0B\x08\x7F\xFF\x7F\xFF\x01\x01\x11\x00", 15));
    scratch.write(
        "w.sdf",
        worldOf(prop("p", "0 0 0 0 0 0", boxOf("1 1 1"),
                     "<material><pbr><metal><albedo_map>huge.jpg</albedo_map></metal></pbr></material>")));
    EXPECT_THAT(runRigsight(scratch, {"info", "w.sdf"}).err,
                testing::AllOf(HasSubstr("w.sdf:2: warning"), HasSubstr("32767x32767; the limit is 16384")));
}

} // namespace
} // namespace rigsight
