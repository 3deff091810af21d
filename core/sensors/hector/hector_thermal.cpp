#include "core/sensors/hector/hector_thermal.h"

#include "core/model/kinematics/bodies.h"
#include "core/render/assets/assets.h"
#include "core/sensors/plugin_settings.h"

namespace rigsight {

bool isHector(const Sensor& sensor) {
    return pluginOf(sensor, "gazebo_ros_thermal_") != nullptr;
}

Material hectorHotMaterial() {
    return {.diffuse = Colour(hectorHotColour.data()), .emissive = Colour(hectorHotColour.data())};
}

bool isHotForHector(const Visual& visual, const Assets* assets) {
    const auto isHot = [](const Material& material) {
        return (material.emissive == Colour(hectorHotColour.data())).all();
    };
    if (visual.material)
        return isHot(*visual.material);
    const auto mesh = assets ? assets->mesh(visual.shape) : nullptr;
    return mesh && std::ranges::any_of(mesh->parts, isHot, &MeshPart::material);
}

Image<uint8_t> hectorThermalImageOf(const Image<Rgb8>& colour) {
    Image<uint8_t> thermal(colour.width(), colour.height());
    std::ranges::transform(colour.pixels(), thermal.data(), [](Rgb8 p) {
        return static_cast<uint8_t>(p == Rgb8{255, 0, 0} ? 255 : (p.r + p.g + p.b) / 8);
    });
    return thermal;
}

} // namespace rigsight
