#include "core/sensors/sensor_kind.h"
#include "core/base/numbers.h"
#include "core/base/random/keyed_random.h"
#include "core/base/text.h"
#include "core/render/timeline.h"
#include "core/sensors/kinds.h"

#include <bit>
#include <fmt/core.h>

namespace rigsight {

Capture captureOf(FrameRenderer& renderer, const Timeline& timeline, const Sensor& sensor,
                  const Settings& settings, FrameSeed frame, const MeasureOptions& options) {
    const uint64_t deviceKey = mixKey(mixKey(0, frame.seed), sensor.id);
    const uint64_t frameKey = mixKey(deviceKey, frame.number);
    const uint64_t noiseKey =
        timeline.time() == 0 ? frameKey : mixKey(frameKey, std::bit_cast<uint64_t>(timeline.time()));
    return {renderer, timeline, sensor, {kindOf(sensor), settings}, mixKey(deviceKey, "device"),
            noiseKey, options,  frame};
}

Rule lessThan(std::string lower, std::string upper, std::string code) {
    return [lower = std::move(lower), upper = std::move(upper),
            code = std::move(code)](const Config& config) -> std::optional<Finding> {
        if (config.number(lower) < config.number(upper))
            return std::nullopt;
        return Finding{Severity::Error,
                       code,
                       {lower, upper},
                       fmt::format("{} is {}, which is not below {}, {}", config.storedKey(lower),
                                   formatSetting(config.value(lower)), config.storedKey(upper),
                                   formatSetting(config.value(upper)))};
    };
}

Rule numbersAt(std::string key, size_t count) {
    return [key = std::move(key), count](const Config& config) -> std::optional<Finding> {
        const std::string text = config.text(key);
        const auto numbers = parseNumbers(text);
        if (numbers && numbers->size() == count &&
            std::ranges::all_of(*numbers, [](double x) { return std::isfinite(x); }))
            return std::nullopt;
        return Finding{Severity::Error,
                       "value-invalid",
                       {key},
                       fmt::format("{} is {}, which {}", config.storedKey(key), inQuotes(text),
                                   whyNotNumbers(text, count))};
    };
}

const Param* SensorKind::findParam(std::string_view key) const {
    const auto found = std::ranges::find(params, key, &Param::key);
    return found == params.end() ? nullptr : &*found;
}

std::string SensorKind::inRepeat(std::string_view path, int repeat) const {
    if (repeat == 0 || !path.starts_with(repeated + "/"))
        return std::string(path);
    return fmt::format("{}[{}]{}", repeated, repeat + 1, path.substr(repeated.size()));
}

std::vector<Field> fieldsOf(const SensorKind& kind, int repeats) {
    std::vector<Field> fields;
    for (int repeat = 0; repeat < repeats; ++repeat)
        for (const Param& param : kind.params)
            if (std::string key = kind.inRepeat(param.key, repeat); repeat == 0 || key != param.key)
                fields.push_back({&param, repeat, std::move(key)});
    return fields;
}

} // namespace rigsight
