// The sonar: the range to the nearest surface in a cone about the sensor's -Z, or in a sphere.

#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/range_reading.h"

namespace rigsight {
namespace {

/// Returns ray directions that sample the cone: one on the axis, then rings out to the rim.
std::vector<Vec3f> coneOf(double halfAngle) {
    constexpr int rings = 16;
    constexpr int perRing = 64;
    std::vector<Vec3f> directions{-Vec3f::UnitZ()};
    for (int ring = 1; ring <= rings; ++ring) {
        const double off = halfAngle * ring / rings;
        for (int i = 0; i < perRing; ++i)
            directions.emplace_back(std::sin(off) * std::cos(2 * pi * i / perRing),
                                    std::sin(off) * std::sin(2 * pi * i / perRing), -std::cos(off));
    }
    return directions;
}

double halfAngleOf(const Config& config) {
    return config.text("sonar/geometry") == "sphere"
               ? pi
               : std::atan2(config.number("sonar/radius"), config.number("sonar/max"));
}

AngularRange fanOfSonar(const Config& config) {
    return {{-pi, pi}, {-pi / 2, halfAngleOf(config) - pi / 2}, config.number("sonar/max")};
}

std::vector<Reading> measureSonar(const Capture& capture) {
    const Config& config = capture.config;

    std::vector<Vec3f> cone = coneOf(halfAngleOf(config));
    const Beams beams{static_cast<int>(cone.size()), std::move(cone), config.number("sonar/min"),
                      config.number("sonar/max")};
    return {{"ranges", nearestOf(traceBeams(capture, beams).ranges, beams.directions)}};
}

} // namespace

SensorKind sonarKind() {

    const std::vector<Param> own{
        distanceParam("sonar/min", "Nearest", 0, {0, 10}, "Anything nearer reads -inf."),
        distanceParam("sonar/max", "Farthest", 1, {0, 10}, "Anything farther reads +inf."),
        distanceParam(
            "sonar/radius", "Radius", 0.5, {0, 10},
            "The cone's radius at the maximum range. The cone points along the sensor's -Z, as in Gazebo "
            "Classic, and the nearest surface in it is read."),
        {.key = "sonar/geometry",
         .label = "Shape",
         .type = ParamType::Choice,
         .initial = std::string("cone"),
         .choices = {{"cone", "Cone"}, {"sphere", "Sphere"}},
         .help = "A sphere detects surfaces in every direction."}};
    return {.name = "sonar",
            .title = "Sonar",
            .params = inGroup("Cone", own) + sensorParams(),
            .rules = {lessThan("sonar/min", "sonar/max", "clip-range")},
            .measure = measureSonar,
            .fan = fanOfSonar};
}

} // namespace rigsight
