#include "core/scenes/variation.h"

#include "core/scenes/prints.h"

namespace rigsight {

std::string Variation::addTexture(std::shared_ptr<const Texture> texture) {
    // The newline keeps the name from clashing with a file name.
    const std::string name = "\n" + std::to_string(textures.size());
    textures[name] = std::move(texture);
    return name;
}

std::string Variation::somePrint(Rng& rng) {
    constexpr size_t mostInFrame = 5; // each takes milliseconds to draw
    if (prints.size() < mostInFrame)
        return prints.emplace_back(addTexture(randomPrint(objectColours, rng)));
    return prints[rng.below(prints.size())];
}

int Variation::addModel(const std::string& name, const Pose& worldFromModel, Link link) {
    link.model = static_cast<int>(world.models.size());
    world.models.push_back({.name = name, .id = name, .worldFromModel = worldFromModel});
    return world.links.emplace_back(std::move(link)).model;
}

double Variation::lowDiscrepancySample(std::string_view purpose, size_t series) const {
    // The square roots of distinct primes are rationally independent, so the series do not correlate.
    constexpr std::array primes{2, 3, 7, 11, 13, 19, 23, 29, 31, 41, 43, 47, 53, 59, 61, 67};
    const double start = Rng(mixKey(mixKey(mixKey(1, seed), purpose), series)).unit();
    if (series >= primes.size())
        return Rng(mixKey(rngFor(purpose).bits(), series)).unit();
    return std::fmod(start + static_cast<double>(number) * std::sqrt(primes[series]), 1.0);
}

void Variation::forEachOf(const std::set<int>& models, bool distractors,
                          const std::function<void(int, const std::vector<Visual*>&)>& change) {
    std::set<int> copies;
    for (const Added& thing : added)
        if (models.contains(thing.original) || (thing.distracts && distractors))
            copies.insert(thing.model);
    std::map<int, std::vector<Visual*>> visuals;
    for (Link& link : world.links)
        if (const int model = world.outermost(link.model);
            !link.visuals.empty() && (models.contains(model) || copies.contains(model)))
            for (Visual& visual : link.visuals)
                visuals[model].push_back(&visual);
    for (const auto& [model, own] : visuals)
        change(model, own);
}

} // namespace rigsight
