#include "core/render/colour_pass.h"

#include "core/render/shader.h"
#include "core/render/srgb.h"

namespace rigsight {
namespace {

// The sides of a pixel, as bits.
constexpr unsigned left = 1;
constexpr unsigned right = 2;
constexpr unsigned above = 4;
constexpr unsigned below = 8;

struct EdgeSample {
    float x, y;       ///< From the pixel's centre.
    unsigned nearest; ///< The side that it is nearest to.
    unsigned half;    ///< The two sides whose halves it lies in.
};

/// A rotated grid: no two samples share a row or a column. Each stands for a quarter of the pixel.
constexpr std::array<EdgeSample, 4> edgeSamples{{{-0.125F, -0.375F, above, above | left},
                                                 {0.375F, -0.125F, right, right | above},
                                                 {0.125F, 0.375F, below, below | right},
                                                 {-0.375F, 0.125F, left, left | below}}};

/// A step of fewer levels than this does not look jagged.
constexpr int visibleStep = 12;

/// Keeps each pixel as sRGB levels, which is fastest.
struct SrgbFilm {
    using Pixel = Rgb8;
    const SrgbTables& srgb = SrgbTables::get();

    /// Clipped, or a highlight would swamp the other samples of its pixel.
    static Colour expose(const Colour& light) { return light.min(1.0F); }
    Pixel store(const Colour& exposed) const { return srgb.encode(exposed); }
    Colour load(Pixel pixel) const { return srgb.decode(pixel); }
    static Rgb8 levelsOf(Pixel pixel) { return pixel; }
};

struct LinearFilm {
    using Pixel = Colour;
    float gain;

    Colour expose(const Colour& light) const { return light * gain; }
    static Pixel store(const Colour& exposed) { return exposed; }
    static Colour load(const Pixel& pixel) { return pixel; }
    static Rgb8 levelsOf(const Pixel& pixel) { return SrgbTables::get().encode(pixel); }
};

/// The picture from one ray through each pixel's centre.
template <typename Film>
struct CentreSamples {
    Image<typename Film::Pixel> colour;
    Image<uint32_t> region;
};

template <typename Film>
CentreSamples<Film> shadeCentres(const Shader& shader, const View& view, const HitBuffer& buffer,
                                 const Film& film) {
    CentreSamples<Film> centres{{view.lens->width(), view.lens->height()},
                                {view.lens->width(), view.lens->height()}};
    forEachTile(*view.lens, [&](const PixelBatch& pixels) {
        RayBatch rays;
        HitBatch hits;
        ShadedBatch shaded;
        castThrough(view, pixels, rays);
        buffer.gather(pixels, hits);
        shader.shade(rays, hits, shaded);
        for (size_t i = 0; i < pixels.count; ++i) {
            centres.colour[pixels.index[i]] = film.store(film.expose(shaded.colour[i]));
            centres.region[pixels.index[i]] = shaded.region[i];
        }
    });
    return centres;
}

/// Takes more samples in the pixels that an edge runs through.
template <typename Film>
class EdgeSmoother {
public:
    using Picture = Image<typename Film::Pixel>;

    EdgeSmoother(const Shader& shader, const RayCaster& caster, const View& view, const HitBuffer& hits,
                 const CentreSamples<Film>& centres, const Film& film)
        : shader_(shader),
          caster_(caster),
          view_(view),
          instance_(hits.instance),
          centres_(centres),
          film_(film) {}

    /// Only the samples on an edge's side of the centre can differ from it, so the others are not taken.
    /// An inner edge gets just the nearest, because each costs shading and shadow rays.
    void smooth(const PixelBatch& tile, Picture& picture) const {
        PixelBatch outlines;
        PixelBatch inner;
        for (size_t i = 0; i < tile.count; ++i) {
            const Sides sides =
                edgesAt(tile.index[i], static_cast<int>(tile.x[i]), static_cast<int>(tile.y[i]));
            if ((sides.outline | sides.inner) == 0)
                continue;
            const Edge edge = sides.outline != 0 ? Edge::Outline : Edge::Inner;
            PixelBatch& samples = edge == Edge::Outline ? outlines : inner;
            if (samples.count + edgeSamples.size() > batchSize)
                resolve(edge, samples, picture);
            for (const EdgeSample& sample : edgeSamples)
                if ((edge == Edge::Outline ? sample.half & sides.outline : sample.nearest & sides.inner) != 0)
                    samples.add(tile.x[i] + sample.x, tile.y[i] + sample.y, tile.index[i]);
        }
        resolve(Edge::Outline, outlines, picture);
        resolve(Edge::Inner, inner, picture);
    }

private:
    /// An outline parts two instances; an inner edge is a crease or a shadow's on one.
    enum class Edge { Inner, Outline };

    struct Sides {
        unsigned outline = 0;
        unsigned inner = 0;
    };

    Sides edgesAt(size_t at, int x, int y) const {
        Sides sides;
        const auto look = [&](bool inImage, size_t other, unsigned side) {
            if (!inImage || centres_.region[at] == centres_.region[other])
                return;
            const Rgb8 p = Film::levelsOf(centres_.colour[at]);
            const Rgb8 q = Film::levelsOf(centres_.colour[other]);
            if (std::abs(p.r - q.r) >= visibleStep || std::abs(p.g - q.g) >= visibleStep ||
                std::abs(p.b - q.b) >= visibleStep)
                (instance_[at] == instance_[other] ? sides.inner : sides.outline) |= side;
        };
        look(x > 0, at - 1, left);
        look(x + 1 < instance_.width(), at + 1, right);
        look(y > 0, at - instance_.width(), above);
        look(y + 1 < instance_.height(), at + instance_.width(), below);
        return sides;
    }

    Colour centreColour(size_t pixel) const { return film_.load(centres_.colour[pixel]); }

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

    /// Mixes each pixel's run of samples into it, and empties the batch.
    void resolve(Edge edge, PixelBatch& samples, Picture& picture) const {
        if (samples.count == 0)
            return;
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

        for (size_t i = 0; i < samples.count;) {
            const uint32_t pixel = samples.index[i];
            const Colour centre = centreColour(pixel);
            Colour change = Colour::Zero();
            for (; i < samples.count && samples.index[i] == pixel; ++i)
                change += (lender[i] ? centreColour(*lender[i]) : film_.expose(shaded.colour[i])) - centre;
            picture[pixel] = film_.store(centre + change / edgeSamples.size());
        }
        samples.count = 0;
    }

    const Shader& shader_;
    const RayCaster& caster_;
    const View& view_;
    const Image<uint32_t>& instance_;
    const CentreSamples<Film>& centres_;
    const Film& film_;
};

template <typename Film>
Image<typename Film::Pixel> renderOnto(const Film& film, const Scene& scene, const View& view,
                                       const HitBuffer& hits, const Look& look) {
    const Shader shader(scene, view, look);
    CentreSamples<Film> centres = shadeCentres(shader, view, hits, film);
    if (!look.antiAliased)
        return std::move(centres.colour);
    const EdgeSmoother<Film> smoother(shader, scene.caster(view.visibilityMask), view, hits, centres, film);
    auto picture = centres.colour.clone();
    forEachTile(*view.lens, [&](const PixelBatch& tile) { smoother.smooth(tile, picture); });
    return picture;
}

} // namespace

Image<Rgb8> renderColour(const Scene& scene, const View& view, const HitBuffer& hits, const Look& look) {
    return renderOnto(SrgbFilm(), scene, view, hits, look);
}

Image<Colour> renderLight(const Scene& scene, const View& view, const HitBuffer& hits, const Look& look,
                          float gain) {
    return renderOnto(LinearFilm{gain}, scene, view, hits, look);
}

} // namespace rigsight
