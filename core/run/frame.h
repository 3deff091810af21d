#pragma once

#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

struct FrameOptions {
    uint64_t seed = 0;
    uint64_t number = 0;
    MeasureOptions measure;
};

/// One instant of a world. Its readings depend on the world, the overrides and the options alone.
class Frame {
public:
    Frame(const std::shared_ptr<const World>& world, const Assets& assets, Overrides overrides,
          FrameOptions options);

    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const FrameRenderer& renderer() const { return renderer_; }

    /// The sensor must be one for which `canMeasure` holds.
    Measurement measure(const Sensor& sensor);
    std::vector<Measurement> measure(const std::vector<const Sensor*>& sensors);

private:
    Overrides overrides_;
    FrameOptions options_;
    std::shared_ptr<const Scene> scene_;
    FrameRenderer renderer_;
};

bool canMeasure(const Sensor& sensor);

/// The sensors that a user named or, with no names, all that can be measured.
/// Throws Failure, naming `file`, when a name is wrong or nothing is left.
std::vector<const Sensor*> chooseSensors(const World& world, const std::vector<std::string>& names,
                                         const std::string& file);

} // namespace rigsight
