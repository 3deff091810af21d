#include "core/datasets/spool.h"

#include "core/base/bytes.h"
#include "core/base/files/compression.h"
#include "core/base/files/digest.h"
#include "core/base/threads/parallel.h"

#include <list>
#include <set>

namespace rigsight {
namespace {

// A receipt is stored as its version, its header's checksum and length, the header, and then the parts that
// the header lists.
constexpr uint32_t spoolVersion = 1;
constexpr size_t receiptPreface = 12;
constexpr size_t worthPacking = 4096;

/// Returns whether a path could escape the dataset's folder. Shards come from other machines, and a merge
/// writes to the paths in their receipts.
bool leavesFolder(const std::string& path) {
    return path.starts_with('/') || path.find("//") != std::string::npos ||
           ("/" + path).find("/../") != std::string::npos;
}

} // namespace

fs::path spoolFileIn(const fs::path& folder) {
    return folder / "frames.spool";
}

void addToSpool(FileWriter& spool, const FrameReceipt& receipt) {
    ByteWriter head;
    head.put<uint64_t>(receipt.frame).sized(receipt.split).put<uint64_t>(receipt.files.size());
    for (const FrameReceipt::File& file : receipt.files)
        head.sized(file.path).put<uint64_t>(file.size).put<int32_t>(file.sameAs);
    std::string body;
    for (const auto& [key, part] : receipt.parts) {
        const bool packed = part.size() >= worthPacking;
        const std::string stored = packed ? packZstd(part) : part;
        head.sized(key)
            .put<uint64_t>(stored.size())
            .put<uint32_t>(crc32Of(stored))
            .put<uint8_t>(packed ? 1 : 0);
        body += stored;
    }
    spool.add(
        ByteWriter().put<uint32_t>(spoolVersion).put<uint32_t>(crc32Of(head.bytes)).sized(head.bytes).bytes);
    spool.add(body);
    spool.flush();
}

bool SpoolReader::next() {
    const std::string preface = file_.read(end_, receiptPreface);
    ByteReader lengths(preface);
    if (preface.size() < receiptPreface || lengths.get<uint32_t>() != spoolVersion)
        return false;
    const auto checksum = lengths.get<uint32_t>();
    const std::string bytes = file_.read(end_ + receiptPreface, lengths.get<uint32_t>());
    if (bytes.empty() || crc32Of(bytes) != checksum)
        return false;
    ByteReader head(bytes);
    receipt_ = {head.get<uint64_t>(), std::string(head.sized())};
    for (auto left = head.get<uint64_t>(); left > 0; --left) {
        const FrameReceipt::File& file = receipt_.files.emplace_back(
            FrameReceipt::File{std::string(head.sized()), head.get<uint64_t>(), head.get<int32_t>()});

        if (leavesFolder(file.path) || file.sameAs + 1 >= std::ssize(receipt_.files))
            return false;
    }
    stored_.clear();
    uint64_t offset = end_ + receiptPreface + bytes.size();
    while (head.left() > 0) {
        if (leavesFolder(receipt_.parts.emplace_back(head.sized(), "").first))
            return false;
        stored_.push_back({offset, head.get<uint64_t>(), head.get<uint32_t>(), head.get<uint8_t>() != 0});
        offset += stored_.back().size;
    }
    if (offset > file_.size())
        return false;
    end_ = offset;
    return true;
}

std::string SpoolReader::part(size_t index) const {
    const Stored& stored = stored_[index];
    const std::string bytes = file_.read(stored.offset, stored.size);
    if (crc32Of(bytes) != stored.checksum)
        throw Failure({file_.path().string()}, "dataset-damaged",
                      "frame " + std::to_string(receipt_.frame) +
                          " has changed on the disk since it was recorded");
    return unpack(stored.packed ? "zstd" : "", bytes);
}

bool SpoolReader::partsAreIntact() const {
    return std::ranges::all_of(stored_, [&](const Stored& stored) {
        return crc32Of(file_.read(stored.offset, stored.size)) == stored.checksum;
    });
}

// Shard I has the frames I, I + N and so on, so reading the shards in turn gives the frames in order.
void SpooledParts::forEachFrame(const std::function<void(const SpoolReader&)>& take) const {
    std::list<SpoolReader> readers(spools_.begin(), spools_.end());
    while (!readers.empty())
        readers.remove_if([&](SpoolReader& reader) {
            if (!reader.next())
                return true;
            throwIfCancelled();
            take(reader);
            return false;
        });
}

std::vector<std::string> SpooledParts::keys() const {
    std::set<std::string> keys;
    forEachFrame([&](const SpoolReader& reader) {
        for (const auto& entry : reader.receipt().parts)
            if (entry.first.starts_with(prefix_))
                keys.insert(entry.first.substr(prefix_.size()));
    });
    return {keys.begin(), keys.end()};
}

void SpooledParts::forEach(const std::string& key,
                           const std::function<void(const std::string&, const std::string&)>& take) const {
    const std::string wanted = prefix_ + key;
    forEachFrame([&](const SpoolReader& reader) {
        for (size_t i = 0; i < reader.receipt().parts.size(); ++i)
            if (reader.receipt().parts[i].first == wanted)
                take(reader.receipt().split, reader.part(i));
    });
}

} // namespace rigsight
