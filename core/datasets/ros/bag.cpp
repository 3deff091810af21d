#include "core/datasets/ros/bag.h"

#include "core/datasets/compression.h"

namespace rigsight {
namespace {

template <typename Work>
auto blamingFile(const FileReader& file, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure({file.path().string()}, failure.diagnostic().code, failure.diagnostic().message);
    }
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

Bag::Bag(const std::vector<fs::path>& files, Diagnostics& problems) {
    for (const fs::path& path : files) {
        const auto file = std::make_shared<const FileReader>(path);
        if (!blamingFile(*file, [&] {
                return indexMcap(file, index_, problems) || indexRosbag1(file, index_, problems);
            }))
            throw Failure({path.string()}, "format-unknown",
                          "it is not an MCAP file or a ROS 1 bag of version 2.0");
    }
    for (BagIndex::Channel& channel : index_.channels)
        std::ranges::stable_sort(channel.entries, {}, &BagIndex::Entry::time);
}

Json Bag::read(const BagIndex::Channel& channel, size_t entry) const {
    const BagIndex::Entry& place = channel.entries.at(entry);
    const BagIndex::Chunk& chunk = index_.chunks[place.chunk];
    const std::scoped_lock lock(mutex_);
    return blamingFile(*chunk.file, [&] {
        auto known =
            std::ranges::find_if(recent_, [&](const auto& kept) { return kept.first == place.chunk; });
        if (known == recent_.end()) {
            recent_.resize(std::min<size_t>(recent_.size(), 3));
            known = recent_.emplace(recent_.begin(), place.chunk,
                                    std::make_shared<const std::string>(chunk.read()));
        }
        const std::string_view records = *known->second;
        const std::string_view payload =
            chunk.payloadAt(records.substr(std::min<uint64_t>(place.offset, records.size())));
        const MessageType& type =
            channel.definition.empty()
                ? MessageType::known(channel.type, channel.ros)
                : types_.try_emplace(&channel, channel.type, channel.definition, channel.ros).first->second;
        // rosbag2 can compress each message by itself.
        return channel.ros == Ros::Two && isZstd(payload) ? type.decode(unpack("zstd", payload))
                                                          : type.decode(payload);
    });
}

} // namespace rigsight
