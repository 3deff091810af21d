#include "core/ros/bags/bag.h"

#include "core/base/files/compression.h"
#include "core/base/files/folders.h"
#include "core/base/text.h"

namespace rigsight {
namespace {

template <typename Work>
auto blamingFile(const fs::path& file, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure({file.string()}, failure.diagnostic().code, failure.diagnostic().message);
    }
}

/// Opens a bag file. rosbag2 can compress a whole file; such a file is decompressed into a temporary file,
/// which is deleted with its reader.
std::shared_ptr<const FileReader> openBagFile(const fs::path& path) {
    auto file = std::make_shared<const FileReader>(path);
    if (!isZstd(file->read(0, 4)))
        return file;
    const fs::path copy = stagingPathFor(fs::temp_directory_path() / path.stem());
    streamFile(copy, [&](FileWriter& unpacked) { unpackZstdFile(*file, unpacked); });
    return {new FileReader(copy, FileReader::Role::Output), [copy](const FileReader* reader) {
                delete reader;
                std::error_code ignored;
                fs::remove(copy, ignored);
            }};
}

} // namespace

std::string BagIndex::Chunk::read() const {
    return unpack(compression, file->read(offset, std::min(size, maxUnpackedBytes)), unpackedSize);
}

void BagIndex::add(Channel channel) {
    const auto same = std::ranges::find_if(channels, [&](const Channel& known) {
        return known.topic == channel.topic && known.type == channel.type && known.ros == channel.ros;
    });
    if (same == channels.end())
        channels.push_back(std::move(channel));
    else
        same->entries.insert(same->entries.end(), channel.entries.begin(), channel.entries.end());
}

std::vector<fs::path> bagFilesAt(const fs::path& path) {
    const std::vector<fs::path> entries = isFolder(path) ? entriesOf(path) : std::vector{path};
    const auto endsIn = [](std::string_view endings) {
        return [endings](const fs::path& file) {
            return isFile(file) && std::ranges::any_of(splitWords(endings), [&](std::string_view ending) {
                       return toLower(file.string()).ends_with(ending);
                   });
        };
    };
    std::vector<fs::path> files;
    std::ranges::copy_if(entries, std::back_inserter(files), endsIn(".mcap .db3 .bag .bag.active"));
    // ros2 bag play leaves decompressed copies beside compressed files, so those are preferred
    if (files.empty())
        std::ranges::copy_if(entries, std::back_inserter(files), endsIn(".mcap.zstd .db3.zstd"));
    return files;
}

Bag::Bag(const std::vector<fs::path>& files, Diagnostics& problems) {
    for (const fs::path& path : files) {
        const auto file = openBagFile(path);
        if (!blamingFile(path, [&] {
                return indexMcap(file, index_, problems) || indexRosbag1(file, index_, problems) ||
                       indexSqliteBag(file, index_);
            }))
            throw Failure({path.string()}, "format-unknown",
                          "this is not an MCAP file, a SQLite bag or a ROS 1 bag of version 2.0");
        for (BagIndex::Chunk& chunk : index_.chunks)
            if (chunk.file == file)
                chunk.shownPath = path;
    }
    for (BagIndex::Channel& channel : index_.channels)
        std::ranges::stable_sort(channel.entries, {}, &BagIndex::Entry::time);
}

std::string Bag::storageOf(const BagIndex::Channel& channel) const {
    if (channel.ros == Ros::Noetic)
        return "rosbag";
    return index_.chunks[channel.entries.at(0).chunk].rowAt ? "sqlite3" : "mcap";
}

const MessageType* Bag::typeOf(const BagIndex::Channel& channel) const {
    const std::scoped_lock lock(mutex_);
    if (!channel.definition.empty())
        return &types_.try_emplace(&channel, channel.type, channel.definition, channel.ros).first->second;
    return MessageType::isKnown(channel.type) ? &MessageType::known(channel.type, channel.ros) : nullptr;
}

Json Bag::read(const BagIndex::Channel& channel, size_t entry) const {
    return blamingFile(index_.chunks[channel.entries.at(entry).chunk].shownPath, [&] {
        const MessageType* type = typeOf(channel);
        return (type ? *type : MessageType::known(channel.type, channel.ros))
            .decode(payloadOf(channel, entry));
    });
}

std::string Bag::payloadOf(const BagIndex::Channel& channel, size_t entry) const {
    // rosbag2 can compress each message separately.
    const auto plain = [&](std::string_view payload) {
        return channel.ros != Ros::Noetic && isZstd(payload) ? unpack("zstd", payload) : std::string(payload);
    };
    const BagIndex::Entry& place = channel.entries.at(entry);
    const BagIndex::Chunk& chunk = index_.chunks[place.chunk];
    const std::scoped_lock lock(mutex_);
    return blamingFile(chunk.shownPath, [&] {
        if (chunk.rowAt)
            return plain(chunk.rowAt(place.offset));
        auto known =
            std::ranges::find_if(recent_, [&](const auto& kept) { return kept.first == place.chunk; });
        if (known == recent_.end()) {
            recent_.resize(std::min<size_t>(recent_.size(), 3));
            known = recent_.emplace(recent_.begin(), place.chunk, chunk.read());
        }
        const std::string_view records = known->second;
        return plain(chunk.payloadAt(records.substr(std::min<uint64_t>(place.offset, records.size()))));
    });
}

} // namespace rigsight
