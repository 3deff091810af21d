#pragma once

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

/// One instant of a world. Its readings depend on the world, the overrides and the options alone.
class Frame {
public:
    Frame(const std::shared_ptr<const World>& world, const Assets& assets, Overrides overrides,
          FrameOptions options);

    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const FrameRenderer& renderer() const { return renderer_; }

    /// The sensor must be one for which `canMeasure` holds. A triggered camera gives the image of its last
    /// trigger; where none is planned, this is its trigger.
    Measurement measure(const Sensor& sensor);
    std::vector<Measurement> measure(const std::vector<const Sensor*>& sensors);
    /// At another time, for a sensor that gives only numbers.
    Measurement recordAt(const Sensor& sensor, double time);

    double time() const { return timeline_.time(); }
    /// The same scene, for other settings of the sensors and other options.
    Frame variant(std::map<std::string, Settings, std::less<>> sensorSettings,
                  const FrameOptions& options) const;

private:
    /// With no `scene`, the timeline's own is made.
    Frame(Timeline timeline, FrameOptions options, std::shared_ptr<const Scene> scene = nullptr);
    Measurement measureNow(const Sensor& sensor, const Settings& settings);

    /// One whose scene has its origin near the sensor, where rays are exact.
    FrameRenderer& rendererFor(const Sensor& sensor, const Settings& settings);

    Timeline timeline_;
    FrameOptions options_;
    std::shared_ptr<const Scene> scene_;
    FrameRenderer renderer_;
    /// For sensors that are far from the origin of `scene_`.
    std::list<std::pair<std::shared_ptr<const Scene>, FrameRenderer>> distant_;
};

bool canMeasure(const Sensor& sensor);
/// One that can be measured and gives images.
bool isCamera(const Sensor& sensor);

/// The sensors that a user named or, with no names, all that can be measured.
/// Throws Failure, naming `file`, when a name is wrong or nothing is left.
std::vector<const Sensor*> chooseSensors(const World& world, const std::vector<std::string>& names,
                                         const std::string& file);

} // namespace rigsight
