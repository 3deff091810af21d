#include "core/scenes/photos.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/render/assets/image_decoding.h"

namespace rigsight {

Photos::Photos(const fs::path& folder, const SourceLocation& named) {
    if (!isFolder(folder))
        throw Failure(named, "resource-not-found", "there is no folder " + inQuotes(folder.string()));
    files_ = filesBelow(folder);
    std::erase_if(files_, [](const fs::path& file) { return !isImageFile(file); });
    Diagnostics passedOver;
    try {
        photo(0, passedOver);
    } catch (const Failure&) {
        const std::string cause = passedOver.empty()
                                      ? ""
                                      : "; in " + fs::path(passedOver[0].where.file).filename().string() +
                                            ", " + passedOver[0].message;
        throw Failure(named, "resource-not-found",
                      "the folder " + inQuotes(folder.string()) +
                          " holds no JPEG, PNG, BMP, TIFF or WebP image that can be read" + cause);
    }
}

std::shared_ptr<const Texture> Photos::photo(size_t index, Diagnostics& problems) const {
    constexpr int largestSide = 1600;
    constexpr size_t keptTexels = size_t{8} << 20U;
    const std::scoped_lock lock(mutex_);
    for (size_t tried = 0; tried < files_.size(); ++tried) {
        const size_t at = (index + tried) % files_.size();
        for (const auto& [known, texture] : recent_)
            if (known == at)
                return texture;
        try {
            recent_.emplace_front(at, decodePhoto(readFile(files_[at]), files_[at], largestSide));
            size_t texels = 0;
            recent_.remove_if([&](const auto& kept) {
                return (texels += kept.second->image().size() + 4096) > keptTexels;
            });
            return recent_.front().second;
        } catch (const Failure& failure) {
            problems.warning({files_[at].string()}, failure.diagnostic().code,
                             "the photo is passed over: " + failure.diagnostic().message);
        }
    }
    throw Failure({}, "image-unreadable", "none of the photos can be read");
}

} // namespace rigsight
