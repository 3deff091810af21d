#pragma once

// A cache of textures that are rasterised on demand from vector images.

#include "core/model/vector_image.h"
#include "core/render/assets/texture.h"

#include <deque>
#include <map>
#include <string>

namespace rigsight {

/// A long road has thousands of textures, so each is rasterised when a ray first hits it. It stays in memory
/// only while a scene uses it or it is among the most recent. Thread-safe.
class VectorTextures {
public:
    /// Registers images by weak reference: `find` offers them for as long as some world holds them.
    void add(const std::shared_ptr<const VectorImages>& images);
    /// Returns null if no image has that name.
    std::shared_ptr<const Texture> find(const std::string& name) const;

private:
    struct Painted {
        std::mutex mutex;
        std::map<std::string, std::weak_ptr<const Texture>> byName;
        std::deque<std::shared_ptr<const Texture>> recent;
        size_t recentTexels = 0;

        std::shared_ptr<const Texture> textureOf(const VectorImages& images, const std::string& name);
    };

    mutable std::mutex mutex_;
    std::vector<std::weak_ptr<const VectorImages>> sets_;
    std::shared_ptr<Painted> painted_ = std::make_shared<Painted>();
};

} // namespace rigsight
