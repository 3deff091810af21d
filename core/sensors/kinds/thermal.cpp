// The thermal camera: temperatures quantised to 8 or 16 bits.

#include "core/base/rounding.h"
#include "core/base/threads/parallel.h"
#include "core/sensors/noise/gaussian_noise.h"
#include "core/sensors/noise/thermal_device.h"
#include "core/sensors/params/param_groups.h"
#include "core/sensors/readings/label_readings.h"

namespace rigsight {
namespace {

using namespace std::string_literals;

bool hasEightBits(const Config& config) {
    return config.text("camera/image/format") == "L8";
}

double topCount(const Config& config) {
    return hasEightBits(config) ? 255 : 65535;
}

/// Quantises temperatures to counts, and overwrites `kelvin` with the quantised temperatures.
template <typename Count>
ImageReading countsOf(Image<float>& kelvin, const Config& config) {
    const double resolution = config.number("thermal/resolution");
    const double highest = std::min(config.number("thermal/max_temp") / resolution, topCount(config));
    const double lowest = std::min(config.number("thermal/min_temp") / resolution, highest);
    const double perKelvin = 1 / resolution;
    Image<Count> counts(kelvin.width(), kelvin.height());
    parallelFor(counts.height(), [=, &kelvin, &counts](size_t row) {
        float* temperatures = &kelvin.at(0, static_cast<int>(row));
        Count* quantised = &counts.at(0, static_cast<int>(row));
        const int width = counts.width();
#pragma omp simd
        for (int x = 0; x < width; ++x) {
            const double exact = temperatures[x] * perKelvin;
            const double floored = exact > lowest ? exact : lowest;
            const double count = nearestWhole(floored < highest ? floored : highest);
            quantised[x] = static_cast<Count>(static_cast<int>(count));
            temperatures[x] = static_cast<float>(count * resolution);
        }
    });
    return {&temperatureChannel, share(std::move(counts)), resolution};
}

std::vector<Reading> measureThermal(const Capture& capture) {
    const View view = viewOf(capture);
    Image<float> kelvin = senseTemperatures(capture, view);
    addThermalNoise(capture, kelvin);
    if (const auto noise = GaussianNoise::of(capture, "thermal"); noise && !capture.options.as)
        noise->addTo(kelvin);
    const ImageReading counts = hasEightBits(capture.config) ? countsOf<uint8_t>(kelvin, capture.config)
                                                             : countsOf<uint16_t>(kelvin, capture.config);
    std::vector<Reading> readings{{"thermal", counts}, cameraInfoOf(capture, view)};
    if (const auto display = displayOf(capture.config, kelvin))
        readings.push_back({"display", *display});
    annotateIfAsked(capture, view, counts, readings);
    return readings;
}

std::optional<Finding> checkResolution(const Config& config) {
    if (!hasEightBits(config) || config.number("thermal/resolution") >= 1)
        return std::nullopt;
    return Finding{Severity::Warning,
                   "thermal-range",
                   {"thermal/resolution"},
                   "with 8 bits and a resolution below 1 K, the highest count is colder than 255 K, so the "
                   "image is flat; Gazebo uses a resolution of 3 K instead"};
}

Param pluginParam(const std::string& name, Param param) {
    param.key = "thermal/" + name;
    param.group = "Thermal";
    param.unit = name == "resolution" ? Unit::Millikelvin : Unit::Kelvin;
    param.path = "plugin[ThermalSensor]/" + name;
    param.spellings = {{Dialect::Classic, ""}};
    return param;
}

} // namespace

SensorKind thermalKind() {
    const std::vector<Param> own{
        {.key = "camera/image/format",
         .label = "Format",
         .group = "Image",
         .type = ParamType::Choice,
         .initial = "L16"s,
         .choices = {{"L16", "16 bits", {"L_INT16", "R8G8B8", "RGB_INT8"}}, {"L8", "8 bits", {"L_INT8"}}},
         .alwaysExported = true,
         .help = "The number of bits in each pixel."},
        pluginParam("resolution",
                    {.label = "Resolution",
                     .initial = "0.01, or 3 with 8 bits"s,
                     .derive = [](const Config& c) { return hasEightBits(c) ? 3 : 0.01; },
                     .min = 1e-6,
                     .help = "Kelvin for each count; a pixel holds the temperature divided by this."}),
        pluginParam(
            "min_temp",
            {.label = "Coldest", .min = 0, .slider = {200, 400}, .help = "Anything colder reads as this."}),
        pluginParam("max_temp",
                    {.label = "Hottest",
                     .initial = "the highest count"s,
                     .derive = [](const Config& c) { return topCount(c) * c.number("thermal/resolution"); },
                     .min = 0,
                     .slider = {250, 700},
                     .help = "Anything hotter reads as this."}),
    };

    return {
        .name = "thermal_camera",
        .title = "Thermal camera",
        .aliases = {"thermal"},
        .params = cameraParams(own + thermalDeviceParams() + noiseParams(Unit::Millikelvin, "in kelvin")),
        .rules =
            cameraRules({lessThan("thermal/min_temp", "thermal/max_temp", "thermal-range"), checkResolution}),

        .measure = measureThermal,
        .gz = {.type = "thermal_camera",
               .topicLeaf = "image",
               .topics = {{"image", ""}, {"info", "../camera_info"}}},
        .classic = {"camera", "thermal_camera", "camera", "R8G8B8",
                    "Gazebo Classic has no temperatures. With ROS 1 this is hector_gazebo_thermal_camera, "
                    "which shows pure red as hot: give warm objects the temperature 'red'. With ROS 2 it is "
                    "a colour camera"},
    };
}

} // namespace rigsight
