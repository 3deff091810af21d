#pragma once

// Loading and caching of the meshes and textures that a world uses.

#include "core/base/files/files.h"
#include "core/model/kinematics/bodies.h"
#include "core/model/shape.h"
#include "core/render/assets/mesh_asset.h"
#include "core/render/assets/vector_textures.h"

#include "core/model/actor.h"
#include <mutex>

namespace rigsight {

struct World;

/// A cache of meshes and textures. Each file is loaded once, and kept when the world is read again.
/// Thread-safe.
class Assets {
public:
    using Textures = std::map<std::string, std::shared_ptr<const Texture>>;

    Assets() = default;
    /// Shares the assets of `base`, and adds textures that live only as long as this object.
    Assets(std::shared_ptr<const Assets> base, Textures added)
        : base_(std::move(base)), added_(std::move(added)) {}

    /// Loads, in parallel, whatever the world uses that is new or has changed on disk.
    /// A file that cannot be read is a warning at each visual that uses it.
    void load(const World& world, Diagnostics& problems);

    /// These two return null if the file was not loaded. `mesh` also returns null for a primitive.
    std::shared_ptr<const MeshAsset> mesh(const Shape& shape) const;
    std::shared_ptr<const Texture> texture(const std::string& file) const;

    /// Returns an actor's skin at that point of its animation. A mesh with no skeleton is returned as it is.
    std::shared_ptr<const MeshAsset> posed(const std::shared_ptr<const MeshAsset>& skin,
                                           const ActorPhase& phase) const;
    /// Returns the image files that a visual uses. Those of its mesh are included once the mesh is loaded.
    std::vector<std::string> texturesOf(const Visual& visual) const;

private:
    template <typename Asset>
    class AssetCache {
    public:
        struct Request {
            /// The asset is loaded again when this file changes on disk. May be empty.
            std::string file;
            std::function<std::shared_ptr<const Asset>()> load;
        };
        struct Slot {
            std::shared_ptr<const Asset> asset;
            std::optional<Diagnostic> failure;
            fs::file_time_type modified;
        };

        void loadChanged(const std::map<std::string, Request>& requestsByKey);
        Slot find(const std::string& key) const;

    private:
        mutable std::mutex mutex_;
        std::map<std::string, Slot> slots_;
    };

    struct PosedSkin {
        std::shared_ptr<const MeshAsset> skin;
        std::shared_ptr<const Skeleton> animation;
        ActorPhase phase; ///< Its `seconds` are within the animation.
        std::shared_ptr<const MeshAsset> mesh;
    };

    void loadAnimations(const World& world, Diagnostics& problems);

    std::shared_ptr<const Assets> base_;
    Textures added_;
    AssetCache<MeshAsset> meshes_;
    AssetCache<Texture> textures_;
    VectorTextures vectorTextures_;
    AssetCache<Skeleton> animations_;
    mutable std::mutex posedMutex_;
    /// The latest results of `posed`, so that the scenes of one instant share their search trees.
    mutable std::deque<PosedSkin> posed_;
};

} // namespace rigsight
