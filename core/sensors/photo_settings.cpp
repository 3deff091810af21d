#include "core/sensors/photo_settings.h"

#include "core/model/world.h"
#include "core/render/path_tracing/daylight.h"
#include "core/render/path_tracing/denoiser.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr int denoisedSamples = 32, undenoisedSamples = 256;

std::shared_ptr<const Illumination> illuminationOf(const DatasetConfig& config) {
    if (config.has("render/environment") && config.has("render/daylight"))
        config.refuse("render/daylight", "and render/environment cannot both be given");
    if (config.has("render/daylight"))
        return std::make_shared<const Illumination>(daylightFrom(
            directionToSun(config.number("render/daylight/hour"), config.number("render/daylight/latitude")),
            static_cast<float>(config.number("render/daylight/intensity"))));
    if (!config.has("render/environment"))
        return nullptr;
    if (!config.has("render/environment/file"))
        config.refuse("render/environment", "needs a file");
    return illuminationFromFile(config.folder("render/environment/file"),
                                config.number("render/environment/rotation"),
                                static_cast<float>(config.number("render/environment/intensity")));
}

} // namespace

DatasetConfig withAvailableDenoiser(DatasetConfig config, Diagnostics& notes) {
    if (!config.has("render/photo") || config.word("render/photo/denoise") == "off" || hasDenoiser())
        return config;
    config.change({"render/photo/denoise", "off"});
    notes.warning(
        {}, "denoiser-missing",
        config.has("render/photo/samples")
            ? "Open Image Denoise is not installed, so photos keep their noise"
            : fmt::format("Open Image Denoise is not installed, so photos take {} samples and not {}",
                          undenoisedSamples, denoisedSamples));
    return config;
}

std::optional<PhotoOptions> photoOptionsOf(const DatasetConfig& config) {
    if (!config.has("render/photo"))
        return std::nullopt;
    const bool denoises = config.word("render/photo/denoise") == "on";
    const int usual = denoises ? denoisedSamples : undenoisedSamples;
    return PhotoOptions{.samples = config.has("render/photo/samples")
                                       ? static_cast<int>(config.whole("render/photo/samples"))
                                       : usual,
                        .denoises = denoises,
                        .clamp = static_cast<float>(config.number("render/photo/clamp")),
                        .illumination = illuminationOf(config)};
}

std::optional<PhotoOptions> photoOptionsOf(const World& world, const std::vector<ConfigChange>& changes,
                                           Diagnostics& notes) {
    DatasetConfig config = world.datasetConfig ? *world.datasetConfig : DatasetConfig();
    for (const ConfigChange& change : changes)
        config.change(change);
    return photoOptionsOf(withAvailableDenoiser(std::move(config), notes));
}

} // namespace rigsight
