#pragma once

#include "core/base/files/files.h"
#include "core/model/bodies.h"
#include "core/model/shape.h"
#include "core/render/assets/mesh_asset.h"
#include "core/render/assets/vector_textures.h"

#include <mutex>

namespace rigsight {

struct World;

/// Meshes and textures by file, each loaded once and kept across re-reads. Safe to share by threads.
class Assets {
public:
    using Textures = std::map<std::string, std::shared_ptr<const Texture>>;

    Assets() = default;
    /// Those of `base`, with more textures that last only as long as this.
    Assets(std::shared_ptr<const Assets> base, Textures added)
        : base_(std::move(base)), added_(std::move(added)) {}

    /// Loads, in parallel, whatever the world uses that is new or has changed on disk.
    /// A file that cannot be read is a warning at each visual that uses it.
    void load(const World& world, Diagnostics& problems);

    /// Null for a primitive, and when the file was not loaded.
    std::shared_ptr<const MeshAsset> mesh(const Shape& shape) const;
    std::shared_ptr<const Texture> texture(const std::string& file) const;

    /// The image files that a loaded visual shows.
    std::vector<std::string> texturesOf(const Visual& visual) const;

private:
    template <typename Asset>
    class AssetCache {
    public:
        struct Order {
            std::string file; ///< Whose change on disk calls for loading again; may be empty.
            std::function<std::shared_ptr<const Asset>()> load;
        };
        struct Slot {
            std::shared_ptr<const Asset> asset;
            std::optional<Diagnostic> failure;
            fs::file_time_type modified;
        };

        void stock(const std::map<std::string, Order>& ordersByKey);
        Slot find(const std::string& key) const;

    private:
        mutable std::mutex mutex_;
        std::map<std::string, Slot> slots_;
    };

    std::shared_ptr<const Assets> base_;
    Textures added_;
    AssetCache<MeshAsset> meshes_;
    AssetCache<Texture> textures_;
    VectorTextures vectorTextures_;
};

/// Whether the visual, or a part of its mesh, has the material that hector's thermal camera shows as hot.
/// With no `assets`, meshes are not looked into.
bool glowsPureRed(const Visual& visual, const Assets* assets);

} // namespace rigsight
