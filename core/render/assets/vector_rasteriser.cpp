#include "core/render/assets/vector_rasteriser.h"

#include "core/base/png.h"
#include "core/model/vector_image.h"
#include "core/render/assets/srgb.h"

namespace rigsight {
namespace {

/// Accumulates the signed coverage to the right of an edge, as differences between neighbouring pixels of a
/// row. OpenCV is not used because its polygons are half a pixel too large all round, which would widen a
/// line by a fifth.
void addEdge(const Vec2& from, const Vec2& to, Image<float>& steps) {
    if (from.y() == to.y())
        return;
    const double sign = from.y() < to.y() ? 1 : -1;
    const auto [top, bottom] = std::minmax(from.y(), to.y());
    const auto xAt = [&](double y) {
        return std::clamp(std::lerp(from.x(), to.x(), (y - from.y()) / (to.y() - from.y())), 0.0,
                          steps.width() - 2.0);
    };
    for (auto row = static_cast<int>(top); row < bottom; ++row) {
        const double enters = std::max<double>(top, row);
        const double leaves = std::min(bottom, row + 1.0);
        const double left = std::min(xAt(enters), xAt(leaves));
        const double right = std::max(xAt(enters), xAt(leaves));
        for (auto column = static_cast<int>(left); column <= static_cast<int>(right); ++column) {
            const double start = std::max<double>(left, column);
            const double end = std::min(right, column + 1.0);
            const double height =
                sign * (leaves - enters) * (right > left ? (end - start) / (right - left) : 1);
            const double before = (start + end) / 2 - column;
            steps.at(column, row) += static_cast<float>(height * (1 - before));
            steps.at(column + 1, row) += static_cast<float>(height * before);
        }
    }
}

} // namespace

Image<Texture::Texel> paint(const VectorImage& vectorImage) {
    const SrgbTables& srgb = SrgbTables::get();
    const auto texelOf = [](Rgb8 colour, uint32_t alpha) {
        return colour.r | uint32_t{colour.g} << 8U | uint32_t{colour.b} << 16U | alpha << 24U;
    };
    Image<Texture::Texel> image(vectorImage.width, vectorImage.height,
                                texelOf(vectorImage.ground.value_or(vectorImage.layers.front().colour),
                                        vectorImage.ground ? 255 : 0));
    for (const auto& [colour, polygons] : vectorImage.layers) {
        Image<float> steps(vectorImage.width + 2, vectorImage.height, 0);
        for (const Outline& polygon : polygons)
            for (size_t i = 0; i < polygon.size(); ++i)
                addEdge(polygon[i], polygon[(i + 1) % polygon.size()], steps);
        for (int y = 0; y < vectorImage.height; ++y) {
            float covered = 0;
            for (int x = 0; x < vectorImage.width; ++x) {
                covered += steps.at(x, y);
                const float share = std::min(std::abs(covered), 1.0F);
                if (Texture::Texel& texel = image.at(x, y); share > 1e-3F)
                    texel = texelOf(
                        srgb.encode(srgb.decodeTexel(texel) * (1 - share) + srgb.decode(colour) * share),
                        std::max(texel >> 24U, static_cast<uint32_t>(std::lrint(share * 255))));
            }
        }
    }
    return image;
}

std::string pngOf(const VectorImage& vectorImage) {
    const Image<Texture::Texel> image = paint(vectorImage);
    const int channels = vectorImage.ground ? 3 : 4;
    std::vector<uint8_t> values(image.size() * channels);
    for (size_t i = 0; i < image.size(); ++i)
        for (int channel = 0; channel < channels; ++channel)
            values[i * channels + channel] = static_cast<uint8_t>(image[i] >> (8U * channel));
    return pngFileOf({image.width(), image.height(), channels, 1, values.data()});
}

} // namespace rigsight
