// Writes a rosbag2 folder: one MCAP file and its metadata.yaml.

#include "core/base/bytes.h"
#include "core/base/files/compression.h"
#include "core/base/files/digest.h"
#include "core/base/text.h"
#include "core/model/ros_names.h"
#include "core/ros/bags/bag.h"
#include "core/ros/bags/mcap_records.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string mcapRecord(McapOp op, const ByteWriter& body) {
    return ByteWriter().put<McapOp>(op).put<uint64_t>(body.bytes.size()).raw(body.bytes).bytes;
}

/// Returns the topic's QoS profile as YAML, or an empty string for the default. Static transforms are sent
/// once, so they must be transient-local to reach late subscribers.
std::string qosOf(const std::string& topic) {
    const std::string never = "\n    sec: 0\n    nsec: 0\n";
    return topic != fixedTransformsTopic
               ? ""
               : fmt::format("- history: 1\n  depth: 1\n  reliability: 1\n  durability: 1\n  deadline:{0}  "
                             "lifespan:{0}  liveliness: 1\n"
                             "  liveliness_lease_duration:{0}  avoid_ros_namespace_conventions: false",
                             never);
}

class McapWriter {
public:
    McapWriter(FileWriter& file, Ros ros) : file_(file), ros_(ros) {
        file.add(mcapMagic);
        file.add(mcapRecord(McapOp::Header, ByteWriter().sized("ros2").sized("Rigsight")));
    }

    void add(const BagMessage& message) {
        if (chunk_.size() >= bagChunkBytes)
            endChunk();
        Channel& channel = channelFor(message);
        start_ = count_++ == 0 ? message.stamp : start_;
        chunkStart_ = indices_.empty() ? message.stamp : chunkStart_;
        end_ = message.stamp;
        indices_[channel.id].put<int64_t>(message.stamp).put<uint64_t>(chunk_.size());
        chunk_ += mcapRecord(McapOp::Message, ByteWriter()
                                                  .put<uint16_t>(channel.id)
                                                  .put<uint32_t>(static_cast<uint32_t>(channel.count++))
                                                  .put<int64_t>(message.stamp)
                                                  .put<int64_t>(message.stamp)
                                                  .raw(message.bytes));
    }

    void finish() {
        endChunk();
        file_.add(mcapRecord(McapOp::DataEnd, ByteWriter().put<uint32_t>(0)));
        ByteWriter counts;
        for (const auto& entry : channels_)
            counts.put<uint16_t>(entry.second.id).put<uint64_t>(entry.second.count);
        summary_[McapOp::Statistics] =
            mcapRecord(McapOp::Statistics, ByteWriter()
                                               .put<uint64_t>(count_)
                                               .put<uint16_t>(static_cast<uint16_t>(schemas_.size()))
                                               .put<uint32_t>(static_cast<uint32_t>(channels_.size()))
                                               .put<uint32_t>(0)
                                               .put<uint32_t>(0)
                                               .put<uint32_t>(chunks_)
                                               .put<int64_t>(start_)
                                               .put<int64_t>(end_)
                                               .sized(counts.bytes));
        const uint64_t summaryStart = file_.size();
        uint32_t checksum = 0;
        const auto addChecked = [&](std::string_view bytes) {
            checksum = crc32Of(bytes, checksum);
            file_.add(bytes);
        };
        std::string offsets;
        for (const auto& [op, records] : summary_) {
            offsets += mcapRecord(
                McapOp::SummaryOffset,
                ByteWriter().put<McapOp>(op).put<uint64_t>(file_.size()).put<uint64_t>(records.size()));
            addChecked(records);
        }
        const uint64_t offsetsStart = file_.size();
        addChecked(offsets);
        addChecked(ByteWriter()
                       .put<McapOp>(McapOp::Footer)
                       .put<uint64_t>(20)
                       .put<uint64_t>(summaryStart)
                       .put<uint64_t>(offsetsStart)
                       .bytes);
        file_.add(ByteWriter().put<uint32_t>(checksum).raw(mcapMagic).bytes);
    }

    /// Returns the text of metadata.yaml in version 5, which Humble writes and later releases read.
    std::string metadata(const std::string& name) const {
        std::string topics;
        for (const auto& [key, channel] : channels_)
            topics += fmt::format(
                "\n    - topic_metadata:\n        name: {}\n        type: {}\n        serialization_format: "
                "cdr\n        offered_qos_profiles: {}\n      message_count: {}",
                yamlQuoted(key.first), replaceAll(key.second, "/", "/msg/"), yamlQuoted(qosOf(key.first)),
                channel.count);
        return fmt::format("rosbag2_bagfile_information:\n  version: 5\n  storage_identifier: mcap\n  {0}  "
                           "topics_with_message_count:{1}\n"
                           "  compression_format: \"\"\n  compression_mode: \"\"\n  relative_file_paths:\n   "
                           " - {2}\n  files:\n    - path: {2}\n      {3}",
                           spanAt("  "), topics.empty() ? " []" : topics, name, spanAt("      "));
    }

private:
    struct Channel {
        uint16_t id;
        uint64_t count = 0;
    };

    std::string spanAt(const std::string& margin) const {
        return fmt::format("starting_time:\n{0}  nanoseconds_since_epoch: {1}\n{0}duration:\n{0}  "
                           "nanoseconds: {2}\n{0}message_count: {3}\n",
                           margin, start_, end_ - start_, count_);
    }

    Channel& channelFor(const BagMessage& message) {
        const auto declare = [&](McapOp op, const ByteWriter& body) {
            chunk_ += mcapRecord(op, body);
            summary_[op] += mcapRecord(op, body);
        };
        const auto [schema, isNewSchema] = schemas_.try_emplace(message.type, schemas_.size() + 1);
        if (isNewSchema)
            declare(McapOp::Schema, ByteWriter()
                                        .put<uint16_t>(schema->second)
                                        .sized(replaceAll(message.type, "/", "/msg/"))
                                        .sized("ros2msg")
                                        .sized(MessageType::known(message.type, ros_).definition()));
        const auto [channel, isNew] = channels_.try_emplace(
            {message.topic, message.type}, Channel{static_cast<uint16_t>(channels_.size() + 1)});
        if (isNew)
            declare(McapOp::Channel,
                    ByteWriter()
                        .put<uint16_t>(channel->second.id)
                        .put<uint16_t>(schema->second)
                        .sized(message.topic)
                        .sized("cdr")
                        .sized(ByteWriter().sized("offered_qos_profiles").sized(qosOf(message.topic)).bytes));
        return channel->second;
    }

    void endChunk() {
        if (indices_.empty())
            return;
        const std::string packed = packZstd(chunk_);
        const uint64_t start = file_.size();
        file_.add(mcapRecord(McapOp::Chunk, ByteWriter()
                                                .put<int64_t>(chunkStart_)
                                                .put<int64_t>(end_)
                                                .put<uint64_t>(chunk_.size())
                                                .put<uint32_t>(crc32Of(chunk_))
                                                .sized("zstd")
                                                .put<uint64_t>(packed.size())
                                                .raw(packed)));
        const uint64_t indexStart = file_.size();
        ByteWriter offsets;
        for (const auto& [id, entries] : indices_) {
            offsets.put<uint16_t>(id).put<uint64_t>(file_.size());
            file_.add(mcapRecord(McapOp::MessageIndex, ByteWriter().put<uint16_t>(id).sized(entries.bytes)));
        }
        summary_[McapOp::ChunkIndex] +=
            mcapRecord(McapOp::ChunkIndex, ByteWriter()
                                               .put<int64_t>(chunkStart_)
                                               .put<int64_t>(end_)
                                               .put<uint64_t>(start)
                                               .put<uint64_t>(indexStart - start)
                                               .sized(offsets.bytes)
                                               .put<uint64_t>(file_.size() - indexStart)
                                               .sized("zstd")
                                               .put<uint64_t>(packed.size())
                                               .put<uint64_t>(chunk_.size()));
        ++chunks_;
        chunk_.clear();
        indices_.clear();
    }

    FileWriter& file_;
    Ros ros_;
    std::map<std::string, uint16_t> schemas_;
    std::map<std::pair<std::string, std::string>, Channel> channels_;
    std::map<McapOp, std::string> summary_;
    std::string chunk_;
    /// The message index of the current chunk, by channel id.
    std::map<uint16_t, ByteWriter> indices_;
    uint64_t count_ = 0;
    uint32_t chunks_ = 0;
    int64_t start_ = 0, chunkStart_ = 0, end_ = 0;
};

} // namespace

void writeRosbag2(const fs::path& folder, Ros ros, const BagMessages& messages) {
    const std::string name = folder.filename().string() + "_0.mcap";
    std::string metadata;
    streamFile(folder / name, [&](FileWriter& file) {
        McapWriter writer(file, ros);
        messages([&](const BagMessage& message) { writer.add(message); });
        writer.finish();
        metadata = writer.metadata(name);
    });
    writeFile(folder / "metadata.yaml", metadata);
}

} // namespace rigsight
