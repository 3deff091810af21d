#include "core/sensors/kinds.h"

#include "core/sensors/param_groups.h"
#include "core/world/world.h"

namespace rigsight {

// One file each, in kinds/.
SensorKind cameraKind();
SensorKind depthKind();
SensorKind rgbdKind();
SensorKind thermalKind();
SensorKind segmentationKind();
SensorKind boundingBoxKind();
SensorKind multicameraKind();
SensorKind wideAngleKind();
SensorKind logicalCameraKind();
SensorKind lidarKind();
SensorKind sonarKind();
SensorKind imuKind();
SensorKind truePoseKind();
SensorKind contactKind();
SensorKind forceTorqueKind();

const std::vector<SensorKind>& sensorKinds() {
    static const std::vector<SensorKind> kinds{
        cameraKind(),      depthKind(),       rgbdKind(),      thermalKind(),     segmentationKind(),
        boundingBoxKind(), multicameraKind(), wideAngleKind(), lidarKind(),       sonarKind(),
        imuKind(),         truePoseKind(),    contactKind(),   forceTorqueKind(), logicalCameraKind()};
    return kinds;
}

const SensorKind* kindForType(std::string_view type, bool besideClassicPlugin) {
    const SensorKind* found = nullptr;
    for (const SensorKind& kind : sensorKinds()) {
        if (besideClassicPlugin && !type.empty() && kind.classicAlias == type)
            return &kind;
        if (kind.name == type || std::ranges::count(kind.aliases, type) > 0)
            found = &kind;
    }
    return found;
}

const SensorKind& kindOf(const Sensor& sensor) {
    static const SensorKind unknown{.title = "Sensor", .params = sensorParams()};
    const auto found = std::ranges::find(sensorKinds(), sensor.kind, &SensorKind::name);
    return found == sensorKinds().end() ? unknown : *found;
}

} // namespace rigsight
