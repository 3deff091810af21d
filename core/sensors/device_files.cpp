#include "core/sensors/device_files.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/encoding.h"
#include "core/text/yaml/yaml_reader.h"

namespace rigsight {
namespace {

/// A ring's elevation and its counter-clockwise offset, in radians.
using Rings = std::vector<std::pair<double, double>>;

Yaml parseDeviceFile(const fs::path& file) {
    // JSON is YAML, except that it may be indented with tabs.
    const std::string text = replaceAll(decodeText(readFile(file), file).text, "\t", " ");
    Yaml root = Yaml::parseForeign(text, file.string());
    if (!root.isMap())
        throw Failure({file.string()}, "calibration-invalid", "the file holds no named values");
    return root;
}

/// Ouster lists the rings from the highest, in degrees, with clockwise offsets.
Rings ousterRingsOf(const Yaml& beams) {
    const std::vector<Yaml> altitudes = beams.need("beam_altitude_angles").items();
    const std::vector<Yaml> azimuths = beams.need("beam_azimuth_angles").items();
    if (azimuths.size() != altitudes.size())
        beams["beam_azimuth_angles"].refuse("must have one angle for each of beam_altitude_angles");
    Rings rings;
    for (size_t i = 0; i < altitudes.size(); ++i)
        rings.emplace_back(altitudes[i].number(Unit::None, -90, 90) * degree,
                           -azimuths[i].number(Unit::None, -180, 180) * degree);
    return rings;
}

/// Velodyne lists the lasers in firing order. Its offset is subtracted from a clockwise azimuth.
Rings velodyneRingsOf(const Yaml& lasers) {
    Rings rings;
    for (const Yaml& laser : lasers.items())
        rings.emplace_back(laser.need("vert_correction").number(Unit::None, -pi / 2, pi / 2),
                           laser["rot_correction"] ? laser["rot_correction"].number(Unit::None, -pi, pi) : 0);
    return rings;
}

/// Adds the columns and the rate of an Ouster's mode, such as `1024x10`.
void addOusterMode(const Yaml& mode, Settings& settings) {
    const auto numbers = parseNumbers(replaceAll(mode.text(), "x", " "));
    if (!numbers || numbers->size() != 2 || !(numbers->front() >= 2) || !(numbers->back() > 0))
        mode.refuse("is not a mode such as 1024x10");
    settings.insert({{"lidar/scan/horizontal/samples", numbers->front()},
                     {"lidar/scan/horizontal/min_angle", -pi},
                     {"lidar/scan/horizontal/max_angle", pi - 2 * pi / numbers->front()},
                     {"update_rate", numbers->back()}});
}

} // namespace

Settings readBeamTable(const fs::path& file) {
    const Yaml root = parseDeviceFile(file);
    const Yaml beams = root["beam_intrinsics"] ? root["beam_intrinsics"] : root;
    Rings rings = beams["beam_altitude_angles"] ? ousterRingsOf(beams) : velodyneRingsOf(root["lasers"]);
    if (rings.empty())
        throw Failure({file.string()}, "calibration-invalid",
                      "the file has neither Ouster's beam_altitude_angles nor Velodyne's lasers");
    std::ranges::sort(rings);
    std::vector<double> elevations;
    std::vector<double> offsets;
    for (const auto& [elevation, offset] : rings) {
        elevations.push_back(elevation);
        offsets.push_back(offset + 0.0);
    }
    Settings settings{{"lidar/scan/vertical/samples", static_cast<double>(rings.size())},
                      {"lidar/scan/vertical/min_angle", elevations.front()},
                      {"lidar/scan/vertical/max_angle", elevations.back()},
                      {"lidar/elevations", formatNumbers(elevations, 6)},
                      {"lidar/azimuth_offsets", formatNumbers(offsets, 6)},
                      {"lidar/sweep", std::string("clockwise")}};
    if (const Yaml mode = (root["config_params"] ? root["config_params"] : root)["lidar_mode"])
        addOusterMode(mode, settings);
    if (root["distance_resolution"])
        settings["lidar/range/resolution"] = root["distance_resolution"].number(Unit::None, 0, 1);
    return settings;
}

Settings readImuFigures(const fs::path& file) {
    const Yaml root = parseDeviceFile(file);
    const Yaml imu = root["imu0"] ? root["imu0"] : root;
    Settings settings;
    for (const std::string device : {"gyroscope", "accelerometer"})
        for (const std::string& key : {device + "_noise_density", device + "_random_walk"})
            if (imu[key])
                settings["imu/" + key] = imu[key].number(Unit::None, 0, 1e3);
    if (settings.empty())
        throw Failure({file.string()}, "calibration-invalid",
                      "the file has none of Kalibr's figures, such as gyroscope_noise_density");
    if (imu["update_rate"])
        settings["update_rate"] = imu["update_rate"].number(Unit::None, 1e-3, 1e6);
    return settings;
}

} // namespace rigsight
