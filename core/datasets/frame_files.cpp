#include "core/datasets/frame_files.h"

#include "core/base/files/file_streams.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"
#include "core/sensors/display/false_colour.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {

void FrameFiles::addWritten(const std::string& path, std::function<void(const fs::path&)> write) {
    receipt_.files.push_back({prefix_ + path});
    writers_.push_back(std::move(write));
}

void FrameFiles::addLater(const std::string& path, std::function<std::string()> make) {
    addWritten(path, [make = std::move(make)](const fs::path& file) { writeFile(file, make()); });
}

void FrameFiles::add(const std::string& path, std::string bytes) {
    addWritten(path, [bytes = std::move(bytes)](const fs::path& file) { writeFile(file, bytes); });
}

std::string FrameFiles::addImage(const std::string& stem, const ImageReading& image, ImageStyle style) {
    const bool stretched = style.eightBit && !isEightBitImage(image);
    const bool jpeg = style.jpeg && (stretched || isEightBitImage(image));
    std::string path = stem + (jpeg ? ".jpg" : ".png");
    const void* pixels = std::visit([](const auto& held) -> const void* { return held.get(); }, image.pixels);
    const bool isDepth = image.channel == &depthChannel;
    const bool measures = isDepth || image.channel == &temperatureChannel;
    const auto range = isDepth ? std::pair(0.0, style.encoding.farthest) : style.encoding.temperatureRange;
    const std::string kind =
        fmt::format("image {} {} {} {}", image.channel->name, stretched, jpeg, measures ? range.second : 0);
    addMadeFrom(path, pixels, kind, [=, quality = jpegQuality_] {
        ImageReading shown = image;
        if (stretched)
            shown = {.pixels = measures ? share(greysOf(image, range)) : falseColour(image).image};
        else if (std::holds_alternative<SharedImage<float>>(image.pixels))
            shown = {.pixels = share(
                         depthCountsOf(image.as<float>(), style.encoding.depthScale(finestCocoDepthScale)))};
        return jpeg ? encodeJpeg(shown, quality) : encodePng(shown);
    });
    return path;
}

void FrameFiles::addMadeFrom(const std::string& path, const void* image, std::string kind,
                             std::function<std::string()> make) {
    const auto [first, isFirst] =
        firstMade_.try_emplace({image, std::move(kind)}, static_cast<int>(receipt_.files.size()));
    addLater(path, std::move(make));
    receipt_.files.back().sameAs = isFirst ? -1 : first->second;
}

void FrameFiles::keep(const std::string& key, std::string part) {
    receipt_.parts.emplace_back(prefix_ + key, std::move(part));
}

void FrameFiles::writeInto(const fs::path& folder) {
    const std::span files = std::span(receipt_.files).last(writers_.size());
    std::set<std::string> folders;
    for (const FrameReceipt::File& file : files)
        if (const auto [own, isNew] = folders.insert(file.path.substr(0, file.path.rfind('/'))); isNew)
            createFolder(folder / *own);
    parallelFor(files.size(), [&](size_t i) {
        if (files[i].sameAs < 0) {
            writers_[i](folder / files[i].path);
            files[i].size = fs::file_size(folder / files[i].path);
        }
    });
    for (FrameReceipt::File& file : files) {
        if (file.sameAs >= 0) {
            linkFile(folder / receipt_.files[file.sameAs].path, folder / file.path);
            file.size = receipt_.files[file.sameAs].size;
        }
    }
    writers_.clear();
    firstMade_.clear();
}

} // namespace rigsight
