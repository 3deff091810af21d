#include "core/base/random/rng.h"
#include "core/base/text.h"
#include "core/base/threads/run_program.h"
#include "tests/support/datasets.h"
#include "tests/support/program.h"

#include <fmt/core.h>

#include <csignal>
#include <sys/wait.h>
#include <thread>

namespace rigsight {
namespace {

using testing::HasSubstr;

class RecordVerb : public testing::Test {
protected:
    void SetUp() override {
        openWithProject(
            scratch,
            prop("floor", "0 0 -1 0 0 0", boxOf("9 9 1")) +
                prop("a", "9 0 0 0 0 0", boxOf("1 0.5 0.3"), "", 1) +
                prop("b", "9 5 0 0 0 0", boxOf("0.4 0.4 0.4"), "", 2) +
                rig(sensorXml("c", "rgbd", "<image><width>48</width><height>32</height></image>") +
                    "<sensor name='i' type='imu'/>"),
            "record: {formats: [native, coco, yolo, voc, kitti, bop, gazebo, mcap, rosbag], splits: {train: "
            "3, val: 1}}\n"
            "randomise: {viewpoint: , scatter: {surface: floor, count: [1, 3]}, lights: , noise: }");
    }
    Outcome run(const std::string& words) const {
        const std::vector<std::string_view> parts = splitWords(words);
        return runRigsight(scratch, {parts.begin(), parts.end()});
    }
    std::map<std::string, std::string> unbroken(int frames) const {
        EXPECT_EQ(
            run("record p.rigsight.yaml --out whole --threads 1 --seed 3 --frames " + std::to_string(frames))
                .status,
            0);
        return contentsOf(scratch / "whole");
    }
    /// Sends the signal so long after the run has first written to its manifest. Returns how it ended.
    int interrupt(const std::string& words, int signal, double seconds) const {
        const auto written = [&] {
            std::error_code ignored;
            return fs::last_write_time(scratch / "out/manifest.json", ignored);
        };
        const auto before = written();
        const std::string command = "cd " + shellQuoted(scratch.folder()) + " && exec " +
                                    shellQuoted(program) + " " + words + " >/dev/null 2>&1";
        const pid_t child = ::fork();
        if (child == 0)
            ::_exit(::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr));
        int status = 0;
        while (written() == before) {
            if (::waitpid(child, &status, WNOHANG) == child)
                return status;
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
        ::kill(child, signal);
        ::waitpid(child, &status, 0);
        return status;
    }

    Scratch scratch;
    std::string program = canonicalPath("/proc/self/exe").parent_path() / "rigsight";
};

TEST_F(RecordVerb, KilledAtRandomPointsItResumesToTheSameBytes) {
    const auto expected = unbroken(150);
    Rng rng(8);
    int kills = 0;
    // The waits grow, so that some land in the frames and some in the assembly on a machine of any speed.
    for (double longest = 0.02; interrupt("record p.rigsight.yaml --out out --resume --seed 3 --frames 150",
                                          kills % 4 == 3 ? SIGINT : SIGKILL, rng.between(0, longest)) != 0;
         longest *= 1.25)
        ASSERT_LT(++kills, 60);
    EXPECT_GE(kills, 3);
    EXPECT_EQ(contentsOf(scratch / "out"), expected);
}

TEST_F(RecordVerb, AFullDiskIsNamedAndResumingNeedsNoFlags) {
    const auto expected = unbroken(30);
    // No file may pass the limit, which stops first the spool and then the bag.
    for (const uint64_t limit :
         {uint64_t{60'000}, fs::file_size(scratch / "whole/rosbag/recording.bag") - 600}) {
        const std::string script =
            R"(cd "$0" && ulimit -f $1 && exec "$2" record p.rigsight.yaml --out out --resume --seed 3 --frames 30)";
        const ProcessResult result =
            runProgram({"sh", "-c", script, scratch.folder(), std::to_string(limit / 512), program});
        EXPECT_FALSE(result.succeeded);
        EXPECT_THAT(result.output, testing::ContainsRegex("out/.*: error: cannot write the file: File too "
                                                          "large; .* finished frames, and can be resumed"));
    }
    EXPECT_EQ(run("record p.rigsight.yaml --out out --resume").status, 0);
    EXPECT_EQ(contentsOf(scratch / "out"), expected);
    EXPECT_EQ(run("record p.rigsight.yaml --out out --resume").status, 0);
    EXPECT_EQ(contentsOf(scratch / "out"), expected);
}

TEST_F(RecordVerb, AManifestFromBeforeASettingExistedResumesWithItsDefault) {
    const auto expected = unbroken(30);
    runProgram(
        {"sh", "-c",
         R"(cd "$0" && ulimit -f 117 && exec "$1" record p.rigsight.yaml --out out --seed 3 --frames 30)",
         scratch.folder(), program});
    Json manifest = jsonIn(scratch, "out/manifest.json");
    ASSERT_EQ(manifest["complete"], false);
    for (const char* key : {"piles", "airborne", "container", "spread"})
        ASSERT_EQ(manifest["settings"]["randomise"]["scatter"].erase(key), 1U) << key;
    scratch.write("out/manifest.json", manifest.dump());
    EXPECT_THAT(run("record p.rigsight.yaml --out out --resume --set randomise/scatter/piles=1").err,
                HasSubstr("randomise/scatter/piles was not set and is now 1"));
    EXPECT_EQ(run("record p.rigsight.yaml --out out --resume").status, 0);
    EXPECT_EQ(contentsOf(scratch / "out"), expected);
}

TEST_F(RecordVerb, ShardsMergeToOneRunAndWrongOnesAreRefused) {
    const auto expected = unbroken(7);
    for (const std::string shard : {"0", "1", "2"})
        ASSERT_EQ(
            run(fmt::format("record p.rigsight.yaml --seed 3 --frames 7 --out s/{0} --shard {0}/3", shard))
                .status,
            0);
    ASSERT_EQ(run("record p.rigsight.yaml --seed 4 --frames 7 --out odd --shard 2/3").status, 0);
    EXPECT_THAT(run("merge s/0 s/2 --out out").err, HasSubstr("these are missing: 1"));
    EXPECT_THAT(run("merge s/0 s/1 s/1 --out out").err, HasSubstr("given twice"));
    EXPECT_THAT(run("merge s/0 s/1 odd --out out").err, HasSubstr("record/seed was 3 and is now 4"));
    EXPECT_THAT(run("merge whole --out out").err, HasSubstr("not a shard"));
    EXPECT_FALSE(fs::exists(scratch / "out"));
    EXPECT_EQ(run("merge s/2 s/0 s/1 --out out").status, 0);
    EXPECT_EQ(contentsOf(scratch / "out"), expected);
    EXPECT_THAT(run("merge s --out out").err, HasSubstr("[folder-not-empty]"));
    for (const std::string shard : {"3/3", "1", "a/2", "-1/2"})
        EXPECT_EQ(run("record p.rigsight.yaml --frames 7 --out x --shard=" + shard).status, 2) << shard;
}

TEST_F(RecordVerb, SlurmGetsScriptsThatWorkAndOnlyTheFailedShardsAgain) {
    const auto expected = unbroken(4);
    for (const auto& [name, text] : std::map<std::string, std::string>{
             {"sbatch", "echo \"$@\" >>submitted; echo '17;cluster'"}, {"squeue", "exit 1"}})
        fs::permissions(scratch.write("bin/" + name, "#!/bin/sh\n" + text + "\n"), fs::perms::owner_all);
    const Variable path("PATH", (scratch / "bin").string() + ":" + std::getenv("PATH"));
    const std::string out = "it's$x";
    const auto runScript = [&](const std::string& name, const std::string& task) {
        const Variable number("SLURM_ARRAY_TASK_ID", task);
        return runProgram({"sh", scratch / (out + ".shards/" + name)}).succeeded;
    };
    ASSERT_EQ(
        run("record p.rigsight.yaml --seed 3 --frames 4 --slurm 3 --sbatch=--time=5 --out " + out).status, 0);
    EXPECT_THAT(scratch.read("submitted"),
                testing::ContainsRegex("--time=5 .*--array=0-2 .*\n.*--dependency=afterok:17 "));
    EXPECT_TRUE(runScript("record.sh", "1"));
    EXPECT_FALSE(runScript("merge.sh", ""));
    EXPECT_EQ(run("record p.rigsight.yaml --slurm 3 --frames 4 --out " + out).status, 1);
    ASSERT_EQ(run("record p.rigsight.yaml --slurm 3 --resume --out " + out).status, 0);
    EXPECT_THAT(scratch.read("submitted"), HasSubstr("--array=0,2 "));
    EXPECT_TRUE(runScript("record.sh", "0") && runScript("record.sh", "2") && runScript("merge.sh", ""));
    EXPECT_EQ(contentsOf(scratch / out), expected);
}

TEST_F(RecordVerb, ASavePathIsTheDefaultFolderAndSetEditsTheSettings) {
    scratch.write("s.sdf", worldOf(rig(sensorXml("b", "boundingbox",
                                                 "<save enabled='true'><path>saved</path></save>"))));
    EXPECT_EQ(run("record s.sdf").status, 2);
    EXPECT_EQ(run("set s.sdf  record/frames=2").status, 0);
    EXPECT_EQ(run("record s.rigsight.yaml").status, 0);
    EXPECT_TRUE(isFile(scratch / "saved/gazebo/b/boxes/boxes_0000001.csv"));
    EXPECT_TRUE(isFile(scratch / "saved/boxes/boxes_0000001.csv"));
    EXPECT_EQ(Json::parse(run("play saved --json").out)["streams"][0]["frames"], 2);
    EXPECT_EQ(run("record p.rigsight.yaml --frames 1").status, 2);
}

/// A block of that size whose corner is far from its origin.
std::string blockObj(const Vec3& size, double corner0 = 500) {
    std::string obj;
    for (unsigned corner = 0; corner < 8; ++corner) {
        obj += "v";
        for (unsigned axis = 0; axis < 3; ++axis)
            obj += " " + std::to_string(corner0 + size[axis] * (corner >> axis & 1U));
        obj += "\n";
    }
    return obj + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

TEST_F(RecordVerb, NewMakesAProjectOfMeshesThatRecordsAsItIs) {
    scratch.write("parts/M4 <nut>: \"ü\".OBJ", blockObj({20, 20, 10}));
    scratch.write("parts/rods/a.obj", blockObj({60, 10, 10}));
    scratch.write("parts/rods/b.obj", blockObj({40, 10, 10}, 0));
    scratch.write("parts/rods/a_collision.obj", blockObj({90, 90, 90}));
    scratch.write("parts/broken.stl", "solid");
    scratch.write("parts/cad.STEP", "ISO-10303-21;");

    const Outcome made = run("new --meshes parts/ --objects 2-3 --pose resting");
    EXPECT_THAT(made.out, HasSubstr("3 meshes in 2 classes, from 20 mm to 60 mm long"));
    EXPECT_THAT(made.err, testing::AllOf(HasSubstr("broken.stl: warning"), HasSubstr("cad.STEP: warning")));
    EXPECT_THAT(run("new --meshes parts").err, HasSubstr("[file-exists]"));
    EXPECT_THAT(run("new --meshes parts --unit cm --out cm/big.rigsight.yaml").out,
                HasSubstr("to 600 mm long"));
    EXPECT_THAT(run("check parts.rigsight.yaml").out, HasSubstr("0 errors, 0 warnings"));

    const Outcome recorded =
        run("record parts.rigsight.yaml --out out --frames 3 --format native --set randomise/empty=false");
    EXPECT_THAT(recorded.err, testing::MatchesRegex("([0-9]+ of 3 frames[^\n]*\n)*")) << "only progress";
    EXPECT_EQ(jsonIn(scratch, "out/manifest.json")["classes"],
              Json({{"1", "M4 <nut>: \"ü\""}, {"2", "rods"}}));
    size_t seen = 0;
    for (const Json& line : jsonLinesIn(scratch, "out/native/camera/frames.jsonl")) {
        for (const Json& object : line["objects"]) {
            // Its origin is at its middle, so that is half of one of its sides above the ground.
            const double height = object["world_from_model"]["position"][2];
            EXPECT_TRUE(std::ranges::any_of(object["box_3d"]["size"],
                                            [&](double side) { return std::abs(side / 2 - height) < 1e-4; }));
            EXPECT_NEAR(object["box_3d"]["size"][2], 0.01, 1e-6);
            ++seen;
        }
    }
    EXPECT_GE(seen, 4);
}

} // namespace
} // namespace rigsight
