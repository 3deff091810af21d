// The pressure sensor: air pressure in pascals, plus hydrostatic pressure and depth in a world with water.

#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/motion_reading.h"

namespace rigsight {
namespace {

/// Returns the pressure in pascals at `altitude` metres, by the lowest layer of the 1976 standard atmosphere.
double airPressureAt(double altitude) {
    constexpr double earthRadius = 6356766;
    constexpr double exponent = 9.80665 * 28.9644 / (8314.32 * 0.0065);
    const double geopotential = earthRadius * altitude / (earthRadius + altitude);
    return 101325 * std::pow(std::max(0.0, 1 - 0.0065 * geopotential / 288.15), exponent);
}

std::vector<Reading> measurePressure(const Capture& capture) {
    const Environment& environment = capture.renderer.scene().world().environment;
    const double z = motionOf(capture).pose.translation().z();
    const double reference = capture.config.number("air_pressure/reference_altitude");
    const auto sensed = [&](double pascals) {
        return withValueNoise(capture, "air_pressure/pressure", pascals);
    };
    if (!environment.water || capture.options.as)
        return {recordOf(capture, "air_pressure", {{{"pressure", sensed(airPressureAt(reference + z))}}})};
    const Water& water = *environment.water;
    const double perMetre = water.density * std::max(environment.gravity.norm(), 1e-6);
    const double pressure = sensed(airPressureAt(reference + std::max(z, water.surface)) +
                                   perMetre * std::max(0.0, water.surface - z));
    const double depth = (pressure - airPressureAt(reference + water.surface)) / perMetre;
    return {recordOf(capture, "air_pressure", {{{"pressure", pressure}, {"depth", depth}}})};
}

} // namespace

SensorKind pressureKind() {
    const std::vector<Param> own{{.key = "air_pressure/reference_altitude",
                                  .label = "Altitude of Z = 0",
                                  .group = "Pressure",
                                  .unit = Unit::Metre,
                                  .min = -1e4,
                                  .max = 4e4,
                                  .help = "The height above sea level. Air follows the standard atmosphere, "
                                          "and under water the water's pressure is added."}};
    return {.name = "air_pressure",
            .title = "Pressure sensor",
            .params = own + valueNoiseParams("air_pressure/pressure", "Pressure", "Pa") + sensorParams(),
            .measure = measurePressure,
            .gz = {.type = "air_pressure", .topics = {{"air_pressure", ""}}, .system = "AirPressure"}};
}

} // namespace rigsight
