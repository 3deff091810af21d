#pragma once

// Users' folders of photos, HDR panoramas and PBR textures, from which the randomisers draw.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/model/material.h"
#include "core/render/assets/texture.h"

#include <list>
#include <mutex>

namespace rigsight {

/// The maps of one material.
struct PbrTextureSet {
    std::shared_ptr<const Texture> albedo;
    std::vector<std::pair<MaterialMap::Role, std::shared_ptr<const Texture>>> maps;
};

/// The assets in a folder and its subfolders. Only the last few that were loaded stay in memory. Thread-safe.
template <typename Asset>
class AssetFolder {
public:
    /// Images are scaled down to `largestSide` pixels. Throws Failure, at the location `named`, if the folder
    /// is missing or has no readable asset.
    AssetFolder(const fs::path& folder, const SourceLocation& named, int largestSide = 1600);

    /// One file for each asset, sorted by name. A PBR texture's is its albedo map.
    const std::vector<fs::path>& files() const { return files_; }
    /// Every file that loading may read.
    const std::vector<fs::path>& inputs() const { return inputs_; }
    /// If the asset cannot be read, adds a warning and returns the next readable one.
    std::shared_ptr<const Asset> at(size_t index, Diagnostics& problems) const;

private:
    std::vector<fs::path> inputs_, files_;
    int largestSide_;
    mutable std::mutex mutex_;
    mutable std::list<std::pair<size_t, std::shared_ptr<const Asset>>> recent_;
};

using Photos = AssetFolder<Texture>;
using Panoramas = AssetFolder<Image<Colour>>; ///< Equirectangular, in linear RGB.
using PbrTextures = AssetFolder<PbrTextureSet>;

} // namespace rigsight
