#include "core/render/colour_pass.h"

#include "core/render/shader.h"
#include "core/render/srgb.h"

namespace rigsight {
namespace {

/// Offsets from a pixel's centre. In a rotated grid no two samples share a row or a column.
using Offset = std::array<float, 2>;
constexpr std::array<Offset, 4> outlineSamples{
    {{-0.125F, -0.375F}, {0.375F, -0.125F}, {0.125F, 0.375F}, {-0.375F, 0.125F}}};
/// With the centre, three samples. Each costs shading and shadow rays, and these edges show less.
constexpr std::array<Offset, 2> innerSamples{{{-0.33F, -0.25F}, {0.33F, 0.25F}}};

/// A step of fewer levels than this does not look jagged.
constexpr int visibleStep = 12;

Rgb8 encode(const SrgbTables& srgb, const Colour& colour) {
    return {srgb.encode(colour[0]), srgb.encode(colour[1]), srgb.encode(colour[2])};
}

/// The picture from one ray through each pixel's centre.
struct CentreSamples {
    Image<Rgb8> colour;
    Image<uint32_t> region;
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

/// Takes more samples in the pixels that an edge runs through.
class EdgeSmoother {
public:
    EdgeSmoother(const Shader& shader, const RayCaster& caster, const View& view, const HitBuffer& hits,
                 const CentreSamples& centres)
        : shader_(shader), caster_(caster), view_(view), instance_(hits.instance), centres_(centres) {}

    void smooth(const PixelBatch& tile, Image<Rgb8>& picture) const {
        PixelBatch outlines;
        PixelBatch inner;
        for (size_t i = 0; i < tile.count; ++i) {
            const Edge edge = edgeAt(static_cast<int>(tile.x[i]), static_cast<int>(tile.y[i]));
            if (edge == Edge::None)
                continue;
            PixelBatch& samples = edge == Edge::Outline ? outlines : inner;
            for (const auto& [right, down] :
                 edge == Edge::Outline ? std::span<const Offset>(outlineSamples) : innerSamples)
                samples.add(tile.x[i] + right, tile.y[i] + down, tile.index[i]);
            if (samples.count == batchSize)
                resolve(edge, samples, picture);
        }
        resolve(Edge::Outline, outlines, picture);
        resolve(Edge::Inner, inner, picture);
    }

private:
    /// An outline parts two instances; an inner edge is a crease or a shadow's on one.
    enum class Edge { None, Inner, Outline };

    Edge edgeBetween(size_t a, size_t b) const {
        if (centres_.region[a] == centres_.region[b])
            return Edge::None;
        const Rgb8 p = centres_.colour[a];
        const Rgb8 q = centres_.colour[b];
        if (std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) < visibleStep)
            return Edge::None;
        return instance_[a] == instance_[b] ? Edge::Inner : Edge::Outline;
    }

    Edge edgeAt(int x, int y) const {
        const size_t at = instance_.indexOf(x, y);
        const size_t width = instance_.width();
        return std::max(std::max(edgeBetween(at, x > 0 ? at - 1 : at),
                                 edgeBetween(at, x + 1 < instance_.width() ? at + 1 : at)),
                        std::max(edgeBetween(at, y > 0 ? at - width : at),
                                 edgeBetween(at, y + 1 < instance_.height() ? at + width : at)));
    }

    Colour centreColour(size_t pixel) const {
        const Rgb8 p = centres_.colour[pixel];
        return {srgb_.decode(p.r), srgb_.decode(p.g), srgb_.decode(p.b)};
    }

    /// One of the four pixels around a position whose centre shows that instance, nearest first.
    std::optional<size_t> pixelShowing(uint32_t instance, float atX, float atY) const {
        const auto x = static_cast<int>(std::lrint(atX));
        const auto y = static_cast<int>(std::lrint(atY));
        const int besideX = std::clamp(x + (atX > static_cast<float>(x) ? 1 : -1), 0, instance_.width() - 1);
        const int besideY = std::clamp(y + (atY > static_cast<float>(y) ? 1 : -1), 0, instance_.height() - 1);
        for (const size_t pixel : {instance_.indexOf(x, y), instance_.indexOf(besideX, y),
                                   instance_.indexOf(x, besideY), instance_.indexOf(besideX, besideY)})
            if (instance_[pixel] == instance)
                return pixel;
        return std::nullopt;
    }

    /// Stores the mean of each pixel's run of samples, and empties the batch.
    void resolve(Edge edge, PixelBatch& samples, Image<Rgb8>& picture) const {
        RayBatch rays;
        HitBatch hits;
        castThrough(view_, samples, rays);
        caster_.intersect(rays, hits);
        // As in multisampling, a sample on an outline borrows the colour of a centre on the same instance.
        PerRay<std::optional<size_t>> lender;
        for (size_t i = 0; i < samples.count && edge == Edge::Outline; ++i) {
            lender[i] = pixelShowing(hits.instance[i], samples.x[i], samples.y[i]);
            if (lender[i]) {
                hits.instance[i] = noInstance;
                rays.far[i] = -1;
            }
        }
        ShadedBatch shaded;
        shader_.shade(rays, hits, shaded);

        const size_t run = edge == Edge::Outline ? outlineSamples.size() : innerSamples.size();
        for (size_t first = 0; first < samples.count; first += run) {
            Colour sum = edge == Edge::Inner ? centreColour(samples.index[first]) : Colour::Zero();
            for (size_t i = first; i < first + run; ++i) // clipped, or a highlight would swamp the rest
                sum += lender[i] ? centreColour(*lender[i]) : Colour(shaded.colour[i].min(1.0F));
            picture[samples.index[first]] =
                encode(srgb_, sum / static_cast<float>(run + (edge == Edge::Inner ? 1 : 0)));
        }
        samples.count = 0;
    }

    const Shader& shader_;
    const RayCaster& caster_;
    const View& view_;
    const Image<uint32_t>& instance_;
    const CentreSamples& centres_;
    const SrgbTables& srgb_ = SrgbTables::get();
};

} // namespace

Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits, bool antiAliased) {
    const Shader shader(scene, view);
    CentreSamples centres = shadeCentres(shader, view, hits);
    if (!antiAliased)
        return std::move(centres.colour);
    const EdgeSmoother smoother(shader, scene.caster(view.visibilityMask), view, hits, centres);
    Image<Rgb8> picture = centres.colour.clone();
    forEachTile(*view.lens, [&](const PixelBatch& tile) { smoother.smooth(tile, picture); });
    return picture;
}

} // namespace rigsight
