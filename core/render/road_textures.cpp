#include "core/render/road_textures.h"

#include "core/render/painter.h"
#include "core/roads/road.h"

namespace rigsight {

std::shared_ptr<const Texture> RoadTextures::Painted::textureOf(const Road& road, const std::string& name) {
    constexpr size_t keptTexels = size_t{16} << 20U;
    if (const std::scoped_lock lock(mutex); auto known = byName[name].lock())
        return known;
    auto texture = std::make_shared<const Texture>(paint(road.pictures.at(name)), false);
    const std::scoped_lock lock(mutex);
    std::erase_if(byName, [](const auto& entry) { return entry.second.expired(); });
    byName[name] = recent.emplace_back(texture);
    for (recentTexels += texture->image().size(); recentTexels > keptTexels; recent.pop_front())
        recentTexels -= recent.front()->image().size();
    return texture;
}

void RoadTextures::add(const std::shared_ptr<const Road>& road) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(roads_, [](const auto& each) { return each.expired(); });
    roads_.emplace_back(road);
}

std::shared_ptr<const Texture> RoadTextures::find(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    for (const std::weak_ptr<const Road>& each : roads_) {
        const std::shared_ptr<const Road> road = each.lock();
        if (!road || !road->pictures.contains(name))
            continue;
        if (!road->pictures.at(name).ground) // a sign, whose outline is needed before any ray
            return painted_->textureOf(*road, name);
        return std::make_shared<const Texture>(
            [painted = painted_, road, name] { return painted->textureOf(*road, name); });
    }
    return nullptr;
}

} // namespace rigsight
