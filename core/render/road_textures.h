#pragma once

#include "core/render/texture.h"

#include <deque>
#include <map>
#include <string>

namespace rigsight {

struct Road;

/// The textures of roads. A long road has thousands of tiles, so each is painted when a ray first meets it,
/// and stays in memory only while a scene uses it or it is among the last painted. Safe to share by threads.
class RoadTextures {
public:
    /// Its textures are offered for as long as some world has the road.
    void add(const std::shared_ptr<const Road>& road);
    /// Null when no road has one of that name.
    std::shared_ptr<const Texture> find(const std::string& name) const;

private:
    struct Painted {
        std::mutex mutex;
        std::map<std::string, std::weak_ptr<const Texture>> byName;
        std::deque<std::shared_ptr<const Texture>> recent;
        size_t recentTexels = 0;

        std::shared_ptr<const Texture> textureOf(const Road& road, const std::string& name);
    };

    mutable std::mutex mutex_;
    std::vector<std::weak_ptr<const Road>> roads_;
    std::shared_ptr<Painted> painted_ = std::make_shared<Painted>();
};

} // namespace rigsight
