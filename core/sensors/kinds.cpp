#include "core/sensors/kinds.h"

#include "core/model/sensor.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/third_party/plugin_loading.h"
#include "core/text/xml/element.h"

namespace rigsight {

// Each of these is defined in kinds/.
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
SensorKind pressureKind();
SensorKind altimeterKind();
SensorKind navSatKind();
SensorKind magnetometerKind();
SensorKind dvlKind();

namespace {

const KindList& allKinds() {
    static const KindList list = withPlugins(
        {cameraKind(),       depthKind(),       rgbdKind(),      thermalKind(),     segmentationKind(),
         boundingBoxKind(),  multicameraKind(), wideAngleKind(), lidarKind(),       sonarKind(),
         imuKind(),          truePoseKind(),    pressureKind(),  altimeterKind(),   navSatKind(),
         magnetometerKind(), dvlKind(),         contactKind(),   forceTorqueKind(), logicalCameraKind()},
        pluginFolders());
    return list;
}

} // namespace

const std::vector<SensorKind>& sensorKinds() {
    return allKinds().kinds;
}

const Diagnostics& refusedPlugins() {
    return allKinds().refusals;
}

std::string libraryOfKind(const std::string& name) {
    const auto found = allKinds().libraries.find(name);
    return found == allKinds().libraries.end() ? "" : found->second.string();
}

const std::string& kindTypeOf(const Element& sensor) {
    const std::string& type = sensor.attribute("type");
    for (const char* name : {"gz:type", "ignition:type"})
        if (type == "custom" && sensor.findAttribute(name))
            return sensor.attribute(name);
    return type;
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
