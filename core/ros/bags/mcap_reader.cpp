// Indexes the messages of an MCAP file.

#include "core/base/bytes.h"
#include "core/base/threads/parallel.h"
#include "core/ros/bags/bag.h"
#include "core/ros/bags/mcap_records.h"

#include <set>

namespace rigsight {
namespace {

std::string_view mcapPayloadAt(std::string_view records) {
    ByteReader record(records);
    record.raw(1);
    ByteReader body(record.raw(record.get<uint64_t>()));
    body.raw(22); // skip the channel id, the sequence number, the log time and the publish time
    return body.raw(body.left());
}

/// Scans the top-level records. A chunk is decompressed only if the message indexes or the summary are
/// incomplete.
class McapScanner {
public:
    McapScanner(std::shared_ptr<const FileReader> file, BagIndex& index)
        : file_(std::move(file)), index_(index) {}

    /// Returns false if the file is truncated.
    bool scan() {
        bool whole = false;
        for (uint64_t at = mcapMagic.size(); !whole && at + mcapRecordHead <= file_->size();) {
            throwIfCancelled();
            const std::string start = file_->read(at, 256);
            ByteReader head(start);
            const auto op = head.get<McapOp>();
            const auto length = head.get<uint64_t>();
            if (length > file_->size() - at - mcapRecordHead)
                break;
            addRecord(op, at, length, head);
            whole = op == McapOp::Footer;
            at += mcapRecordHead + length;
        }
        if (!whole && !chunks_.empty()) // the last chunk's indexes may be cut off
            forgetIndexesOf(*chunks_.rbegin());
        for (const size_t chunk : chunks_)
            if (!indexed_.contains(chunk) || lacksChannels())
                scanChunk(chunk);
        return whole;
    }

    void finish() {
        for (auto& [id, channel] : channels_) {
            if (!schemas_.contains(schemaOfChannel_[id]))
                continue;
            std::tie(channel.type, channel.definition) = schemas_[schemaOfChannel_[id]];
            channel.entries = std::move(entries_[id]);
            index_.add(std::move(channel));
        }
    }

private:
    void addRecord(McapOp op, uint64_t at, uint64_t length, ByteReader& start) {
        const uint64_t end = at + mcapRecordHead + length;
        if (op == McapOp::Chunk) {
            start.raw(16);
            const auto unpacked = start.get<uint64_t>();
            start.raw(4);
            const std::string compression(start.sized());
            const auto size = start.get<uint64_t>();
            chunks_.insert(index_.chunks.size());
            index_.chunks.push_back(
                {file_, at + start.position(), size, compression, unpacked, mcapPayloadAt});
        } else if (op == McapOp::Message) {
            addMessage(start, index_.chunks.size(), 0);
            index_.chunks.push_back({file_, at, end - at, "", 0, mcapPayloadAt});
        } else if (op == McapOp::Schema || op == McapOp::Channel) {
            declare(op, file_->read(end - length, length));
        } else if (op == McapOp::MessageIndex && !chunks_.empty()) {
            const std::string bytes = file_->read(end - length, length);
            ByteReader body(bytes);
            std::vector<BagIndex::Entry>& entries = entries_[body.get<uint16_t>()];
            for (ByteReader list(body.sized()); list.left() > 0;)
                entries.push_back({list.get<int64_t>(), *chunks_.rbegin(), list.get<uint64_t>()});
            indexed_.insert(*chunks_.rbegin());
        }
    }

    void addMessage(ByteReader& body, size_t chunk, uint64_t offset) {
        std::vector<BagIndex::Entry>& entries = entries_[body.get<uint16_t>()];
        body.raw(4);
        entries.push_back({body.get<int64_t>(), chunk, offset});
    }

    void declare(McapOp op, std::string_view bytes) {
        ByteReader body(bytes);
        const auto id = body.get<uint16_t>();
        if (op == McapOp::Schema) {
            const std::string type = plainTypeName(std::string(body.sized()));
            const bool readable = body.sized().ends_with("msg");
            schemas_[id] = {type, readable ? std::string(body.sized()) : ""};
            return;
        }
        schemaOfChannel_[id] = body.get<uint16_t>();
        const std::string topic(body.sized());
        if (const std::string_view encoding = body.sized(); encoding == "cdr" || encoding == "ros1")
            channels_[id] = {.topic = topic, .ros = encoding == "cdr" ? Ros::Jazzy : Ros::Noetic};
    }

    bool lacksChannels() const {
        return std::ranges::any_of(entries_, [&](const auto& entry) {
            const auto schema = schemaOfChannel_.find(entry.first);
            return schema == schemaOfChannel_.end() ||
                   (schema->second != 0 && !schemas_.contains(schema->second));
        });
    }

    void forgetIndexesOf(size_t chunk) {
        indexed_.erase(chunk);
        for (auto& entry : entries_)
            std::erase_if(entry.second, [&](const BagIndex::Entry& place) { return place.chunk == chunk; });
    }

    void scanChunk(size_t chunk) {
        throwIfCancelled();
        const std::string bytes = index_.chunks[chunk].read();
        for (ByteReader records(bytes); records.left() > 0;) {
            const uint64_t offset = records.position();
            const auto op = records.get<McapOp>();
            const std::string_view content = records.raw(records.get<uint64_t>());
            if (ByteReader body(content); op == McapOp::Message && !indexed_.contains(chunk))
                addMessage(body, chunk, offset);
            else if (op == McapOp::Schema || op == McapOp::Channel)
                declare(op, content);
        }
    }

    std::shared_ptr<const FileReader> file_;
    BagIndex& index_;

    std::set<size_t> chunks_, indexed_;
    std::map<uint16_t, std::pair<std::string, std::string>> schemas_;
    std::map<uint16_t, uint16_t> schemaOfChannel_;
    std::map<uint16_t, BagIndex::Channel> channels_;
    std::map<uint16_t, std::vector<BagIndex::Entry>> entries_;
};

} // namespace

bool indexMcap(const std::shared_ptr<const FileReader>& file, BagIndex& index, Diagnostics& problems) {
    if (file->read(0, mcapMagic.size()) != mcapMagic)
        return false;
    McapScanner scanner(file, index);
    if (!scanner.scan())
        problems.warning({file->path().string()}, "dataset-cut-short",
                         "the file ends early, and is read as far as it goes");
    scanner.finish();
    return true;
}

} // namespace rigsight
