#include "core/render/passes/colour_pass.h"

#include "core/base/threads/parallel.h"
#include "core/render/passes/edge_smoother.h"
#include "core/render/passes/films.h"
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
    const PerRay<uint32_t> levels = film.storeTile(pixels, shaded, centres.colour);
    if (centres.edges)
        centres.edges->set(pixels, shaded.region, levels);
}

/// `forEachTileIn(work)` passes on each tile's hits. Once it has returned, `buffer` holds them all.
template <typename Film, typename Tiles>
Image<typename Film::Pixel> renderOnto(const Film& film, const Scene& scene, const View& view,
                                       const HitBuffer& buffer, const ShadingOptions& shading,
                                       Tiles forEachTileIn) {
    const auto shader = makeDirectLighting(scene, view, shading);
    const int width = view.lens->width();
    const int height = view.lens->height();
    CentreSamples<Film> centres{{width, height}};
    if (shading.antiAliased)
        centres.edges.emplace(width, height);
    forEachTileIn([&](const PixelBatch& pixels, const RayBatch& rays, const HitBatch& hits) {
        shadeCentres(*shader, film, pixels, rays, hits, centres);
    });
    if (!centres.edges)
        return std::move(centres.colour);

    // A sample may borrow from any neighbour's centre, so no pixel changes until all are resolved.
    const RayCaster& caster = scene.caster(view.visibilityMask);
    Image<typename EdgeSmoother<Film>::Changes> changes(buffer.barycentrics.width(),
                                                        buffer.barycentrics.height());
    forEachTileOf(*view.lens, [&](const Tile& tile) {
        EdgeSmoother<Film>(*shader, caster, view, buffer, centres.colour, film,
                           changes.at(tile.left / Tile::side, tile.top / Tile::side))
            .smooth(tile, centres.edges->within(tile));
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
                      [&](const TileHitsWork& work) { hits = traceView(scene, view, work); });
}

Image<Colour> renderLinearRgb(const Scene& scene, const View& view, const HitBuffer& hits,
                              const ShadingOptions& shading, float gain) {
    return renderTraced(LinearFilm{gain}, scene, view, hits, shading);
}

} // namespace rigsight
