// Writes a ROS 1 bag, format version 2.0, with uncompressed chunks.

#include "core/base/bytes.h"
#include "core/model/ros_names.h"
#include "core/ros/bags/bag.h"
#include "core/ros/bags/rosbag_records.h"
#include "core/ros/messages/stamp.h"

namespace rigsight {
namespace {

/// Builds a record from the `name=value` fields of its header.
struct RosbagFields {
    ByteWriter out;

    RosbagFields& text(const std::string& name, const std::string& value) {
        out.sized(name + "=" + value);
        return *this;
    }
    template <typename Number>
    RosbagFields& number(const std::string& name, uint64_t value) {
        return text(name, ByteWriter().put<Number>(static_cast<Number>(value)).bytes);
    }
    std::string record(RosbagOp op, std::string_view data) {
        number<uint8_t>("op", static_cast<uint8_t>(op));
        return ByteWriter().sized(out.bytes).sized(data).bytes;
    }
};

/// Serialises a time in nanoseconds. Time 0 becomes 1 ns, because ROS 1 skips messages logged at time 0.
std::string rosbagTimeOf(int64_t stamp) {
    stamp = std::max<int64_t>(stamp, 1);
    return ByteWriter()
        .put<uint32_t>(static_cast<uint32_t>(stamp / stampsPerSecond))
        .put<uint32_t>(static_cast<uint32_t>(stamp % stampsPerSecond))
        .bytes;
}

class RosbagWriter {
public:
    explicit RosbagWriter(FileWriter& file) : file_(file) {
        file.add(rosbagMagic);
        file.add(header(0));
    }

    void add(const BagMessage& message) {
        if (chunk_.size() >= bagChunkBytes)
            endChunk();
        const uint32_t connection = connectionFor(message);
        end_ = rosbagTimeOf(message.stamp);
        chunkStart_ = indices_.empty() ? end_ : chunkStart_;
        indices_[connection].raw(end_).put<uint32_t>(static_cast<uint32_t>(chunk_.size()));
        chunk_ += RosbagFields()
                      .number<uint32_t>("conn", connection)
                      .text("time", end_)
                      .record(RosbagOp::Message, message.bytes);
    }

    void finish() {
        endChunk();
        file_.overwrite(rosbagMagic.size(), header(file_.size()));
        file_.add(declarations_);
        file_.add(chunkInfos_);
    }

private:
    std::string header(uint64_t indexOffset) const {
        constexpr size_t paddedTo = 4096;
        constexpr size_t opField = 8;
        RosbagFields fields;
        fields.number<uint64_t>("index_pos", indexOffset)
            .number<uint32_t>("conn_count", connections_.size())
            .number<uint32_t>("chunk_count", chunks_);
        return fields.record(RosbagOp::Header,
                             std::string(paddedTo - opField - fields.out.bytes.size(), ' '));
    }

    uint32_t connectionFor(const BagMessage& message) {
        const auto [entry, isNew] =
            connections_.try_emplace({message.topic, message.type}, connections_.size());
        if (!isNew)
            return entry->second;
        const MessageType& type = MessageType::known(message.type, Ros::Noetic);
        RosbagFields about;
        about.text("topic", message.topic)
            .text("type", message.type)
            .text("md5sum", type.md5())
            .text("message_definition", type.definition())
            .text("callerid", "/rigsight")
            .text("latching", message.topic == fixedTransformsTopic ? "1" : "0");
        const std::string record = RosbagFields()
                                       .number<uint32_t>("conn", entry->second)
                                       .text("topic", message.topic)
                                       .record(RosbagOp::Connection, about.out.bytes);
        chunk_ += record;
        declarations_ += record;
        return entry->second;
    }

    void endChunk() {
        constexpr size_t entryBytes = 12;
        if (indices_.empty())
            return;
        const uint64_t start = file_.size();
        file_.add(RosbagFields()
                      .text("compression", "none")
                      .number<uint32_t>("size", chunk_.size())
                      .record(RosbagOp::Chunk, chunk_));
        ByteWriter counts;
        for (const auto& [connection, entries] : indices_) {
            const auto count = static_cast<uint32_t>(entries.bytes.size() / entryBytes);
            file_.add(RosbagFields()
                          .number<uint32_t>("ver", 1)
                          .number<uint32_t>("conn", connection)
                          .number<uint32_t>("count", count)
                          .record(RosbagOp::Index, entries.bytes));
            counts.put<uint32_t>(connection).put<uint32_t>(count);
        }
        chunkInfos_ += RosbagFields()
                           .number<uint32_t>("ver", 1)
                           .number<uint64_t>("chunk_pos", start)
                           .text("start_time", chunkStart_)
                           .text("end_time", end_)
                           .number<uint32_t>("count", indices_.size())
                           .record(RosbagOp::ChunkInfo, counts.bytes);
        ++chunks_;
        chunk_.clear();
        indices_.clear();
    }

    FileWriter& file_;
    std::map<std::pair<std::string, std::string>, uint32_t> connections_;
    std::string declarations_, chunkInfos_, chunk_;
    /// The message index of the current chunk, by connection id.
    std::map<uint32_t, ByteWriter> indices_;
    uint32_t chunks_ = 0;
    std::string chunkStart_, end_;
};

} // namespace

void writeRosbag1(const fs::path& file, const BagMessages& messages) {
    streamFile(file, [&](FileWriter& out) {
        RosbagWriter writer(out);
        messages([&](const BagMessage& message) { writer.add(message); });
        writer.finish();
    });
}

} // namespace rigsight
