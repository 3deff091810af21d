#pragma once

#include "core/model/vector_image.h"
#include "core/render/assets/texture.h"

#include <deque>
#include <map>
#include <string>

namespace rigsight {

/// Textures that are rasterised from vector images. A long road has thousands, so each is rasterised when a
/// ray first meets it, and stays in memory only while a scene uses it or it is among the last. Thread-safe.
class VectorTextures {
public:
    /// The images are offered for as long as some world holds them.
    void add(const std::shared_ptr<const VectorImages>& images);
    /// Null when no image has that name.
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
