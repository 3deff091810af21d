// The MCAP and ROS 1 bag files that are written, checked against their specifications, and the reading of
// bags that other programs write.

#include "core/base/bytes.h"
#include "core/base/files/compression.h"
#include "core/base/files/digest.h"
#include "core/base/random/rng.h"
#include "core/ros/bags/bag.h"
#include "tests/support/scratch.h"

#include <sqlite3.h>

namespace rigsight {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string mcapSignature = "\x89MCAP0\r\n";

struct StoredMessage {
    std::string topic;
    int64_t stamp;
    std::string bytes;
    bool operator==(const StoredMessage&) const = default;
};

BagMessages sourceOf(const std::vector<StoredMessage>& messages) {
    return [messages](const std::function<void(const BagMessage&)>& take) {
        for (const StoredMessage& message : messages)
            take({message.topic, "std_msgs/String", message.stamp, message.bytes});
    };
}

std::vector<StoredMessage> messagesOf(const Bag& bag) {
    std::vector<StoredMessage> messages;
    for (const BagIndex::Channel& channel : bag.channels())
        for (size_t i = 0; i < channel.entries.size(); ++i)
            messages.push_back({channel.topic, channel.entries[i].time, bag.payloadOf(channel, i)});
    std::ranges::stable_sort(messages, {}, &StoredMessage::stamp);
    return messages;
}

/// The body of each MCAP record, by opcode and then by the record's offset.
std::map<int, std::map<uint64_t, std::string>> mcapRecordsIn(const std::string& file) {
    std::map<int, std::map<uint64_t, std::string>> records;
    ByteReader in(file);
    for (in.raw(mcapSignature.size()); in.left() > mcapSignature.size();) {
        const uint64_t offset = in.position();
        const int opcode = in.get<uint8_t>();
        records[opcode][offset] = in.raw(in.get<uint64_t>());
    }
    return records;
}

std::string mcapRecordOf(uint8_t opcode, const ByteWriter& body) {
    return ByteWriter().put<uint8_t>(opcode).put<uint64_t>(body.bytes.size()).raw(body.bytes).bytes;
}

std::string mcapChannelOf(uint16_t id, const std::string& topic, const std::string& encoding) {
    return mcapRecordOf(
        4, ByteWriter().put<uint16_t>(id).put<uint16_t>(1).sized(topic).sized(encoding).sized(""));
}

std::string mcapMessageOf(uint16_t channel, int64_t logTime, const std::string& payload) {
    return mcapRecordOf(
        5, ByteWriter().put<uint16_t>(channel).put<uint32_t>(0).put<int64_t>(logTime).put<int64_t>(1).raw(
               payload));
}

/// The value of the first header field of that name in a ROS 1 bag, from `from` on.
template <typename Number>
Number rosbagField(const std::string& file, const std::string& name, size_t from = 0) {
    return ByteReader(std::string_view(file).substr(file.find(name + "=", from) + name.size() + 1))
        .get<Number>();
}

class BagFiles : public testing::Test {
protected:
    fs::path writeMcap(const std::vector<StoredMessage>& messages, const std::string& name = "run") const {
        writeRosbag2(scratch / name, Ros::Jazzy, sourceOf(messages));
        return scratch / name / (name + "_0.mcap");
    }

    fs::path writeRos1(const std::vector<StoredMessage>& messages) const {
        writeRosbag1(scratch / "run.bag", sourceOf(messages));
        return scratch / "run.bag";
    }

    /// An MCAP with one schema, `p/msg/T`, and then those records.
    fs::path writeForeignMcap(const std::string& records) const {
        return scratch.write(
            "foreign.mcap",
            mcapSignature +
                mcapRecordOf(
                    3, ByteWriter().put<uint16_t>(1).sized("p/msg/T").sized("ros2msg").sized("uint8 x")) +
                records + mcapRecordOf(2, {std::string(20, '\0')}) + mcapSignature);
    }

    Scratch scratch;
    Diagnostics problems;
    const std::vector<StoredMessage> few{
        {"/a", 1'000'000'005, "one"}, {"/b", 2'000'000'000, "two"}, {"/a", 3'000'000'007, "three"}};
};

TEST_F(BagFiles, RandomMessagesComeBackFromSeveralChunks) {
    Rng rng(8);
    std::vector<StoredMessage> messages;
    for (int64_t stamp = 1; messages.size() < 40; stamp += 1 + static_cast<int64_t>(rng.below(900'000'000)))
        messages.push_back({rng.chance(0.5) ? "/a" : "/b", stamp,
                            std::string(rng.below(300'000), static_cast<char>('a' + messages.size()))});
    for (const auto& [file, storage] :
         {std::pair{writeMcap(messages), "mcap"}, {writeRos1(messages), "rosbag"}}) {
        const Bag bag({file}, problems);
        EXPECT_TRUE(messagesOf(bag) == messages) << storage;
        EXPECT_EQ(bag.storageOf(bag.channels().at(0)), storage);
        EXPECT_GE(bag.channels()[0].entries.back().chunk, 3U);
    }
    EXPECT_THAT(textsOf(problems), IsEmpty());
}

TEST_F(BagFiles, McapStatisticsCountWhatWasWritten) {
    auto records = mcapRecordsIn(readFile(writeMcap(few)));
    const ByteWriter counts =
        ByteWriter().put<uint16_t>(1).put<uint64_t>(2).put<uint16_t>(2).put<uint64_t>(1);
    ByteWriter expected;
    expected.put<uint64_t>(3).put<uint16_t>(1).put<uint32_t>(2); // messages, schemas and channels
    expected.put<uint32_t>(0).put<uint32_t>(0).put<uint32_t>(1); // attachments, metadata and chunks
    expected.put<int64_t>(few.front().stamp).put<int64_t>(few.back().stamp).sized(counts.bytes);
    EXPECT_EQ(records.at(11).begin()->second, expected.bytes);
    EXPECT_THAT(records.at(1).begin()->second, testing::StartsWith("\4\0\0\0ros2"s));
}

TEST_F(BagFiles, TheMcapFooterLocatesAndChecksTheSummary) {
    const std::string file = readFile(writeMcap(few));
    ASSERT_TRUE(file.starts_with(mcapSignature) && file.ends_with(mcapSignature));
    auto records = mcapRecordsIn(file);
    ByteReader footer(records.at(2).begin()->second);
    const auto summary = footer.get<uint64_t>();
    EXPECT_EQ(summary, records.at(15).begin()->first + 9 + 4) << "it follows the Data End record";
    EXPECT_EQ(footer.get<uint64_t>(), records.at(14).begin()->first);
    EXPECT_EQ(footer.get<uint32_t>(), crc32Of(file.substr(summary, file.size() - summary - 12)));

    uint64_t next = summary;
    for (const auto& [offset, body] : records.at(14)) {
        ByteReader group(body);
        EXPECT_TRUE(records.at(group.get<uint8_t>()).contains(next));
        EXPECT_EQ(group.get<uint64_t>(), next);
        next += group.get<uint64_t>();
    }
    EXPECT_EQ(next, records.at(14).begin()->first);
}

TEST_F(BagFiles, TheMcapChunkIndexDescribesItsChunk) {
    auto records = mcapRecordsIn(readFile(writeMcap(few)));
    const auto& [start, body] = *records.at(6).begin();
    ByteReader chunk(body);
    EXPECT_EQ(chunk.get<int64_t>(), few.front().stamp);
    EXPECT_EQ(chunk.get<int64_t>(), few.back().stamp);
    const auto size = chunk.get<uint64_t>();
    const auto checksum = chunk.get<uint32_t>();
    EXPECT_EQ(chunk.sized(), "zstd");
    const std::string_view packed = chunk.raw(chunk.get<uint64_t>());
    EXPECT_EQ(unpack("zstd", packed).size(), size);
    EXPECT_EQ(crc32Of(unpack("zstd", packed)), checksum);

    ByteWriter indexes;
    for (const auto& [offset, index] : records.at(7))
        indexes.raw(index.substr(0, 2)).put<uint64_t>(offset);
    ByteWriter expected;
    expected.put<int64_t>(few.front().stamp).put<int64_t>(few.back().stamp);
    expected.put<uint64_t>(start).put<uint64_t>(9 + body.size()).sized(indexes.bytes);
    expected.put<uint64_t>(records.at(15).begin()->first - records.at(7).begin()->first);
    expected.sized("zstd").put<uint64_t>(packed.size()).put<uint64_t>(size);
    EXPECT_EQ(records.at(8).begin()->second, expected.bytes);
}

TEST_F(BagFiles, MetadataHasTheSpanAndLatchesOnlyStaticTransforms) {
    writeMcap(few);
    EXPECT_THAT(scratch.read("run/metadata.yaml"),
                testing::AllOf(HasSubstr("nanoseconds_since_epoch: 1000000005\n"),
                               HasSubstr("nanoseconds: 2000000002\n"), HasSubstr("\n  message_count: 3\n"),
                               HasSubstr("type: std_msgs/msg/String\n"), HasSubstr("- path: run_0.mcap\n"),
                               testing::Not(HasSubstr("durability"))));
    writeMcap({{"/tf_static", 0, ""}}, "fixed");
    EXPECT_THAT(scratch.read("fixed/metadata.yaml"), HasSubstr("durability: 1"));
    EXPECT_THAT(Bag({writeMcap({}, "none")}, problems).channels(), IsEmpty());
    EXPECT_THAT(scratch.read("none/metadata.yaml"), HasSubstr("topics_with_message_count: []\n"));
}

TEST_F(BagFiles, ARos1HeaderPointsAtTheIndex) {
    const std::string file = readFile(writeRos1(few));
    EXPECT_EQ(rosbagField<uint32_t>(file, "conn_count"), 2U);
    EXPECT_EQ(rosbagField<uint32_t>(file, "chunk_count"), 1U);
    // The first line, the header's two lengths, and the header padded to 4096 bytes.
    EXPECT_EQ(rosbagField<uint64_t>(file, "chunk_pos"), 13U + 8 + 4096);
    const auto index = rosbagField<uint64_t>(file, "index_pos");
    EXPECT_EQ(rosbagField<uint8_t>(file, "op", index), 7) << "a connection record";
    EXPECT_EQ(rosbagField<uint32_t>(file, "count", file.find("ver=")), 2U) << "the messages on /a";
    EXPECT_EQ(rosbagField<uint64_t>(file, "start_time"), (uint64_t{5} << 32U) + 1);
    EXPECT_EQ(rosbagField<uint64_t>(file, "end_time"), (uint64_t{7} << 32U) + 3);
    EXPECT_THAT(file, testing::AllOf(HasSubstr("md5sum=" + md5Of("string data")), HasSubstr("latching=0")));
}

TEST_F(BagFiles, ARos1MessageAtTimeZeroIsLoggedANanosecondLater) {
    const fs::path file = writeRos1({{"/tf_static", 0, "x"}});
    EXPECT_EQ(messagesOf(Bag({file}, problems)).at(0).stamp, 1);
    EXPECT_THAT(readFile(file), HasSubstr("latching=1"));
}

TEST_F(BagFiles, ABagWithoutItsIndexIsScannedWithAWarning) {
    const std::string mcap = readFile(writeMcap(few));
    const std::string ros1 = readFile(writeRos1(few));
    const uint64_t secondIndex = mcapRecordsIn(mcap).at(7).rbegin()->first;
    for (const fs::path& file :
         {scratch.write("a.mcap", mcap.substr(0, secondIndex + 12)),
          scratch.write("b.bag", ros1.substr(0, rosbagField<uint64_t>(ros1, "index_pos")))}) {
        problems = {};
        EXPECT_TRUE(messagesOf(Bag({file}, problems)) == few) << file;
        ASSERT_EQ(problems.size(), 1U);
        EXPECT_EQ(problems[0].code, "dataset-cut-short");
        EXPECT_EQ(problems[0].where.file, file);
    }
}

TEST_F(BagFiles, TheFilesOfASplitRecordingJoinTheirChannelsInTimeOrder) {
    const Bag bag({writeMcap({few[2]}, "late"), writeMcap({few[0], few[1]}, "early")}, problems);
    ASSERT_EQ(bag.channels().size(), 2U);
    EXPECT_EQ(bag.payloadOf(bag.channels()[0], 0), "one");
    EXPECT_EQ(bag.payloadOf(bag.channels()[0], 1), "three");
}

TEST_F(BagFiles, AnUnchunkedMcapIsReadAndOtherEncodingsAreLeftOut) {
    const Bag bag({writeForeignMcap(mcapChannelOf(1, "/own", "cdr") + mcapChannelOf(2, "/json", "json") +
                                    mcapChannelOf(3, "/old", "ros1") + mcapMessageOf(1, 50, "\0\1\0\0\7"s) +
                                    mcapMessageOf(2, 45, "{}") + mcapMessageOf(3, 60, "\x09") +
                                    mcapMessageOf(1, 40, packZstd("\0\1\0\0\6"s)))},
                  problems);
    ASSERT_EQ(bag.channels().size(), 2U);
    const BagIndex::Channel& own = bag.channels()[0];
    EXPECT_EQ(own.type, "p/T");
    EXPECT_EQ(own.entries.at(0).time, 40);
    EXPECT_EQ(bag.read(own, 0)["x"], 6) << "this message was compressed by itself";
    EXPECT_EQ(bag.read(own, 1)["x"], 7);
    EXPECT_EQ(bag.read(bag.channels()[1], 0)["x"], 9);
    EXPECT_THAT(textsOf(problems), IsEmpty());
}

TEST_F(BagFiles, AChunkWithNoMessageIndexIsScanned) {
    const std::string records = mcapChannelOf(1, "/own", "cdr") + mcapMessageOf(1, 50, "\0\1\0\0"s);
    ByteWriter chunk{std::string(16, '\0')};
    chunk.put<uint64_t>(records.size()).put<uint32_t>(0).sized("").put<uint64_t>(records.size()).raw(records);
    const fs::path file = writeForeignMcap(mcapRecordOf(6, chunk));
    const Bag bag({file}, problems);
    EXPECT_EQ(messagesOf(bag).at(0).stamp, 50);
    const Diagnostic tooShort = failureOf([&] { bag.read(bag.channels()[0], 0); });
    EXPECT_EQ(tooShort.code, "dataset-damaged");
    EXPECT_EQ(tooShort.where.file, file);
}

TEST_F(BagFiles, ASqliteBagStatesItsReleaseAndDefinitions) {
    sqlite3* database = nullptr;
    sqlite3_open((scratch / "100%#.db3").c_str(), &database);
    const int result = sqlite3_exec(database, R"(
        PRAGMA synchronous = OFF;
        CREATE TABLE schema(ros_distro); INSERT INTO schema VALUES ('jazzy');
        CREATE TABLE message_definitions(topic_type, encoding, encoded_message_definition);
        INSERT INTO message_definitions VALUES ('p/msg/T', 'ros2msg', 'uint8 x'), ('p/msg/U', 'ros2idl', '?');
        CREATE TABLE topics(id, name, type, serialization_format);
        INSERT INTO topics VALUES (1, '/t', 'p/msg/T', 'cdr'), (2, '/u', 'p/msg/U', 'cdr'), (3, '/j', 'J', 'json');
        CREATE TABLE messages(topic_id, timestamp, data);
        INSERT INTO messages VALUES (1, 9, x'0001000005'), (3, 8, x'00'), (1, 7, x'0001000004'), (2, 1, x'00');)",
                                    nullptr, nullptr, nullptr);
    sqlite3_close(database);
    ASSERT_EQ(result, SQLITE_OK);

    const Bag bag({scratch / "100%#.db3"}, problems);
    ASSERT_EQ(bag.channels().size(), 2U);
    const BagIndex::Channel& known = bag.channels()[0];
    EXPECT_EQ(known.ros, Ros::Jazzy);
    EXPECT_EQ(bag.storageOf(known), "sqlite3");
    EXPECT_EQ(bag.read(known, 0)["x"], 4);
    EXPECT_EQ(bag.read(known, 1)["x"], 5);
    EXPECT_EQ(bag.typeOf(bag.channels()[1]), nullptr);
    EXPECT_EQ(failureOf([&] { bag.read(bag.channels()[1], 0); }).code, "format-unknown");
}

TEST_F(BagFiles, CompressedFilesAreListedOnlyWhereThereAreNoOthers) {
    const fs::path packed = scratch.write("a_0.db3.zstd", "");
    const fs::path notes = scratch.write("metadata.yaml", "");
    createFolder(scratch / "folder.bag");
    EXPECT_THAT(bagFilesAt(scratch.folder()), ElementsAre(packed));
    const fs::path tenth = scratch.write("a_10.MCAP", "");
    const fs::path second = scratch.write("a_2.bag.active", "");
    EXPECT_THAT(bagFilesAt(scratch.folder()), ElementsAre(second, tenth));
    EXPECT_THAT(bagFilesAt(notes), IsEmpty());
    EXPECT_EQ(failureOf([&] { Bag({tenth}, problems); }).code, "format-unknown");
}

} // namespace
} // namespace rigsight
