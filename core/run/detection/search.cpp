#include "core/run/detection/search.h"

#include "core/document/document.h"

namespace rigsight {
namespace {

bool seeksBoxes(const Recipe& recipe) {
    return recipe.has("detect/hot_spots") || recipe.has("detect/model");
}

} // namespace

Search searchIn(const Document& document, const Recipe& recipe, const std::vector<std::string>& cameras,
                const Staging& staging) {
    const World& world = document.world();
    return {observationsOf(document.snapshot().world, document.assets(), recipe,
                           camerasToDetectWith(world, cameras, recipe, document.file()), staging),
            {recipe, !seeksBoxes(recipe), classesOf(world)}};
}

Search searchIn(const PlayedStreams& streams, const Recipe& recipe, Replay replay, bool draws) {
    replay.seeksHeat = recipe.has("detect/hot_spots");
    const auto mayHoldKelvin = [](const auto& stream) {
        const ImageReading picture = stream->frame(0).view.picture;
        return picture.meaning == ImageReading::Meaning::Heat ||
               std::holds_alternative<SharedImage<uint16_t>>(picture.pixels);
    };
    replay.whiteIsHot = replay.seeksHeat && std::ranges::none_of(streams, mayHoldKelvin);
    replay.decodes = !replay.results || draws || seeksBoxes(recipe) || recipe.has("detect/markers");
    return {observationsOf(streams, replay),
            {recipe, !seeksBoxes(recipe) && !replay.results,
             recipe.has("detect/model") ? classesOf(streams) : std::vector<std::string>()}};
}

std::vector<TextTable> summaryOf(const Search& search) {
    MarkerTally tally;
    std::vector<TextTable> tables = scoreTablesOf(
        perceiveAll(search.observations, search.detectors,
                    [&](const Observation&, const Perceived& perceived) { tally.add(perceived); }));
    tables.push_back(tally.table());
    return tables;
}

} // namespace rigsight
