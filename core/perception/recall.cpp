#include "core/perception/recall.h"

#include "core/base/units.h"

namespace rigsight {

void RecallBands::add(const MatchResult& matchResult) {
    constexpr std::array ranges{0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, double{INFINITY}};
    constexpr std::array shares{0.0, 0.05, 0.25, 0.5, 0.75, 1.0};
    constexpr double kelvinStep = 5;
    for (size_t i = 0; i < matchResult.truth.size(); ++i) {
        const GroundTruthBox& object = matchResult.truth[i];
        const auto count = [&](Bands& bands, double value, std::span<const double> edges) {
            if (std::isnan(value) || object.isCrowd)
                return;
            const auto above = std::upper_bound(edges.begin() + 1, edges.end() - 1, value);
            Band& band = bands.try_emplace(above[-1], Band{above[-1], *above}).first->second;
            ++band.objects;
            band.found += matchResult.found[i] ? 1 : 0;
        };
        const double cooler =
            zeroCelsius + std::floor((object.ambient - zeroCelsius) / kelvinStep + 1e-6) * kelvinStep;
        count(byRange, object.range, ranges);
        count(byHidden, 1 - object.visibleShare, shares);
        count(byAmbient, object.ambient, std::array{cooler, cooler + kelvinStep});
    }
}

} // namespace rigsight
