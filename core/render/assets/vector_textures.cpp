#include "core/render/assets/vector_textures.h"

#include "core/render/assets/vector_rasteriser.h"

namespace rigsight {

std::shared_ptr<const Texture> VectorTextures::Painted::textureOf(const VectorImages& images,
                                                                  const std::string& name) {
    constexpr size_t keptTexels = size_t{16} << 20U;
    if (const std::scoped_lock lock(mutex); auto known = byName[name].lock())
        return known;
    auto texture = std::make_shared<const Texture>(paint(images.at(name)), false);
    const std::scoped_lock lock(mutex);
    std::erase_if(byName, [](const auto& entry) { return entry.second.expired(); });
    byName[name] = recent.emplace_back(texture);
    for (recentTexels += texture->image().size(); recentTexels > keptTexels; recent.pop_front())
        recentTexels -= recent.front()->image().size();
    return texture;
}

void VectorTextures::add(const std::shared_ptr<const VectorImages>& images) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(sets_, [](const auto& each) { return each.expired(); });
    sets_.emplace_back(images);
}

std::shared_ptr<const Texture> VectorTextures::find(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    for (const std::weak_ptr<const VectorImages>& each : sets_) {
        const std::shared_ptr<const VectorImages> images = each.lock();
        if (!images || !images->contains(name))
            continue;
        if (!images->at(name).ground) // a sign, whose alpha is needed before tracing
            return painted_->textureOf(*images, name);
        return std::make_shared<const Texture>(
            [painted = painted_, images, name] { return painted->textureOf(*images, name); });
    }
    return nullptr;
}

} // namespace rigsight
