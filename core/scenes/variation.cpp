#include "core/scenes/variation.h"

namespace rigsight {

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
        if (thing.distracts ? distractors : models.contains(thing.original))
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
