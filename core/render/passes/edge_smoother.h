#pragma once

// Anti-aliasing: more samples in the pixels that an edge runs through.

#include "core/render/passes/edge_map.h"
#include "core/render/passes/hit_buffer.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/shading/shader.h"

namespace rigsight {

struct EdgeSample {
    float x, y;       ///< The offset from the pixel's centre, in pixels.
    unsigned nearest; ///< The side of the pixel that is nearest to the sample.
    unsigned half;    ///< The two sides that border the sample's quadrant.
};

/// A rotated grid: no two samples share a row or a column. Each represents a quarter of the pixel.
constexpr std::array<EdgeSample, 4> edgeSamples{
    {{-0.125F, -0.375F, EdgeMap::above, EdgeMap::above | EdgeMap::left},
     {0.375F, -0.125F, EdgeMap::right, EdgeMap::right | EdgeMap::above},
     {0.125F, 0.375F, EdgeMap::below, EdgeMap::below | EdgeMap::right},
     {-0.375F, 0.125F, EdgeMap::left, EdgeMap::left | EdgeMap::below}}};

/// Takes more samples in the pixels of one tile that an edge runs through.
template <typename Film>
class EdgeSmoother {
public:
    /// A pixel's index in the image, and its new value.
    using Changes = std::vector<std::pair<uint32_t, typename Film::Pixel>>;

    EdgeSmoother(const Shader& shader, const RayCaster& caster, const View& view, const HitBuffer& hits,
                 const Image<typename Film::Pixel>& centres, const Film& film, Changes& changes)
        : shader_(shader),
          caster_(caster),
          view_(view),
          instance_(hits.instance),
          centres_(centres),
          film_(film),
          changes_(changes) {}

    void smooth(const Tile& tile, const TileEdges& edges) {
        size_t pixels = 0;
        for (const uint32_t row : edges.inRow)
            pixels += row == 0 ? 0 : std::popcount(row);
        if (pixels == 0)
            return;
        changes_.reserve(pixels);

        // Two rows at a time, so that neighbours in the batch are neighbours in the image.
        for (int top = 0; top < tile.height; top += 2)
            forEachBit(spreadOut(edges.inRow[top]) | spreadOut(edges.inRow[top + 1]) << 1U, [&](size_t bit) {
                const int row = top + static_cast<int>(bit % 2);
                addSamples(tile.left + static_cast<int>(bit / 2), tile.top + row, edges.sides[row][bit / 2]);
            });
        resolve();
    }

private:
    /// Moves each of 16 bits to twice its place.
    static uint32_t spreadOut(uint32_t bits) {
        bits = (bits | bits << 8U) & 0x00FF00FFU;
        bits = (bits | bits << 4U) & 0x0F0F0F0FU;
        bits = (bits | bits << 2U) & 0x33333333U;
        return (bits | bits << 1U) & 0x55555555U;
    }

    /// Queues only the samples on an edge's side of the centre, because the others cannot differ from it. An
    /// outline is an edge between two instances. A crease or a shadow's edge gets just the nearest sample,
    /// because each such sample costs shading and shadow rays.
    void addSamples(int x, int y, unsigned sides) {
        if (samples_.count + edgeSamples.size() > batchSize)
            resolve();
        const size_t at = instance_.indexOf(x, y);
        const auto index = static_cast<uint32_t>(at);
        const auto width = static_cast<uint32_t>(instance_.width());
        const std::array<uint32_t, 2> across{x > 0 ? -1U : 0U, x + 1 < instance_.width() ? 1U : 0U};
        const std::array<uint32_t, 2> down{y > 0 ? -width : 0U, y + 1 < instance_.height() ? width : 0U};
        // This has no branches, which would mispredict.
        const auto differs = [&](uint32_t step) {
            return static_cast<unsigned>(instance_[index] != instance_[index + step]);
        };
        const unsigned outline =
            sides & (differs(across[0]) * EdgeMap::left | differs(across[1]) * EdgeMap::right |
                     differs(down[0]) * EdgeMap::above | differs(down[1]) * EdgeMap::below);
        const unsigned creases = sides & -static_cast<unsigned>(outline == 0);
        // Each sample is added, and removed again if it is not wanted.
        size_t count = samples_.count;
#pragma GCC unroll 4
        for (const EdgeSample& sample : edgeSamples) {
            samples_.x[count] = static_cast<float>(x) + sample.x;
            samples_.y[count] = static_cast<float>(y) + sample.y;
            samples_.index[count] = index;
            places_[count] = {across[sample.x > 0 ? 1 : 0], down[sample.y > 0 ? 1 : 0],
                              static_cast<uint16_t>(pixelCount_), outline != 0};
            count += ((sample.half & outline) | (sample.nearest & creases)) == 0 ? 0 : 1;
        }
        samples_.count = count;
        pixels_[pixelCount_++] = index;
    }

    static constexpr uint32_t noPixel = UINT32_MAX;

    /// Returns the nearest of the four pixels around a sample whose centre shows `instance`, or `noPixel`.
    uint32_t pixelShowing(uint32_t instance, size_t sample) const {
        const uint32_t own = samples_.index[sample];
        const SamplePlace& place = places_[sample];
        uint32_t found = noPixel;
        for (const uint32_t pixel :
             {own + place.across + place.down, own + place.down, own + place.across, own})
            found += (pixel - found) &
                     -static_cast<uint32_t>(instance_[pixel] == instance); // a branch would mispredict
        return found;
    }

    /// Mixes each pixel's run of samples into it, and empties the batch.
    void resolve() {
        const size_t count = samples_.count;
        if (count == 0)
            return;
        RayBatch rays;
        HitBatch hits;
        generateCameraRays(view_, shader_.scene().origin(), samples_, rays);
        caster_.intersect(rays, hits);
        // As in multisampling, a sample on an outline reuses the colour of a centre on the same instance.
        // The others move to the front of the batch, to be shaded.
        PerRay<uint32_t> sourcePixel;
        PerRay<uint16_t> reusing;
        PerRay<uint16_t> shading;
        size_t shadedCount = 0;
        for (size_t i = 0; i < count; ++i) {
            sourcePixel[i] = pixelShowing(hits.instance[i], i) | (places_[i].isOnOutline ? 0 : noPixel);
            reusing[i - shadedCount] = shading[shadedCount] = static_cast<uint16_t>(i);
            shadedCount += sourcePixel[i] == noPixel ? 1 : 0;
        }
        for (size_t to = 0; to < shadedCount; ++to) {
            const size_t i = shading[to];
            setVector(rays.direction, to, rays.directionOf(i));
            rays.far[to] = rays.far[i];
            samples_.x[to] = samples_.x[i];
            samples_.y[to] = samples_.y[i];
            hits.set(to, hits.distance[i], hits.instance[i], hits.barycentricHitOf(i));
        }
        rays.count = shadedCount;
        ShadedBatch shaded;
        if (shadedCount > 0)
            shader_.shade(samples_, rays, hits, shaded);

        PerRay<Colour> centre;
        PerRay<Colour> change;
        for (size_t pixel = 0; pixel < pixelCount_; ++pixel) {
            centre[pixel] = film_.load(centres_[pixels_[pixel]]);
            change[pixel] = Colour::Zero();
        }
        const auto mix = [&](size_t sample, const Colour& colour) {
            change[places_[sample].pixel] += colour - centre[places_[sample].pixel];
        };
        for (const size_t i : std::span(reusing).first(count - shadedCount))
            mix(i, film_.load(centres_[sourcePixel[i]]));
        for (size_t i = 0; i < shadedCount; ++i)
            mix(shading[i], film_.expose(shaded.colourOf(i)));
        for (size_t pixel = 0; pixel < pixelCount_; ++pixel)
            changes_.emplace_back(pixels_[pixel],
                                  film_.store(centre[pixel] + change[pixel] / edgeSamples.size()));
        samples_.count = pixelCount_ = 0;
    }

    const Shader& shader_;
    const RayCaster& caster_;
    const View& view_;
    const Image<uint32_t>& instance_;
    const Image<typename Film::Pixel>& centres_;
    const Film& film_;
    Changes& changes_;

    struct SamplePlace {
        /// What to add to its pixel's index for the neighbours on the sample's side; 0 at the image's border.
        uint32_t across, down;
        uint16_t pixel; ///< An index into `pixels_`.
        bool isOnOutline;
    };
    PixelBatch samples_;
    PerRay<SamplePlace> places_;
    PerRay<uint32_t> pixels_; ///< Each has at least one sample.
    size_t pixelCount_ = 0;
};

} // namespace rigsight
