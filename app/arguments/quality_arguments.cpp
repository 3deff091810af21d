#include "app/arguments/quality_arguments.h"

#include "app/arguments/dataset_config_arguments.h"
#include "core/text/yaml/yaml_reader.h"

namespace rigsight {

std::vector<Option> QualityArguments::after(std::vector<Option> own) {
    own.insert(own.end(),
               {{"--quality",
                 "Q",
                 &quality_,
                 "Of colour images; photo path traces them. By default the project's, or the first of",
                 false,
                 {"fast", "photo"}},
                {"--samples", "N", &samples_,
                 "Paths for each pixel of a photo. Default: 32, or 256 without denoising"},
                {"--no-denoise", "", &keepsNoise_, "Leave a photo's sampling noise in"},
                {"--environment", "FILE", &environment_, "Light a photo with this .hdr or .exr panorama"},
                {"--daylight", "HOUR", &hour_,
                 "Light a photo with the sun and sky at this time of day, from 0 to 24"}});
    return own;
}

std::vector<ConfigChange> QualityArguments::changes() const {
    std::vector<ConfigChange> changes;
    if (!samples_.empty())
        changes.emplace_back("render/photo/samples", yamlWord(samples_));
    if (keepsNoise_)
        changes.emplace_back("render/photo/denoise", "off");
    if (!environment_.empty() && !hour_.empty())
        throw UsageError{"give --environment or --daylight, not both"};
    if (!environment_.empty())
        changes.insert(changes.end(),
                       {{"render/daylight", "false"},
                        {"render/environment/file", yamlQuoted(fs::absolute(environment_).string())}});
    if (!hour_.empty())
        changes.insert(changes.end(),
                       {{"render/environment", "false"}, {"render/daylight/hour", yamlWord(hour_)}});
    if (quality_ == "fast" && !changes.empty())
        throw UsageError{"--samples, --no-denoise, --environment and --daylight are for --quality photo"};
    if (!quality_.empty() || !changes.empty())
        changes.emplace_back("render/photo", quality_ == "fast" ? "false" : "true");
    return validated(std::move(changes));
}

} // namespace rigsight
