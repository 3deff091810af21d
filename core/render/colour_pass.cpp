#include "core/render/colour_pass.h"

#include "core/render/shader.h"
#include "core/render/srgb.h"

namespace rigsight {
namespace {

/// A rotated grid: no two samples share a row or a column.
constexpr std::array<std::array<float, 2>, 4> edgeSamples{
    {{-0.125F, -0.375F}, {0.375F, -0.125F}, {0.125F, 0.375F}, {-0.375F, 0.125F}}};

/// A step of fewer levels than this does not look jagged.
constexpr int visibleStep = 12;

Rgb8 encode(const SrgbTables& srgb, const Colour& colour) {
    return {srgb.encode(colour[0]), srgb.encode(colour[1]), srgb.encode(colour[2])};
}

/// The picture from one ray through each pixel's centre.
struct CentreSamples {
    Image<Rgb8> colour;
    Image<uint32_t> region;

    bool stepBetween(size_t a, size_t b) const {
        if (region[a] == region[b])
            return false;
        const Rgb8 p = colour[a];
        const Rgb8 q = colour[b];
        return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) >= visibleStep;
    }

    bool onEdge(int x, int y) const {
        const size_t at = colour.indexOf(x, y);
        return (x > 0 && stepBetween(at, at - 1)) || (x + 1 < colour.width() && stepBetween(at, at + 1)) ||
               (y > 0 && stepBetween(at, at - colour.width())) ||
               (y + 1 < colour.height() && stepBetween(at, at + colour.width()));
    }
};

CentreSamples shadeCentres(const Shader& shader, const View& view, const HitBuffer& buffer) {
    const SrgbTables& srgb = SrgbTables::get();
    CentreSamples centres{{view.lens->width(), view.lens->height()},
                          {view.lens->width(), view.lens->height()}};
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        HitBatch hits;
        ShadedBatch shaded;
        castThrough(view, pixels, rays);
        buffer.gather(pixels, hits);
        shader.shade(rays, hits, shaded);
        for (size_t i = 0; i < pixels.count; ++i) {
            centres.colour[pixels.index[i]] = encode(srgb, shaded.colour[i]);
            centres.region[pixels.index[i]] = shaded.region[i];
        }
    });
    return centres;
}

/// Shades `samples`, which holds each pixel's edge samples in a run, and stores their means.
void resample(const Shader& shader, const RayCaster& caster, const View& view, const PixelBatch& samples,
              Image<Rgb8>& picture) {
    RayBatch rays;
    HitBatch hits;
    ShadedBatch shaded;
    castThrough(view, samples, rays);
    caster.intersect(rays, hits);
    shader.shade(rays, hits, shaded);
    for (size_t first = 0; first < samples.count; first += edgeSamples.size()) {
        Colour sum = Colour::Zero();
        for (size_t i = 0; i < edgeSamples.size(); ++i)
            sum += shaded.colour[first + i].min(1.0F); // a highlight must not swamp its neighbours
        picture[samples.index[first]] = encode(SrgbTables::get(), sum / edgeSamples.size());
    }
}

} // namespace

Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits, bool antiAliased) {
    const Shader shader(scene, view);
    CentreSamples centres = shadeCentres(shader, view, hits);
    if (!antiAliased)
        return std::move(centres.colour);

    const RayCaster& caster = scene.caster(view.visibilityMask);
    Image<Rgb8> picture = centres.colour.clone();
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        PixelBatch samples;
        for (size_t i = 0; i < pixels.count; ++i) {
            if (centres.onEdge(static_cast<int>(pixels.x[i]), static_cast<int>(pixels.y[i])))
                for (const auto& [right, down] : edgeSamples)
                    samples.add(pixels.x[i] + right, pixels.y[i] + down, pixels.index[i]);
            if (samples.count == batchSize || (samples.count > 0 && i + 1 == pixels.count)) {
                resample(shader, caster, view, samples, picture);
                samples.count = 0;
            }
        }
    });
    return picture;
}

} // namespace rigsight
