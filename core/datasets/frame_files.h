#pragma once

// Collects and writes the files of one recorded frame.

#include "core/base/files/files.h"
#include "core/datasets/files/pixel_encoding.h"
#include "core/sensors/reading.h"

#include <map>

namespace rigsight {

/// The record of a written frame: its files, and the data that is needed to finish the dataset.
struct FrameReceipt {
    uint64_t frame = 0;
    std::string split;
    struct File {
        std::string path; ///< The path relative to the dataset's folder.
        uint64_t size = 0;
        int sameAs = -1; ///< The index of an earlier file to which this one is linked, or -1.
    };
    std::vector<File> files;
    /// The pieces from which the dataset-wide files are assembled, each with its `FORMAT/KEY`.
    std::vector<std::pair<std::string, std::string>> parts;
};

struct ImageStyle {
    bool jpeg = false; ///< Use JPEG if the image has, or is converted to, 8 bits.
    /// Convert depth and temperature to 8-bit grey. Otherwise depth has 16 bits.
    bool eightBit = false;
    PixelEncoding encoding;
};

/// Collects the files that the formats produce for one frame, and then encodes them on all cores.
class FrameFiles {
public:
    explicit FrameFiles(int jpegQuality) : jpegQuality_(jpegQuality) {}

    /// Puts all later paths and keys under the format's `name`.
    void beginFormat(const std::string& name) { prefix_ = name + "/"; }

    void add(const std::string& path, std::string bytes);
    /// Adds a file whose bytes `make` produces during `writeInto`, so `make` must own what it reads.
    void addLater(const std::string& path, std::function<std::string()> make);
    /// Like `addLater`, for a library that writes to a path itself.
    void addWritten(const std::string& path, std::function<void(const fs::path&)> write);
    /// Adds an image and returns its path, with the extension. An image that several formats use is stored
    /// once.
    std::string addImage(const std::string& stem, const ImageReading& image, ImageStyle style = {});
    /// Like `addLater`, for a file that depends on only one image. A second file of the same `kind` from the
    /// same image becomes a link to the first.
    void addMadeFrom(const std::string& path, const void* image, std::string kind,
                     std::function<std::string()> make);
    /// Stores a piece of a dataset-wide file in the receipt, for `DatasetFormat::finish` to read under `key`.
    void keep(const std::string& key, std::string part);

    /// Writes the files that were added since the last call. Throws Failure.
    void writeInto(const fs::path& folder);
    FrameReceipt& receipt() { return receipt_; }

private:
    int jpegQuality_;
    std::string prefix_;
    FrameReceipt receipt_;
    std::vector<std::function<void(const fs::path&)>>
        writers_; ///< One writer for each file that is not yet written.
    std::map<std::pair<const void*, std::string>, int>
        firstMade_; ///< The index in the receipt of the first file made, by image and kind.
};

} // namespace rigsight
