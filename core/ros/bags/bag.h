#pragma once

// What MCAP files, SQLite bags and ROS 1 bags have in common: messages on channels, in chunks that may be
// compressed.

#include "core/base/diagnostic.h"
#include "core/base/files/file_streams.h"
#include "core/ros/messages/message_type.h"

#include <mutex>

namespace rigsight {

struct BagMessage {
    std::string topic, type;
    int64_t stamp; ///< In nanoseconds.
    std::string_view bytes;
};
/// Calls its argument with each message, in order of time.
using BagMessages = std::function<void(const std::function<void(const BagMessage&)>&)>;

/// A rosbag2 folder, of one MCAP file with indexed zstd chunks.
void writeRosbag2(const fs::path& folder, Ros ros, const BagMessages& messages);
void writeRosbag1(const fs::path& file, const BagMessages& messages);

constexpr size_t bagChunkBytes = 1U << 20U;

/// Where the messages of one or more bag files are.
struct BagIndex {
    struct Chunk {
        std::shared_ptr<const FileReader> file;
        uint64_t offset, size;
        std::string compression;
        uint64_t unpackedSize;
        /// The payload of the message whose record starts `records`.
        std::string_view (*payloadAt)(std::string_view records);

        /// For a database, which is one chunk: the payload of the row whose id is an entry's offset.
        std::function<std::string(uint64_t)> rowAt;

        fs::path shownPath; ///< The file that the user named, where `file` is its unpacked copy.

        std::string read() const;
    };
    struct Entry {
        int64_t time;
        size_t chunk;
        uint64_t offset;
    };
    struct Channel {
        std::string topic, type;
        std::string definition; ///< Empty where the bag has none that can be read.
        Ros ros;
        std::vector<Entry> entries;
    };

    /// Joins it to any with the same topic and type.
    void add(Channel channel);

    std::vector<Chunk> chunks;
    std::vector<Channel> channels;
};

// These read a file that was cut short as far as it goes, with a warning, and return false for a file of
// another kind. They throw Failure.
bool indexMcap(const std::shared_ptr<const FileReader>& file, BagIndex& index, Diagnostics& problems);
bool indexRosbag1(const std::shared_ptr<const FileReader>& file, BagIndex& index, Diagnostics& problems);

bool indexSqliteBag(const std::shared_ptr<const FileReader>& file, BagIndex& index);

/// The bag files that `path` is, or that lie directly in it.
std::vector<fs::path> bagFilesAt(const fs::path& path);

/// The files of one recording. Threads may share it.
class Bag {
public:
    /// Throws Failure.
    Bag(const std::vector<fs::path>& files, Diagnostics& problems);

    /// Their entries are in order of time.
    const std::vector<BagIndex::Channel>& channels() const { return index_.channels; }
    /// How a channel that has messages is stored: `rosbag`, `mcap` or `sqlite3`.
    std::string storageOf(const BagIndex::Channel& channel) const;
    /// Null where neither the bag nor Rigsight has its definition. Throws Failure.
    const MessageType* typeOf(const BagIndex::Channel& channel) const;
    /// As ROS serialises it. Throws Failure.
    std::string payloadOf(const BagIndex::Channel& channel, size_t entry) const;
    /// Throws Failure.
    Json read(const BagIndex::Channel& channel, size_t entry) const;

private:
    BagIndex index_;
    mutable std::mutex mutex_;
    mutable std::vector<std::pair<size_t, std::shared_ptr<const std::string>>> recent_; ///< Unpacked chunks.
    mutable std::map<const BagIndex::Channel*, MessageType> types_;
};

} // namespace rigsight
