#pragma once

#include "core/base/files/files.h"
#include "core/datasets/files/pixel_encoding.h"
#include "core/sensors/reading.h"

#include <map>

namespace rigsight {

/// What is left to do with a frame once its files are written.
struct FrameReceipt {
    uint64_t frame = 0;
    std::string split;
    struct File {
        std::string path; ///< Within the dataset's folder.
        uint64_t size = 0;
        int sameAs = -1; ///< An earlier one that it is another name for.
    };
    std::vector<File> files;
    /// By format and key, what the files that span all the frames are put together from.
    std::vector<std::pair<std::string, std::string>> parts;
};

struct ImageStyle {
    bool jpeg = false;     ///< If it has, or is given, 8 bits.
    bool eightBit = false; ///< Depth and heat become greys. Otherwise depth has 16 bits.
    PixelEncoding encoding;
};

/// Gathers what the formats make of one frame, and then encodes it on all cores.
class FrameFiles {
public:
    explicit FrameFiles(int jpegQuality) : jpegQuality_(jpegQuality) {}

    /// Paths and keys are within the format's own from here on.
    void beginFormat(const std::string& name) { prefix_ = name + "/"; }

    void add(const std::string& path, std::string bytes);
    /// `make` runs later, and must own what it reads.
    void addLater(const std::string& path, std::function<std::string()> make);
    /// The same, for a library that writes by name.
    void addWritten(const std::string& path, std::function<void(const fs::path&)> write);
    /// Returns the path with its ending. An image that several formats take is stored once.
    std::string addImage(const std::string& stem, const ImageReading& picture, ImageStyle style = {});
    /// `addLater` for a file that is a function of one image. Where the same `kind` of file is made from that
    /// image again, it is stored once.
    void addMadeFrom(const std::string& path, const void* image, std::string kind,
                     std::function<std::string()> make);
    void keep(const std::string& key, std::string part);

    /// Those that were added since the last time. Throws Failure.
    void writeInto(const fs::path& folder);
    FrameReceipt& receipt() { return receipt_; }

private:
    int jpegQuality_;
    std::string prefix_;
    FrameReceipt receipt_;
    std::vector<std::function<void(const fs::path&)>>
        writers_; ///< One for each file that is not yet written.
    std::map<std::pair<const void*, std::string>, int>
        firstMade_; ///< Its place in the receipt, by image and kind.
};

} // namespace rigsight
