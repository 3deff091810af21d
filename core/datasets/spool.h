#pragma once

// The receipts of the finished frames, in one file that only grows. A frame is finished once its receipt is
// whole, so whatever stops a recording leaves a spool to go on from.

#include "core/base/files/file_streams.h"
#include "core/datasets/frame_files.h"

namespace rigsight {

fs::path spoolFileIn(const fs::path& folder);
void addToSpool(FileWriter& spool, const FrameReceipt& receipt);

/// Throws Failure.
class SpoolReader {
public:
    explicit SpoolReader(const fs::path& file);

    /// Moves on to the next frame. False at the end, or at a receipt that was cut short.
    bool next();
    /// Its parts have their keys only.
    const FrameReceipt& receipt() const { return receipt_; }
    std::string part(size_t index) const;
    bool partsAreIntact() const;
    /// The offset after that frame.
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

/// What one format has kept of all the frames, from the spools of one or more shards.
class SpooledParts {
public:
    SpooledParts(std::vector<fs::path> spools, const std::string& format)
        : spools_(std::move(spools)), prefix_(format + "/") {}

    std::vector<std::string> keys() const;
    /// In the order of the frames.
    void forEach(const std::string& key,
                 const std::function<void(const std::string& split, const std::string& part)>& take) const;

private:
    void forEachFrame(const std::function<void(const SpoolReader&)>& take) const;

    std::vector<fs::path> spools_;
    std::string prefix_;
};

} // namespace rigsight
