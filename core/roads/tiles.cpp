#include "core/roads/tiles.h"

#include <fmt/core.h>

namespace rigsight {

void layTiles(Road& road, const Outlines& paint, int pixels) {
    constexpr double mostPixels = 1.5e9;
    constexpr size_t mostTiles = 20'000;
    const double size = road.tileSize;
    const auto stepOf = [&](double coordinate) {
        return static_cast<int>(std::floor(coordinate / size + 0.5));
    };
    std::map<std::pair<int, int>, VectorImage> tiles;
    for (const Outline& polygon : paint) {
        const Eigen::AlignedBox2d whole = boundsOf(polygon);
        for (int column = whole.isEmpty() ? 0 : stepOf(whole.min().x());
             !whole.isEmpty() && column <= stepOf(whole.max().x()); ++column) {
            const Outline strip =
                sliceOf(polygon, Vec2::UnitX(), (column - 0.5) * size, (column + 0.5) * size);
            const Eigen::AlignedBox2d part = boundsOf(strip);
            for (int row = strip.empty() ? 0 : stepOf(part.min().y());
                 !strip.empty() && row <= stepOf(part.max().y()); ++row) {
                const Eigen::Affine2d toPixels =
                    Eigen::Scaling(pixels / size, -pixels / size) *
                    Eigen::Translation2d((0.5 - column) * size, (-0.5 - row) * size);
                const auto tile =
                    tiles.try_emplace({column, row}, VectorImage{pixels, pixels, asphaltColour}).first;
                tile->second.add(roadPaintColour, moved(toPixels, strip));
                if (tile->second.layers.empty())
                    tiles.erase(tile);
            }
        }
        if (tiles.size() > mostTiles || static_cast<double>(tiles.size()) * pixels * pixels > mostPixels)
            throw Failure(road.where, "limit-exceeded",
                          fmt::format("the road needs more than the limit of {} tiles or {} million pixels; "
                                      "give its tiles a larger size or fewer pixels",
                                      mostTiles, mostPixels / 1e6));
    }
    for (auto& [cell, vectorImage] : tiles) {
        road.tiles.push_back({Vec2(cell.first, cell.second) * size,
                              "textures/tile-" + vectorImage.digest().substr(0, 24) + ".png"});
        road.images.try_emplace(road.tiles.back().image, std::move(vectorImage));
    }
}

} // namespace rigsight
