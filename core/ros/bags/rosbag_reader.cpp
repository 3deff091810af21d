// Indexes the messages of a ROS 1 bag, format version 2.0.

#include "core/base/bytes.h"
#include "core/base/threads/parallel.h"
#include "core/ros/bags/bag.h"
#include "core/ros/bags/rosbag_records.h"

namespace rigsight {
namespace {

/// The `name=value` fields of a record's header. The bytes must outlive this object.
class RosbagHeader {
public:
    explicit RosbagHeader(std::string_view bytes) {
        for (ByteReader in(bytes); in.left() > 0;) {
            const std::string_view field = in.sized();
            const size_t sign = std::min(field.find('='), field.size());
            fields_[field.substr(0, sign)] = field.substr(std::min(sign + 1, field.size()));
        }
    }

    std::string text(std::string_view name) const { return std::string(valueOf(name)); }
    ByteReader reader(std::string_view name) const { return ByteReader(valueOf(name)); }
    RosbagOp op() const { return reader("op").get<RosbagOp>(); }
    uint32_t connection() const { return reader("conn").get<uint32_t>(); }

private:
    std::string_view valueOf(std::string_view name) const {
        return fields_.contains(name) ? fields_.at(name) : "";
    }

    std::map<std::string_view, std::string_view> fields_;
};

int64_t rosbagTimeIn(ByteReader& in) {
    const int64_t seconds = in.get<uint32_t>();
    return seconds * 1'000'000'000 + in.get<uint32_t>();
}

std::string_view rosbagPayloadAt(std::string_view records) {
    ByteReader record(records);
    record.sized();
    return record.sized();
}

class RosbagScanner {
public:
    RosbagScanner(std::shared_ptr<const FileReader> file, BagIndex& index)
        : file_(std::move(file)), index_(index), firstChunk_(index.chunks.size()) {}

    /// Returns false if the file is truncated or was never closed; its chunks are then scanned one by one.
    bool scan() {
        uint64_t at = rosbagMagic.size();
        const auto lengthAt = [&](uint64_t offset) -> uint64_t {
            return offset + 4 > file_->size() ? file_->size()
                                              : ByteReader(file_->read(offset, 4)).get<uint32_t>();
        };
        while (at < file_->size()) {
            throwIfCancelled();
            const uint64_t data = at + lengthAt(at) + 8;
            const uint64_t length = lengthAt(data - 4);
            if (data + length > file_->size() ||
                !addRecord(RosbagHeader(file_->read(at + 4, data - at - 8)), data, length))
                break;
            at = data + length;
        }
        const bool whole = at == file_->size() && (closed_ || index_.chunks.size() == firstChunk_);
        if (!whole) {
            entries_.clear();
            for (size_t chunk = firstChunk_; chunk < index_.chunks.size(); ++chunk)
                scanChunk(chunk);
        }
        for (auto& [id, channel] : channels_) {
            channel.entries = std::move(entries_[id]);
            index_.add(std::move(channel));
        }
        return whole;
    }

private:
    /// Returns false for a chunk that was still being written when recording stopped.
    bool addRecord(const RosbagHeader& header, uint64_t offset, uint64_t length) {
        const RosbagOp op = header.op();
        if (op == RosbagOp::Chunk && length == 0)
            return false;
        if (op == RosbagOp::Chunk)
            index_.chunks.push_back({file_, offset, length, header.text("compression"),
                                     header.reader("size").get<uint32_t>(), rosbagPayloadAt});
        if (op == RosbagOp::Connection)
            declare(header, file_->read(offset, length));
        const std::string list =
            op == RosbagOp::Index && index_.chunks.size() > firstChunk_ ? file_->read(offset, length) : "";
        for (ByteReader in(list); in.left() > 0;)
            entries_[header.connection()].push_back(
                {rosbagTimeIn(in), index_.chunks.size() - 1, in.get<uint32_t>()});
        closed_ |= op == RosbagOp::ChunkInfo;
        return true;
    }

    void declare(const RosbagHeader& header, std::string_view data) {
        const RosbagHeader about(data);
        channels_[header.connection()] = {header.text("topic"), about.text("type"),
                                          about.text("message_definition"), Ros::Noetic};
    }

    void scanChunk(size_t chunk) {
        throwIfCancelled();
        const std::string bytes = index_.chunks[chunk].read();
        for (ByteReader records(bytes); records.left() > 0;) {
            const uint64_t offset = records.position();
            const RosbagHeader header(records.sized());
            const std::string_view data = records.sized();
            if (ByteReader time = header.reader("time"); header.op() == RosbagOp::Message)
                entries_[header.connection()].push_back({rosbagTimeIn(time), chunk, offset});
            else if (header.op() == RosbagOp::Connection)
                declare(header, data);
        }
    }

    std::shared_ptr<const FileReader> file_;
    BagIndex& index_;
    size_t firstChunk_;
    bool closed_ = false;
    std::map<uint32_t, BagIndex::Channel> channels_;
    std::map<uint32_t, std::vector<BagIndex::Entry>> entries_;
};

} // namespace

bool indexRosbag1(const std::shared_ptr<const FileReader>& file, BagIndex& index, Diagnostics& problems) {
    if (file->read(0, rosbagMagic.size()) != rosbagMagic)
        return false;
    if (!RosbagScanner(file, index).scan())
        problems.warning({file->path().string()}, "dataset-cut-short",
                         "the file ends early, and is read as far as it goes");
    return true;
}

} // namespace rigsight
