#include "core/sensors/lidar/scan_pattern.h"

#include "core/base/numbers.h"
#include "core/sensors/beam_sweep.h"

#include <complex>

namespace rigsight {
namespace {

Vec3f beamTowards(double azimuth, double elevation) {
    return Vec3(std::cos(elevation) * std::cos(azimuth), std::cos(elevation) * std::sin(azimuth),
                std::sin(elevation))
        .cast<float>();
}

ScanPattern gridPatternOf(const Config& config, double period) {
    const Sweep around(config, "horizontal");
    const std::vector<double> elevations = ringElevationsOf(config);
    std::vector<double> offsets = parseNumbers(config.text("lidar/azimuth_offsets")).value();
    offsets.resize(elevations.size());
    ScanPattern pattern{static_cast<int>(around.count)};
    std::vector<std::complex<double>> azimuths(pattern.columns);
    for (int column = 0; column < pattern.columns; ++column)
        azimuths[column] = std::polar(1.0, around.first + column * around.step());
    pattern.directions.reserve(elevations.size() * azimuths.size());
    for (size_t ring = 0; ring < elevations.size(); ++ring) {
        const std::complex<double> level = std::cos(elevations[ring]) * std::polar(1.0, offsets[ring]);
        const double up = std::sin(elevations[ring]);
        for (const std::complex<double>& azimuth : azimuths)
            pattern.directions.emplace_back(
                Vec3((level * azimuth).real(), (level * azimuth).imag(), up).cast<float>());
    }
    // The head makes one whole turn in each period, however little of the turn it measures.
    const std::string sweep = config.text("lidar/sweep");
    const bool runsForwards = (sweep == "counterclockwise") == (around.step() >= 0);
    for (int column = 0; column < pattern.columns && sweep != "instant"; ++column)
        pattern.times.push_back(static_cast<float>((runsForwards ? column : pattern.columns - 1 - column) *
                                                   std::abs(around.step()) / (2 * pi) * period));
    return pattern;
}

/// Returns a place in the field of view, with azimuth and elevation each from -1 to 1.
Vec2 rosetteAt(double time) {
    // Two prisms turn in opposite directions, at the rates of a Livox Mid-70, in hertz.
    const std::complex<double> sum =
        std::polar(0.5, 2 * pi * 121.57 * time) + std::polar(0.5, 2 * pi * -77.73 * time);
    return {-sum.real(), -sum.imag()};
}

/// Returns a place in the field of view, as `rosetteAt` does. A fast turn is combined with a slow nod, at
/// rates that share no short period.
Vec2 spiralAt(double time) {
    return {2 * std::remainder(181.31 * time, 1.0), 4 * std::abs(std::remainder(10.37 * time, 1.0)) - 1};
}

ScanPattern nonRepeatingPatternOf(const Config& config, double start, double period) {
    const Sweep around(config, "horizontal");
    const Sweep up(config, "vertical");
    const bool isRosette = config.text("lidar/pattern") == "rosette";
    const int lasers = std::max(config.integer("lidar/lasers"), 1);
    const double spacing = std::min((isRosette ? 0.3 : 2) * degree, std::abs(up.last - up.first) / lasers);
    const Vec2 middle((around.first + around.last) / 2, (up.first + up.last) / 2);
    const Vec2 reach((around.last - around.first + around.step()) / 2,
                     (std::abs(up.last - up.first) - (lasers - 1) * spacing) / 2);
    ScanPattern pattern{std::max(static_cast<int>(around.count * up.count) / lasers, 1)};
    pattern.directions.resize(static_cast<size_t>(lasers) * pattern.columns);
    for (int column = 0; column < pattern.columns; ++column) {
        const double time = period * column / pattern.columns;
        const Vec2 angles =
            middle + reach.cwiseProduct(isRosette ? rosetteAt(start + time) : spiralAt(start + time));
        for (int laser = 0; laser < lasers; ++laser)
            pattern.directions[laser * pattern.columns + column] =
                beamTowards(angles.x(), angles.y() + (laser - (lasers - 1) / 2.0) * spacing);
        pattern.times.push_back(static_cast<float>(time));
    }
    if (config.text("lidar/sweep") == "instant")
        pattern.times.clear();
    return pattern;
}

} // namespace

std::vector<double> ringElevationsOf(const Config& config) {
    const Sweep up(config, "vertical");
    std::vector<double> elevations = parseNumbers(config.text("lidar/elevations")).value();
    if (static_cast<double>(elevations.size()) == up.count && config.text("lidar/pattern") == "grid")
        return elevations;
    elevations.clear();
    for (int ring = 0; ring < up.count; ++ring)
        elevations.push_back(up.first + ring * up.step());
    return elevations;
}

ScanPattern scanPatternOf(const Config& config, double time, double period) {
    return config.text("lidar/pattern") == "grid" ? gridPatternOf(config, period)
                                                  : nonRepeatingPatternOf(config, time, period);
}

ScanReading rangeImageOf(const Config& config, const Image<Vec3f>& points) {
    const Sweep around(config, "horizontal");
    const Sweep up(config, "vertical");
    const auto cellOf = [](const Sweep& sweep, double angle) {
        const double middle = (sweep.first + sweep.last) / 2;
        const double fromFirst = middle + std::remainder(angle - middle, 2 * pi) - sweep.first;
        return sweep.step() == 0
                   ? 0
                   : static_cast<int>(std::clamp(std::round(fromFirst / sweep.step()), 0.0, sweep.count - 1));
    };
    Image<float> ranges(static_cast<int>(around.count), static_cast<int>(up.count), INFINITY);
    Image<Vec3f> kept(ranges.width(), ranges.height(), Vec3f::Constant(NAN));
    for (const Vec3f& point : points.pixels()) {
        if (point.hasNaN())
            continue;
        const size_t cell = ranges.indexOf(cellOf(around, std::atan2(point.y(), point.x())),
                                           cellOf(up, std::atan2(point.z(), point.head<2>().norm())));
        if (point.norm() < ranges[cell]) {
            ranges[cell] = point.norm();
            kept[cell] = point;
        }
    }
    return {share(std::move(ranges)), share(std::move(kept))};
}

} // namespace rigsight
