#include "core/datasets/files/packed_cloud.h"

#include "core/sensors/reading.h"

#include <bit>

namespace rigsight {

PackedCloud packCloud(const CloudReading& cloud, const CloudPacking& packing) {
    using enum PackedCloud::Type;
    const Image<Vec3f>& points = *cloud.points;
    PackedCloud packed{points.width(), points.height(), {{"x", Float32}, {"y", Float32}, {"z", Float32}}};
    if (cloud.colours || cloud.intensities)
        packed.fields.push_back({cloud.colours ? "rgb" : "intensity", Float32});
    if (packing.hasRings)
        packed.fields.push_back({"ring", Uint16});
    if (!cloud.times.empty())
        packed.fields.push_back({"time", Float32});
    if (cloud.labels)
        packed.fields.insert(packed.fields.end(), {{"label", Uint32}, {"instance", Uint32}});
    packed.words.resize(points.size() * packed.fields.size());
    uint32_t* word = packed.words.data();
    for (size_t i = 0; i < points.size(); ++i) {
        for (const float coordinate : points[i])
            *word++ = std::bit_cast<uint32_t>(coordinate);
        if (const Rgb8* colour = cloud.colours ? &(*cloud.colours)[i] : nullptr)
            *word++ = std::bit_cast<uint32_t>(std::array{colour->b, colour->g, colour->r, packing.alpha});
        else if (cloud.intensities)
            *word++ = std::bit_cast<uint32_t>((*cloud.intensities)[i]);
        if (packing.hasRings)
            *word++ = static_cast<uint32_t>(i / points.width());
        if (!cloud.times.empty())
            *word++ = std::bit_cast<uint32_t>(cloud.times[i % points.width()]);
        if (cloud.labels) {
            *word++ = (*cloud.labels)[i].label;
            *word++ = (*cloud.labels)[i].instance;
        }
    }
    return packed;
}

} // namespace rigsight
