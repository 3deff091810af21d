// No verb loses an edit, replaces an input, or lets out more than it was asked to.

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "tests/support/datasets.h"
#include "tests/support/verbs.h"

#include <fmt/format.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rigsight {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Safety : public VerbTest {
protected:
    /// `$0` is the program.
    Outcome shell(const std::string& script) {
        return runCommand(scratch, {"/bin/bash", "-c", script, programFile()});
    }
    std::vector<std::string> filesIn(const std::string& folder) const {
        std::vector<std::string> names;
        for (const fs::path& file : filesBelow(scratch / folder))
            names.push_back(file.lexically_relative(scratch / folder));
        return names;
    }
    static std::string encoded(const std::string& ending, int width = 8, int height = 8) {
        std::vector<uint8_t> bytes;
        cv::imencode(ending, cv::Mat(height, width, CV_8UC3, cv::Scalar(0, 0, 255)), bytes);
        return {bytes.begin(), bytes.end()};
    }

    const Variable state{"XDG_STATE_HOME", scratch / "state"};
    const std::string world =
        worldOf(prop("box", "3 0 0 0 0 0", boxOf("1 1 1"), "", 1) + rig(sensorXml("cam", "camera")));
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
};

TEST_F(Safety, OfTwoWritersBothAreKeptOrOneIsRefused) {
    for (int round = 0; round < 15; ++round) {
        scratch.write("w.sdf", world);
        const std::string statuses = shell("$0 set w.sdf --sensor cam update_rate=77 >&2 & $0 set w.sdf "
                                           "--sensor cam topic=both >&2; b=$?; wait $!; printf $?$b")
                                         .out;
        EXPECT_EQ(scratch.read("w.sdf").find(">77<") != std::string::npos, statuses.at(0) == '0');
        EXPECT_EQ(scratch.read("w.sdf").find(">both<") != std::string::npos, statuses.at(1) == '0');
    }
}

TEST_F(Safety, AKillBetweenTwoFilesLeavesBothAsTheyWere) {
    const auto part = [](const std::string& name) {
        return fmt::format("<robot xmlns:xacro='http://www.ros.org/wiki/xacro'><gazebo reference='b'><sensor "
                           "name='{0}' type='camera'><camera/>"
                           "<plugin name='{0}' "
                           "filename='libgazebo_ros_camera.so'><cameraName>{0}</cameraName></plugin></"
                           "sensor></gazebo></robot>",
                           name);
    };
    scratch.write("r/a.xacro", part("a"));
    scratch.write("r/b.xacro", part("b"));
    scratch.write("r/main.xacro",
                  "<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'><link "
                  "name='b'><inertial><mass value='1'/></inertial></link>"
                  "<xacro:include filename='a.xacro'/><xacro:include filename='b.xacro'/></robot>");
    const auto before = contentsOf(scratch / "r");
    const Outcome killed = shell("strace -f -o /dev/null -e trace=rename -e inject=rename:signal=KILL:when=2 "
                                 "$0 migrate r/main.xacro --target harmonic; echo $?");
    EXPECT_THAT(killed.out, HasSubstr("137")) << killed.err;
    EXPECT_EQ(contentsOf(scratch / "r"), before);
}

TEST_F(Safety, AnInterruptedSaveOfOneFileLeavesNothingBehind) {
    scratch.write("r/w.sdf", world);
    const auto before = contentsOf(scratch / "r");
    const Outcome stopped = shell("strace -f -o /dev/null -e trace=fsync -e inject=fsync:signal=KILL:when=2 "
                                  "$0 set r/w.sdf --sensor cam update_rate=77; echo $?");
    EXPECT_THAT(stopped.out, HasSubstr("137")) << stopped.err;
    EXPECT_EQ(contentsOf(scratch / "r"), before);
}

TEST_F(Safety, SavingKeepsHardLinks) {
    fs::create_hard_link(scratch.write("w.sdf", world), scratch / "twin.sdf");
    run({"set", "w.sdf", "--sensor", "cam", "update_rate=77"});
    EXPECT_THAT(scratch.read("twin.sdf"), HasSubstr(">77<"));
    EXPECT_EQ(fs::hard_link_count(scratch / "w.sdf"), 2);
}

TEST_F(Safety, NoOutputOptionReplacesAnInput) {
    scratch.write("cam_rgb.png", encoded(".png"));
    scratch.write(
        "w.sdf",
        replaceAll(
            world, "</visual>",
            "<material><pbr><metal><albedo_map>cam_rgb.png</albedo_map></metal></pbr></material></visual>"));
    run({"record", "w.sdf", "--frames", "1", "--out", "d"});
    const auto before = contentsOf(scratch.folder());
    for (const std::string command :
         {"record w.sdf --frames 1 --sheet w.sdf", "record w.sdf --frames 1 --sheet cam_rgb.png",
          "render w.sdf --out .", "coverage w.sdf --map cam_rgb.png",
          "play d --frame 0 --out d/coco/images/cam_000000.png", "play d --frame 0 --out d/manifest.json"}) {
        EXPECT_NE(shell("$0 " + command).status, 0) << command;
        for (const auto& [name, digest] : contentsOf(scratch.folder()))
            EXPECT_TRUE(name.starts_with(".") || name.find("std") != std::string::npos ||
                        (before.contains(name) && before.at(name) == digest))
                << command << ": " << name;
    }
}

TEST_F(Safety, AFullStandardOutputIsAFailure) {
    scratch.write("w.sdf", world);
    for (const std::string command : {"expand w.sdf", "export w.sdf", "info w.sdf --json", "presets"})
        EXPECT_EQ(shell("$0 " + command + " >/dev/full").status, 1) << command;
}

TEST_F(Safety, NewFilesOfASymlinkInstallGoBesideItsSource) {
    createFolder(scratch / "install/share/ament_index");
    createFolder(scratch / "install/share/p");
    fs::create_symlink(scratch.write("src/w.sdf", world), scratch / "install/share/p/w.sdf");
    run({"keyframe", "install/share/p/w.sdf", "--model", "rig", "--time", "1", "--pose", "1 0 0 0 0 0"});
    EXPECT_THAT(filesIn("src"), ElementsAre("w.rigsight.yaml", "w.sdf"));
}

TEST_F(Safety, AProjectFollowsARenameAndBlocksARemoval) {
    scratch.write("w.sdf", world);
    scratch.write("p.rigsight.yaml", "version: 1\nmodel: w.sdf\nrecord: {sensors: [cam], frames: "
                                     "1}\nrandomise:\n  viewpoint: {target: box}\n");
    run({"rename", "p.rigsight.yaml", "--model", "box", "--name", "crate"});
    run({"rename", "p.rigsight.yaml", "--sensor", "cam", "--name", "eye"});
    run({"record", "p.rigsight.yaml", "--out", "d"});
    EXPECT_THAT(refusal(1, {"remove", "p.rigsight.yaml", "--model", "crate"}),
                HasSubstr("p.rigsight.yaml:5"));
}

TEST_F(Safety, AWholeExportStandsAloneHoweverItsFilesAreNamed) {
    scratch.write("sun/model.sdf", "<sdf version='1.6'><light name='sun' type='directional'/></sdf>");
    scratch.write("a.obj", "o /home/ann/a\nmtllib \\\n a.mtl\nusemtl m\n" + triangle);
    scratch.write("a.mtl", "newmtl m\nmap_Kd skin.jfif\n");
    scratch.write("skin.jfif", encoded(".jpg").insert(2, std::string("\xFF\xFE\0\x0D/home/ann/x", 15)));
    scratch.write("b.gltf",
                  R"({"buffers": [{"uri": "buffer0", "byteLength": 8}, {"uri": "notes", "byteLength": 1}]})");
    scratch.write("buffer0", "12345678");
    scratch.write("notes", "private words");
    scratch.write("c.dae", "<COLLADA><image><init_from><![CDATA[c.png]]></init_from></image></COLLADA>");
    scratch.write("c.png", encoded(".png"));
    std::string content = "<include><uri>sun</uri><name>noon</name></include>"
                          "<plugin name='p' filename='/opt/ann/libp.so'><a>-v --cfg=/mnt/ann/x.cfg</a>"
                          "<b>file:///home/ann/a b.txt</b></plugin>";
    for (const std::string mesh : {"a.obj", "b.gltf", "c.dae"})
        content += prop(mesh.substr(0, 1), "3 0 0 0 0 0", "<mesh><uri>" + mesh + "</uri></mesh>");
    scratch.write("w.sdf", worldOf(content));
    run({"export", "w.sdf", "--whole", "--target", "classic-ros1", "--out", "e"});
    EXPECT_THAT(filesIn("e/assets"), testing::UnorderedElementsAre("a.obj", "a.mtl", "skin.jfif", "b.gltf",
                                                                   "buffer0", "c.dae", "c.png"));
    EXPECT_THAT(scratch.read("e/world.sdf"), HasSubstr("<light name=\"noon\""));
    for (const std::string& name : filesIn("e"))
        EXPECT_THAT(scratch.read("e/" + name), Not(HasSubstr("/ann/"))) << name;
}

TEST_F(Safety, AWholeExportHasWhatTheModelUsesAndNothingOfItsMachine) {
    const std::string here = scratch.folder();
    scratch.write("ws/pkg/package.xml", "<package><name>pkg</name></package>");
    scratch.write("ws/pkg/meshes/part.obj",
                  "# from " + here + "/part.blend\nmtllib part.mtl\nusemtl m\n" + triangle);
    scratch.write("ws/pkg/meshes/part.mtl",
                  "newmtl m\nmap_Kd " + here + "/art/my skin.png\nmap_Ks " + here + "/private.txt\n");
    for (const std::string name : {"art/my skin.png", "ws/pkg/meshes/unused.png", "ws/pkg/scripts/wood.png",
                                   "ws/pkg/scripts/secret.png", "ws/pkg/bumps.png"})
        scratch.write(name, encoded(".png"));
    scratch.write("private.txt", "secret");
    scratch.write("ws/pkg/scripts/private.txt", "secret");
    scratch.write("ws/pkg/scripts/all.material",
                  "material Base { technique { pass { texture_unit {\n texture wood.png\n } } } }\nmaterial "
                  "Wood : Base { }\n"
                  "material Other { technique { pass { texture_unit {\n texture secret.png\n } } } }\n");
    scratch.write("ws/pkg/control.yaml", "rate: 5\n");
    scratch.write(
        "ws/pkg/w.sdf",
        worldOf(
            prop("a", "3 0 0 0 0 0", "<mesh><uri>file://" + here + "/ws/pkg/meshes/part.obj</uri></mesh>") +
            prop("b", "3 0 0 0 0 0", boxOf("1 1 1"),
                 "<material><script><uri>package://pkg/scripts</uri><name>Wood</name></script></material>") +
            prop("c", "3 0 0 0 0 0", boxOf("1 1 1"),
                 "<material><pbr><metal><normal_map>package://pkg/bumps.png</normal_map></metal></pbr></"
                 "material>") +
            replaceAll(rig(""), "</model>",
                       "<plugin name='p' filename='" + here + "/ws/pkg/libmine.so'><parameters>" + here +
                           "/ws/pkg/control.yaml</parameters>"
                           "<log>" +
                           here + "/ws/pkg/run.log</log><frame>/base/link</frame></plugin></model>")));
    run({"export", "ws/pkg/w.sdf", "--whole", "--target", "classic-ros1", "--out", "e"});
    EXPECT_THAT(filesIn("e/assets"),
                testing::UnorderedElementsAre("my_skin.png", "pkg/bumps.png", "pkg/control.yaml",
                                              "pkg/meshes/part.mtl", "pkg/meshes/part.obj",
                                              "pkg/scripts/all.material", "pkg/scripts/wood.png"));
    for (const std::string& name : filesIn("e"))
        EXPECT_THAT(scratch.read("e/" + name), testing::AllOf(Not(HasSubstr(here)), Not(HasSubstr("secret"))))
            << name;
    EXPECT_THAT(scratch.read("e/world.sdf"), HasSubstr("<frame>/base/link<"));
    fs::remove_all(scratch / "ws");
    fs::remove_all(scratch / "art");
    EXPECT_THAT(runRigsight(scratch, {"render", "e/world.sdf", "--overview", "--out", "o"}).err,
                testing::IsEmpty());
}

TEST_F(Safety, FindTakesThePackageAndNotItsPythonModule) {
    scratch.write("src/cart/package.xml", "<package><name>cart</name></package>");
    scratch.write("src/cart/cart/__init__.py", "");
    scratch.write("src/cart/urdf/base.xacro", "<robot><link name='base'/></robot>");
    scratch.write("src/cart/urdf/cart.xacro",
                  "<robot name='c' xmlns:xacro='http://www.ros.org/wiki/xacro'><xacro:include "
                  "filename='$(find cart)/urdf/base.xacro'/></robot>");
    EXPECT_EQ(json({"info", "src/cart/urdf/cart.xacro"})["links"], 1);
}

TEST_F(Safety, AModelThatMustBeGeneratedSaysSo) {
    scratch.write("copter/model.config",
                  "<model><name>copter</name><sdf version='1.6'>copter.sdf</sdf></model>");
    scratch.write("copter/copter.sdf.jinja", "");
    scratch.write("w.sdf", worldOf("<include><uri>model://copter</uri></include>"));
    EXPECT_THAT(runRigsight(scratch, {"info", "w.sdf"}).err,
                HasSubstr("copter.sdf must be generated from copter.sdf.jinja"));
}

TEST_F(Safety, AStrayByteInACommentIsKeptAndElsewhereIsAnErrorAtItsLine) {
    scratch.write("würfel.obj", triangle);
    const std::string text =
        "<!-- 20\xB0 -->\n" + replaceAll(world, boxOf("1 1 1"), "<mesh><uri>würfel.obj</uri></mesh>");
    scratch.write("w.sdf", text);
    EXPECT_EQ(runRigsight(scratch, {"render", "w.sdf", "--out", "o"}).err, "");
    run({"rename", "w.sdf", "--sensor", "cam", "--name", "eye"});
    EXPECT_EQ(scratch.read("w.sdf"), replaceAll(text, "'cam'", "'eye'"));
    scratch.write("w.sdf", "\n" + replaceAll(world, "'cam'", "'c\xE4m'"));
    EXPECT_THAT(refusal(1, {"info", "w.sdf"}), testing::AllOf(HasSubstr("w.sdf:4: error"), HasSubstr("E4")));
}

TEST_F(Safety, AMisleadingCalibrationIsRefusedOrRemarkedOn) {
    scratch.write("w.sdf", world);
    const auto take = [&](const std::string& matrix, const std::string& distortion) {
        scratch.write("c.yaml",
                      "image_width: 100\nimage_height: 80\ncamera_matrix: {rows: 3, cols: 3, data: [" +
                          matrix + "]}\ndistortion_coefficients: {rows: 1, cols: 4, data: [" + distortion +
                          "]}\n");
        const Outcome outcome =
            runRigsight(scratch, {"set", "w.sdf", "--sensor", "cam", "--calibration", "c.yaml"});
        return std::to_string(outcome.status) + outcome.err + outcome.out;
    };
    EXPECT_THAT(take("90, 0, 0, 0, 90, 0, 50, 40, 1", "0, 0, 0, 0"),
                testing::AllOf(testing::StartsWith("1"), HasSubstr("transposed")));
    EXPECT_THAT(take("90, 0, 50, 0, 90, 40, 0, 0, 1", "0,1, 0, 0, 0"),
                testing::AllOf(testing::StartsWith("1"), HasSubstr("decimal comma")));
    EXPECT_THAT(take("90, 0, 50, 0, 90, 40, 0, 0, 1", "0.1, 0, 0.001, 0"),
                testing::AllOf(testing::StartsWith("0"), HasSubstr("fisheye")));
}

TEST_F(Safety, APhotoIsPlayedAsItsExifOrientationTurnsIt) {
    const std::string turned = "\xFF\xE1\0\x22"s
                               "Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
    scratch.write("images/train/a.jpg", encoded(".jpg", 200, 100).insert(2, turned));
    scratch.write("labels/train/a.txt", "0 0.25 0.1 0.2 0.1\n");
    scratch.write("data.yaml", "train: images/train\nnames: [thing]\n");
    EXPECT_EQ(json({"play", "data.yaml", "--frame", "0"})["boxes"][0]["box"],
              nlohmann::json({15, 10, 35, 30}));
}

TEST_F(Safety, AFolderOfMeshesHasOneUnitAndKeepsBopsIds) {
    for (const auto& [name, size] : {std::pair{"nut", 5.5}, {"obj_000005", 600.0}, {"panel", 900.0}})
        scratch.write(
            fmt::format("m/{}.obj", name),
            fmt::format("v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nv 0 0 {0}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                        size));
    EXPECT_THAT(run({"new", "--meshes", "m", "--out", "p"}), HasSubstr("from 5.5 mm to 900 mm"));
    EXPECT_THAT(scratch.read("p/m.rigsight.yaml"), HasSubstr("  1: nut\n  2: panel\n  5: obj_000005\n"));
}

} // namespace
} // namespace rigsight
