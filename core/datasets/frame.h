#pragma once

// Measures the sensors of a world at one instant.

#include "core/render/frame_renderer.h"
#include "core/render/scene.h"
#include "core/render/timeline.h"
#include "core/sensors/reading.h"
#include "core/sensors/sensor_kind.h"

#include <list>

namespace rigsight {

struct FrameOptions {
    uint64_t seed = 0;
    uint64_t number = 0;
    MeasureOptions measure;
};

/// One instant of a world. Its readings depend only on the world, the overrides and the options.
class Frame {
public:
    Frame(const std::shared_ptr<const World>& world, const Assets& assets, Overrides overrides,
          FrameOptions options);

    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const FrameRenderer& renderer() const { return renderer_; }

    /// Measures a sensor for which `canMeasure` is true. A triggered camera returns the image of its latest
    /// trigger; if it has no planned triggers, this call triggers it.
    Measurement measure(const Sensor& sensor);
    /// Says how often the next sensors are read, in Hz; see `MeasureOptions::rate`.
    void setRate(double rate) { options_.measure.rate = rate; }
    /// The next sensors are measured with these options, and still share the passes of the earlier ones.
    void setOptions(FrameOptions options) { options_ = std::move(options); }
    std::vector<Measurement> measure(const std::vector<const Sensor*>& sensors);
    /// Measures a sensor that outputs only numbers at another `time`, in seconds.
    Measurement recordAt(const Sensor& sensor, double time);

    double time() const { return timeline_.time(); }
    /// Returns a frame that shares this one's scene, with other sensor settings and options.
    Frame variant(std::map<std::string, Settings, std::less<>> sensorSettings,
                  const FrameOptions& options) const;

private:
    /// If `scene` is null, it is built from the timeline.
    Frame(Timeline timeline, FrameOptions options, std::shared_ptr<const Scene> scene = nullptr);
    Measurement measureNow(const Sensor& sensor, const Settings& settings);

    /// Returns a renderer whose scene has its origin near the sensor, so that rays keep their precision.
    FrameRenderer& rendererFor(const Sensor& sensor, const Settings& settings);

    Timeline timeline_;
    FrameOptions options_;
    std::shared_ptr<const Scene> scene_;
    FrameRenderer renderer_;
    /// Extra scenes and renderers for sensors that are far from the origin of `scene_`.
    std::list<std::pair<std::shared_ptr<const Scene>, FrameRenderer>> distant_;
};

bool canMeasure(const Sensor& sensor);
/// Returns whether the sensor can be measured and has a lens.
bool isCamera(const Sensor& sensor);

/// Returns the named sensors or, if `names` is empty, all that can be measured. Throws Failure if a name is
/// unknown, a named sensor cannot be measured, or there are no sensors. `file` is for the error's location.
std::vector<const Sensor*> chooseSensors(const World& world, const std::vector<std::string>& names,
                                         const std::string& file);

} // namespace rigsight
