#include "core/sensors/lenses/pinhole_settings.h"

#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/sensors/lenses/lens_choice.h"

namespace rigsight {

Settings pinholeSettingsFor(const Sensor& sensor) {
    Settings settings;
    for (int repeat = 0; repeat < sensor.repeats && hasLens(kindOf(sensor)); ++repeat) {
        const Config config(kindOf(sensor), sensor.settings, repeat);
        const auto lens = lensOf(config);
        const Calibration& c = lens->calibration();
        if (lens->keepsLinesStraight() && c.skew == 0)
            continue;
        settings[config.storedKey("camera/lens/model")] = std::string("perspective");
        for (const auto& [name, value] : {std::pair{"fx", c.fx},
                                          {"fy", c.fy},
                                          {"cx", c.cx + edgeToCentre},
                                          {"cy", c.cy + edgeToCentre},
                                          {"s", 0.0}})
            settings[config.storedKey(std::string("camera/lens/intrinsics/") + name)] = value;
        for (const std::string name : {"k1", "k2", "k3", "k4", "k5", "k6", "p1", "p2"})
            settings[config.storedKey("camera/distortion/" + name)] = 0.0;
    }
    return settings;
}

} // namespace rigsight
