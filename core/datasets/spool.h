#pragma once

// The spool: an append-only file of the receipts of finished frames. A frame is finished once its receipt is
// completely written, so an interrupted recording can always resume from the spool.

#include "core/base/files/file_streams.h"
#include "core/datasets/frame_files.h"

namespace rigsight {

fs::path spoolFileIn(const fs::path& folder);
void addToSpool(FileWriter& spool, const FrameReceipt& receipt);

/// Reads a spool one frame at a time. Member functions throw Failure.
class SpoolReader {
public:
    explicit SpoolReader(const fs::path& file) : file_(file) {}

    /// Advances to the next frame. Returns false at the end, or at a truncated or damaged receipt.
    bool next();
    /// Returns the current frame's receipt. Its parts have only their keys; `part` reads their content.
    const FrameReceipt& receipt() const { return receipt_; }
    std::string part(size_t index) const;
    bool partsAreIntact() const;
    /// Returns the file offset just after the current frame's receipt.
    uint64_t end() const { return end_; }

private:
    struct Stored {
        uint64_t offset, size;
        uint32_t checksum;
        bool packed;
    };

    FileReader file_;
    uint64_t end_ = 0;
    FrameReceipt receipt_;
    std::vector<Stored> stored_;
};

/// The parts that one format has kept for all frames, read from the spools of one or more shards.
class SpooledParts {
public:
    SpooledParts(std::vector<fs::path> spools, const std::string& format)
        : spools_(std::move(spools)), prefix_(format + "/") {}

    std::vector<std::string> keys() const;
    /// Calls `take` with each part that was kept under `key`, in frame order.
    void forEach(const std::string& key,
                 const std::function<void(const std::string& split, const std::string& part)>& take) const;

private:
    void forEachFrame(const std::function<void(const SpoolReader&)>& take) const;

    std::vector<fs::path> spools_;
    std::string prefix_;
};

} // namespace rigsight
