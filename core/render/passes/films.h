#pragma once

// The two ways in which the colour pass keeps its pixels: as sRGB levels, or as linear light.

#include "core/render/assets/srgb.h"
#include "core/render/passes/srgb_steps.h"
#include "core/render/shading/lighting.h"
#include "core/render/tiles.h"

#include <cstring>

namespace rigsight {

/// Returns the sRGB levels of the colours times `gain`, with red in the lowest byte.
inline PerRay<uint32_t> packedLevelsOf(const VectorPerRay& colours, size_t count, float gain) {
    alignas(64) std::array<PerRay<uint32_t>, 3> steps;
    findSrgbSteps(colours, count, gain, steps);
    const SrgbTables& srgb = SrgbTables::get();
    const auto levelAt = [&](size_t channel, size_t i) {
        return uint32_t{srgb.levelAt(static_cast<int>(steps[channel][i]))} << 8 * channel;
    };
    PerRay<uint32_t> levels;
    for (size_t i = 0; i < count; ++i)
        levels[i] = levelAt(0, i) | levelAt(1, i) | levelAt(2, i);
    return levels;
}

/// Keeps each pixel as sRGB levels, which is fastest.
struct SrgbFilm {
    using Pixel = Rgb8;
    const SrgbTables& srgb = SrgbTables::get();

    /// Clips the light, so that a highlight does not swamp the other samples of its pixel.
    static Colour expose(const Colour& light) { return light.min(1.0F); }
    Pixel store(const Colour& exposed) const { return srgb.encode(exposed); }
    Colour load(Pixel pixel) const { return srgb.decode(pixel); }

    /// Writes a tile to the image, and returns its levels.
    static PerRay<uint32_t> storeTile(const PixelBatch& tile, const ShadedBatch& shaded,
                                      Image<Pixel>& image) {
        const PerRay<uint32_t> levels = packedLevelsOf(shaded.colour, tile.count, 1);
        forPixelRuns(tile, [&, pixels = image.data()](size_t ray, size_t first, auto count) {
            // Each pixel's spare byte is overwritten by the next pixel, which is quicker than storing three
            // bytes.
            for (size_t i = 0; i < count; ++i)
                std::memcpy(static_cast<void*>(pixels + first + i), &levels[ray + i], i + 1 < count ? 4 : 3);
        });
        return levels;
    }
};

struct LinearFilm {
    using Pixel = Colour;
    float gain;

    Colour expose(const Colour& light) const { return light * gain; }
    static Pixel store(const Colour& exposed) { return exposed; }
    static Colour load(const Pixel& pixel) { return pixel; }

    PerRay<uint32_t> storeTile(const PixelBatch& tile, const ShadedBatch& shaded, Image<Pixel>& image) const {
        for (size_t i = 0; i < tile.count; ++i)
            image[tile.index[i]] = expose(shaded.colourOf(i));
        return packedLevelsOf(shaded.colour, tile.count, gain);
    }
};

} // namespace rigsight
