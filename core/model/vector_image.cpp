#include "core/model/vector_image.h"

#include "core/base/files/digest.h"

namespace rigsight {

void VectorImage::add(Rgb8 colour, const Outline& polygon) {
    Outline inside = sliceOf(sliceOf(polygon, Vec2::UnitX(), 0, width), Vec2::UnitY(), 0, height);
    for (Vec2& corner : inside)
        corner = (corner.array() * 256).round().abs() / 256;
    inside.erase(std::ranges::unique(inside).begin(), inside.end());
    const double area = areaOf(inside);
    if (std::abs(area) < 1e-3)
        return;
    if (area < 0)
        std::ranges::reverse(inside);
    if (layers.empty() || layers.back().colour != colour)
        layers.push_back({colour});
    layers.back().polygons.push_back(std::move(inside));
}

std::string VectorImage::digest() const {
    Digest all;
    all.addValues(std::array{width, height}.data(), 2);
    if (ground)
        all.addValues(&*ground, 1);
    for (const auto& [colour, polygons] : layers)
        for (const Outline& polygon : polygons)
            all.add(std::to_string(polygon.size()))
                .addValues(&colour, 1)
                .addValues(polygon.data(), polygon.size());
    return all.text();
}

} // namespace rigsight
