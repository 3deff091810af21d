// Shards and their merging, the manifest's comparisons, and the spool's guards against damage.

#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"
#include "tests/support/datasets.h"

namespace rigsight {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class ShardedRecording : public testing::Test {
protected:
    /// Records three frames, or a shard's share of them, and stops early after `stopAfter`.
    fs::path recordShard(const std::string& name, std::optional<Shard> shard,
                         const std::vector<ConfigChange>& changes = {}, uint64_t stopAfter = 9,
                         bool resume = false) {
        record(
            RecordingPlan(document, changes, problems), {scratch / name, resume, shard},
            [&](const RecordingState& state) { return state.done < stopAfter; }, problems);
        return scratch / name;
    }

    std::string mergeRefusal(const std::vector<fs::path>& folders) const {
        return failureOf([&] { mergeShards(folders, scratch / "merged"); }).text();
    }

    Scratch scratch;
    Diagnostics problems;
    Document document = openWithProject(
        scratch, prop("cube", "2.5 0 0 0 0 0", boxOf("1 1 1"), "", 4) + rig(sensorXml("c", "camera")),
        "record: {formats: coco, frames: 3}");
};

TEST_F(ShardedRecording, TheSharesOfAllShardsAddUp) {
    for (uint64_t frames = 0; frames < 12; ++frames)
        for (uint64_t count = 1; count < 6; ++count)
            for (uint64_t index = 0; index < count; ++index) {
                uint64_t share = 0;
                for (uint64_t frame = index; frame < frames; frame += count)
                    ++share;
                ASSERT_EQ((Shard{index, count}.shareOf(frames)), share);
            }
}

TEST_F(ShardedRecording, EachShardThatDoesNotBelongIsRefusedWithItsReason) {
    const fs::path first = recordShard("first", Shard{0, 2});
    EXPECT_THAT(mergeRefusal({first, scratch / "absent"}),
                AllOf(HasSubstr("no such folder"), HasSubstr("[shard-missing]")));
    EXPECT_THAT(mergeRefusal({first, first}), HasSubstr("shard 0/2 is given twice"));
    EXPECT_THAT(mergeRefusal({first, recordShard("third", Shard{1, 3})}),
                HasSubstr("one of 3 shards, not of 2"));
    EXPECT_THAT(mergeRefusal({first, recordShard("whole", std::nullopt)}), HasSubstr("a whole recording"));
    EXPECT_THAT(mergeRefusal({first, recordShard("stopped", Shard{1, 2}, {}, 0)}),
                HasSubstr("[shard-unfinished]"));
    EXPECT_THAT(mergeRefusal({first, recordShard("jpeg", Shard{1, 2}, {{"record/images", "jpeg"}})}),
                AllOf(HasSubstr("record/images"), HasSubstr("[shard-mismatch]")));
    EXPECT_FALSE(fs::exists(scratch / "merged"));
}

TEST_F(ShardedRecording, ADamagedShardIsNamedAndResumingMendsIt) {
    recordShard("shards/0", Shard{0, 2});
    const fs::path second = recordShard("shards/1", Shard{1, 2});
    scratch.write("shards/1/coco/images/c_000001.png", "short");
    EXPECT_THAT(mergeRefusal({scratch / "shards"}),
                AllOf(HasSubstr("c_000001.png"), HasSubstr("[dataset-damaged]")));
    fs::resize_file(spoolFileIn(second), 20);
    EXPECT_THAT(mergeRefusal({scratch / "shards"}), HasSubstr("0 of 1 frame"));
    EXPECT_THAT(failureOf([&] { recordShard("shards/1", Shard{0, 2}, {}, 9, true); }).message,
                HasSubstr("it holds shard 1/2, not shard 0/2"));

    recordShard("shards/1", Shard{1, 2}, {}, 9, true);
    EXPECT_EQ(
        mergeShards({second, scratch.write("shards/a.log", ""), scratch / "shards/0"}, scratch / "merged"),
        3U);
    EXPECT_EQ(contentsOf(scratch / "merged"), contentsOf(recordShard("whole", std::nullopt)));
    EXPECT_THAT(mergeRefusal({scratch / "shards"}), HasSubstr("[folder-not-empty]"));
}

TEST_F(ShardedRecording, AManifestGivesBackItsSettingsAndRefusesWhatItCannotUnderstand) {
    const fs::path file =
        Manifest::fileIn(recordShard("out", Shard{1, 2}, {{"record/seed", "18446744073709551615"}}));
    DatasetConfig restored;
    restored.change({"randomise/lights", "true"});
    for (const ConfigChange& change : Manifest(file).settings())
        restored.change(change);
    EXPECT_EQ(restored.whole("record/seed"), UINT64_MAX);
    EXPECT_FALSE(restored.randomises());
    EXPECT_EQ(Manifest(file).totalFrames(), 3U);

    const Json intact = jsonIn(scratch, "out/manifest.json");
    for (const auto& [pointer, value, code] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/version", 2, "version-unknown"},
             {"/formats/0", "tfrecord", "dataset-damaged"},
             {"/shard/index", 2, "dataset-damaged"},
             {"/inputs", 1, "dataset-damaged"},
             {"/complete", "yes", "dataset-damaged"}}) {
        Json damaged = intact;
        damaged[Json::json_pointer(pointer)] = value;
        writeFile(file, damaged.dump());
        EXPECT_EQ(failureOf([&] { Manifest(file).isComplete(); }).code, code) << pointer;
    }
}

TEST_F(ShardedRecording, APlanNamesWhatIsWrongWithItsConfiguration) {
    const auto refusal = [&](const ConfigChange& change) {
        return failureOf([&] { recordShard("out", std::nullopt, {change}); }).code;
    };
    EXPECT_EQ(refusal({"record/frames", std::nullopt}), "length-missing");
    EXPECT_EQ(refusal({"record/formats", "tfrecord"}), "format-unknown");
    EXPECT_EQ(refusal({"record/sensors", "absent"}), "sensor-unknown");
    scratch.write("out", "a file");
    EXPECT_EQ(refusal({"record/seed", "1"}), "file-unwritable");
}

fs::path spoolOf(const Scratch& scratch, const std::string& name, const std::vector<FrameReceipt>& receipts) {
    streamFile(scratch / name, [&](FileWriter& spool) {
        for (const FrameReceipt& receipt : receipts)
            addToSpool(spool, receipt);
    });
    return scratch / name;
}

TEST(SpoolGuards, AReceiptThatPointsOutsideItsFolderIsNotRead) {
    const Scratch scratch;
    const auto isRead = [&](const FrameReceipt& receipt) {
        return SpoolReader(spoolOf(scratch, "spool", {receipt})).next();
    };
    for (const std::string path : {"/a", "../a", "a/../../b", "a//b"}) {
        EXPECT_FALSE(isRead({.files = {{path}}})) << path;
        EXPECT_FALSE(isRead({.parts = {{path, ""}}})) << path;
    }
    EXPECT_TRUE(isRead({.files = {{"a/..b"}, {"c", 0, 0}}}));
    EXPECT_FALSE(isRead({.files = {{"a"}, {"c", 0, 1}}})) << "a file that is linked to itself";
}

TEST(SpoolGuards, AChangeToAnyByteIsNoticed) {
    const Scratch scratch;
    const std::string whole =
        readFile(spoolOf(scratch, "spool", {{7, "val", {{"a", 3}}, {{"f/k", "part"}}}}));
    for (size_t i = 0; i < whole.size(); ++i) {
        std::string damaged = whole;
        damaged[i] ^= 1;
        SpoolReader reader(scratch.write("damaged", damaged));
        ASSERT_EQ(reader.next(), i >= whole.size() - 4) << i;
        if (i < whole.size() - 4)
            continue;
        EXPECT_FALSE(reader.partsAreIntact());
        EXPECT_THAT(failureOf([&] { reader.part(0); }).text(),
                    AllOf(HasSubstr("frame 7"), HasSubstr("[dataset-damaged]")));
    }
}

TEST(SpoolGuards, ShardsAreReadInTurnAndLargePartsAreCompressed) {
    const Scratch scratch;
    const std::string large(5000, 'x');
    const fs::path even =
        spoolOf(scratch, "even",
                {{0, "train", {}, {{"f/k", "0"}, {"g/other", ""}}}, {2, "val", {}, {{"f/k", large}}}});
    const SpooledParts parts({even, spoolOf(scratch, "odd", {{1, "test", {}, {{"f/j", ""}, {"f/k", "1"}}}})},
                             "f");
    EXPECT_THAT(parts.keys(), ElementsAre("j", "k"));
    std::vector<std::string> read;
    parts.forEach("k",
                  [&](const std::string& split, const std::string& part) { read.push_back(split + part); });
    EXPECT_THAT(read, ElementsAre("train0", "test1", "val" + large));
    EXPECT_LT(fs::file_size(even), 1000U);
}

} // namespace
} // namespace rigsight
