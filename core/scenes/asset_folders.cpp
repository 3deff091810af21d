#include "core/scenes/asset_folders.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/render/assets/image_decoding.h"

#include <opencv2/imgproc.hpp>
#include <regex>

namespace rigsight {
namespace {

/// What an `AssetFolder` needs to know about its kind of asset.
template <typename Asset>
struct AssetKind;

template <>
struct AssetKind<Texture> {
    static constexpr std::string_view noun = "photo", wanted = "JPEG, PNG, BMP, TIFF or WebP image";

    static bool isInput(const fs::path& file) { return isImageFile(file); }
    static bool namesAnAsset(const fs::path&) { return true; }
    static size_t bytesOf(const Texture& photo) { return photo.image().size() * sizeof(Texture::Texel); }
    static std::shared_ptr<const Texture> load(const fs::path& file, std::span<const fs::path>, int side) {
        return decodePhoto(readFile(file), file, side);
    }
};

template <>
struct AssetKind<Image<Colour>> {
    static constexpr std::string_view noun = "panorama", wanted = ".hdr or .exr panorama";

    static bool isInput(const fs::path& file) {
        const std::string ending = toLower(file.extension().string());
        return ending == ".hdr" || ending == ".exr";
    }
    static bool namesAnAsset(const fs::path&) { return true; }
    static size_t bytesOf(const Image<Colour>& panorama) { return panorama.size() * sizeof(Colour); }
    static std::shared_ptr<const Image<Colour>> load(const fs::path& file, std::span<const fs::path>,
                                                     int side) {
        Image<Colour> whole = decodeRadiance(readFile(file), file);
        for (Colour& texel : whole.pixels())
            texel = texel.isFinite().select(texel.max(0.0F), 0.0F);
        if (std::ranges::all_of(whole.pixels(), [](const Colour& texel) { return texel.isZero(0); }))
            throw Failure({file.string()}, "image-unreadable", "it is black all over");
        const int width = std::min(whole.width(), side);
        const auto small = std::make_shared<Image<Colour>>(width, std::max(1, width / 2));
        cv::Mat target(small->height(), width, CV_32FC3, small->data());
        cv::resize(cv::Mat(whole.height(), whole.width(), CV_32FC3, whole.data()), target, target.size(), 0,
                   0, cv::INTER_AREA);
        return small;
    }
};

template <>
struct AssetKind<PbrTextureSet> {
    static constexpr std::string_view noun = "texture",
                                      wanted = "image with albedo, basecolor, color or diff in its name";

    static bool isInput(const fs::path& file) { return isImageFile(file); }
    static bool namesAnAsset(const fs::path& file) { return !materialNameOf(file, albedoWords).empty(); }
    static size_t bytesOf(const PbrTextureSet& set) {
        return AssetKind<Texture>::bytesOf(*set.albedo) * (1 + set.maps.size());
    }
    static std::shared_ptr<const PbrTextureSet> load(const fs::path& file, std::span<const fs::path> inputs,
                                                     int side) {
        using enum MaterialMap::Role;
        const std::string name = materialNameOf(file, albedoWords);
        PbrTextureSet set{AssetKind<Texture>::load(file, {}, side)};
        for (const auto& [role, words] : {std::pair{Normal, "normal[-_ ]?(?:open)?gl|nor_gl|normal|nor|nrm"},
                                          {Roughness, "roughness|rough"},
                                          {Metalness, "metalness|metallic|metal"}})
            if (const auto map = std::ranges::find_if(inputs,
                                                      [&, own = words](const fs::path& other) {
                                                          return other.parent_path() == file.parent_path() &&
                                                                 materialNameOf(other, own) == name;
                                                      });
                map != inputs.end())
                set.maps.emplace_back(role, AssetKind<Texture>::load(*map, {}, side));
        return std::make_shared<const PbrTextureSet>(std::move(set));
    }

private:
    static constexpr const char* albedoWords = "albedo|basecolou?r|colou?r|col|diffuse|diff";

    /// Returns the file's stem with a star for the last of the `words` in it, or empty if it has none.
    static std::string materialNameOf(const fs::path& file, const std::string& words) {
        static const std::regex baseColour("base[-_ ]col");
        const std::string stem = std::regex_replace(toLower(file.stem().string()), baseColour, "basecol");
        std::smatch parts;
        return std::regex_match(stem, parts, std::regex("(.*[-_ .])?(?:" + words + ")([-_ .].*)?"))
                   ? parts.str(1) + "*" + parts.str(2)
                   : "";
    }
};

} // namespace

template <typename Asset>
AssetFolder<Asset>::AssetFolder(const fs::path& folder, const SourceLocation& named, int largestSide)
    : largestSide_(largestSide) {
    if (!isFolder(folder))
        throw Failure(named, "resource-not-found", "there is no folder " + inQuotes(folder.string()));
    std::ranges::copy_if(filesBelow(folder), std::back_inserter(inputs_), AssetKind<Asset>::isInput);
    std::ranges::copy_if(inputs_, std::back_inserter(files_), AssetKind<Asset>::namesAnAsset);
    Diagnostics skipped;
    try {
        at(0, skipped);
    } catch (const Failure&) {
        const std::string cause =
            skipped.empty()
                ? ""
                : ". " + fs::path(skipped[0].where.file).filename().string() + ": " + skipped[0].message;
        throw Failure(named, "resource-not-found",
                      "the folder " + inQuotes(folder.string()) + " holds no readable " +
                          std::string(AssetKind<Asset>::wanted) + cause);
    }
}

template <typename Asset>
std::shared_ptr<const Asset> AssetFolder<Asset>::at(size_t index, Diagnostics& problems) const {
    constexpr size_t keptBytes = size_t{32} << 20U;
    const std::string noun(AssetKind<Asset>::noun);
    const std::scoped_lock lock(mutex_);
    for (size_t tried = 0; tried < files_.size(); ++tried) {
        const size_t next = (index + tried) % files_.size();
        for (const auto& [known, asset] : recent_)
            if (known == next)
                return asset;
        try {
            auto asset = AssetKind<Asset>::load(files_[next], inputs_, largestSide_);
            recent_.emplace_front(next, asset);
            size_t bytes = 0;
            recent_.remove_if([&](const auto& kept) {
                return (bytes += AssetKind<Asset>::bytesOf(*kept.second) + 16384) > keptBytes;
            });
            return asset;
        } catch (const Failure& failure) {
            problems.warning({failure.diagnostic().where.file}, failure.diagnostic().code,
                             "the " + noun + " is skipped: " + failure.diagnostic().message);
        }
    }
    throw Failure({}, "image-unreadable", "none of the " + noun + "s can be read");
}

template class AssetFolder<Texture>;
template class AssetFolder<Image<Colour>>;
template class AssetFolder<PbrTextureSet>;

} // namespace rigsight
