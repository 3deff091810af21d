#include "core/render/passes/colour_pass.h"

#include "core/base/threads/parallel.h"
#include "core/render/passes/edge_smoother.h"
#include "core/render/passes/films.h"
#include "core/render/passes/finished_tiles.h"
#include "core/render/passes/tile_hits.h"

#include <utility>

namespace rigsight {
namespace {

/// The image from one ray through each pixel's centre.
template <typename Film>
struct CentreSamples {
    Image<typename Film::Pixel> colour;
    std::optional<EdgeMap> edges; ///< Empty without anti-aliasing.
};

template <typename Film>
void shadeCentres(const Shader& shader, const Film& film, const PixelBatch& pixels, const RayBatch& rays,
                  const HitBatch& hits, CentreSamples<Film>& centres) {
    prefetchTile(centres.colour, pixels.index[0]);
    ShadedBatch shaded;
    shader.shade(pixels, rays, hits, shaded);
    if (centres.edges)
        centres.edges->prefetchFor(pixels);
    const PerRay<uint32_t> levels = film.storeTile(pixels, shaded, centres.colour);
    if (centres.edges)
        centres.edges->set(pixels, shaded.region, levels);
}

/// `forEachTileIn(work)` passes on each tile's hits. They are in `buffer` before `work` receives them.
template <typename Film, typename Tiles>
Image<typename Film::Pixel> renderOnto(const Film& film, const Scene& scene, const View& view,
                                       const HitBuffer& buffer, const ShadingOptions& shading,
                                       Tiles forEachTileIn) {
    const auto shader = makeDirectLighting(scene, view, shading);
    const int width = view.lens->width();
    const int height = view.lens->height();
    CentreSamples<Film> centres{{width, height}};
    if (!shading.antiAliased) {
        forEachTileIn([&](const PixelBatch& pixels, const RayBatch& rays, const HitBatch& hits) {
            shadeCentres(*shader, film, pixels, rays, hits, centres);
        });
        return std::move(centres.colour);
    }

    // A sample may borrow from any neighbour's centre, so no pixel changes until all are resolved.
    centres.edges.emplace(width, height);
    const RayCaster& caster = scene.caster(view.visibilityMask);
    Image<typename EdgeSmoother<Film>::Changes> changes(Tile::countAlong(width), Tile::countAlong(height));
    FinishedTiles finished(width, height);
    forEachTileIn([&](const PixelBatch& pixels, const RayBatch& rays, const HitBatch& hits) {
        shadeCentres(*shader, film, pixels, rays, hits, centres);
        finished.add(pixels, [&](const Tile& tile) {
            EdgeSmoother<Film>(*shader, caster, view, buffer, centres.colour, film,
                               changes.at(tile.left / Tile::side, tile.top / Tile::side))
                .smooth(tile, centres.edges->within(tile));
        });
    });
    parallelFor(changes.height(), [&](size_t row) {
        for (int column = 0; column < changes.width(); ++column)
            for (const auto& [pixel, value] : changes.at(column, static_cast<int>(row)))
                centres.colour[pixel] = value;
    });
    return std::move(centres.colour);
}

template <typename Film>
auto renderTraced(const Film& film, const Scene& scene, const View& view, const HitBuffer& hits,
                  const ShadingOptions& shading) {
    return renderOnto(film, scene, view, hits, shading,
                      [&](const TileHitsWork& work) { forEachTileOfHits(scene, view, hits, work); });
}

} // namespace

Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits,
                         const ShadingOptions& shading) {
    return renderTraced(SrgbFilm(), scene, view, hits, shading);
}

Image<Rgb8> traceAndRenderColour(const Scene& scene, const View& view, HitBuffer& hits,
                                 const ShadingOptions& shading) {
    return renderOnto(SrgbFilm(), scene, view, hits, shading,
                      [&](const TileHitsWork& work) { traceView(scene, view, hits, work); });
}

Image<Colour> renderLinearRgb(const Scene& scene, const View& view, const HitBuffer& hits,
                              const ShadingOptions& shading, float gain) {
    return renderTraced(LinearFilm{gain}, scene, view, hits, shading);
}

} // namespace rigsight
