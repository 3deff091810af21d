#pragma once

// Reads and writes ROS bags. MCAP files, SQLite bags and ROS 1 bags share one model: messages on channels,
// stored in chunks that may be compressed.

#include "core/base/diagnostic.h"
#include "core/base/files/file_streams.h"
#include "core/ros/messages/message_type.h"

#include <mutex>

namespace rigsight {

struct BagMessage {
    std::string topic, type;
    int64_t stamp; ///< In nanoseconds.
    /// The serialised message. The view does not own the bytes.
    std::string_view bytes;
};
/// A source of messages: calls its argument with each message, in time order.
using BagMessages = std::function<void(const std::function<void(const BagMessage&)>&)>;

/// Writes a rosbag2 folder that holds one MCAP file with indexed zstd chunks.
void writeRosbag2(const fs::path& folder, Ros ros, const BagMessages& messages);
void writeRosbag1(const fs::path& file, const BagMessages& messages);

constexpr size_t bagChunkBytes = 1U << 20U;

/// The location of every message in one or more bag files. Times are in nanoseconds.
struct BagIndex {
    struct Chunk {
        std::shared_ptr<const FileReader> file;
        uint64_t offset, size;
        std::string compression;
        uint64_t unpackedSize;
        /// Returns the payload of the message whose record is at the start of `records`.
        std::string_view (*payloadAt)(std::string_view records);

        /// Set only for a SQLite bag, which counts as one chunk. Returns the payload of the row with the
        /// given id, which is stored in `Entry::offset`.
        std::function<std::string(uint64_t)> rowAt;

        /// The file that the user named, for errors; `file` may be a decompressed copy of it.
        fs::path shownPath;

        std::string read() const;
    };
    struct Entry {
        int64_t time;
        size_t chunk;
        uint64_t offset;
    };
    struct Channel {
        std::string topic, type;
        std::string definition; ///< The message definition; empty if the bag has no readable one.
        Ros ros;
        std::vector<Entry> entries;
    };

    /// Adds a channel, or appends its entries to an existing channel with the same topic and type.
    void add(Channel channel);

    std::vector<Chunk> chunks;
    std::vector<Channel> channels;
};

// Each of these functions adds one file to `index`, or returns false if the file has another format. A
// truncated MCAP or ROS 1 file is read as far as it goes, with a warning. They throw Failure.
bool indexMcap(const std::shared_ptr<const FileReader>& file, BagIndex& index, Diagnostics& problems);
bool indexRosbag1(const std::shared_ptr<const FileReader>& file, BagIndex& index, Diagnostics& problems);

bool indexSqliteBag(const std::shared_ptr<const FileReader>& file, BagIndex& index);

/// Returns `path` if it is a bag file, or the bag files directly inside it if it is a folder.
std::vector<fs::path> bagFilesAt(const fs::path& path);

/// Reads the messages in the bag files of one recording. Thread-safe.
class Bag {
public:
    /// Indexes the files. Throws Failure.
    Bag(const std::vector<fs::path>& files, Diagnostics& problems);

    /// Returns the channels, each with its entries in time order.
    const std::vector<BagIndex::Channel>& channels() const { return index_.channels; }
    /// Returns the storage format of a channel: `rosbag`, `mcap` or `sqlite3`. The channel must have a
    /// message.
    std::string storageOf(const BagIndex::Channel& channel) const;
    /// Returns the channel's message type, or null if neither the bag nor Rigsight has its definition. Throws
    /// Failure.
    const MessageType* typeOf(const BagIndex::Channel& channel) const;
    /// Returns one message as ROS serialised it. Throws Failure.
    std::string payloadOf(const BagIndex::Channel& channel, size_t entry) const;
    /// Returns one message, decoded. Throws Failure.
    Json read(const BagIndex::Channel& channel, size_t entry) const;

private:
    BagIndex index_;
    mutable std::mutex mutex_;
    /// A cache of the chunks that were decompressed last, each with its index.
    mutable std::vector<std::pair<size_t, std::string>> recent_;
    mutable std::map<const BagIndex::Channel*, MessageType> types_;
};

} // namespace rigsight
