#pragma once

// `SensorKind` declares a type of sensor: its parameters, its rules, how it measures and its form in Gazebo.

#include "core/base/diagnostic.h"
#include "core/render/path_tracing/photo_options.h"
#include "core/sensors/params/config.h"

namespace rigsight {

class FrameRenderer;
struct Reading;
struct Sensor;
class Timeline;
struct Element;

struct MeasureOptions {
    bool noise = true;
    bool clouds = true;
    bool depthClouds = true; ///< If false, `clouds` applies only to lidars.
    /// Whether a colour camera with distortion also gives a rectified image.
    bool rectified = false;
    /// Whether each box reports its object's occlusion and truncation. This traces every object again.
    bool amodal = false;
    bool amodalMasks = false; ///< Whether each such box also has a mask of the whole object.
    /// Whether every camera also gives bounding boxes and masks for its own image.
    bool annotations = false;
    bool trueDepth = false; ///< Whether annotations include each pixel's noise-free depth.
    /// Whether the readings are for interactive inspection: clouds get colours and labels, and annotations
    /// need no colour image.
    bool inspected = false;
    /// How often a sensor that states no rate is read, in Hz.
    double defaultRate = 30;
    /// The release of Gazebo whose systematic differences are imitated; null for the correct output.
    const Target* as = nullptr;

    /// How to path trace colour images; nullopt for the fast integrator. It has no effect with `as`.
    std::optional<PhotoOptions> photo;
    /// Whether each colour camera also gives its linear light, as if its channels named it.
    bool linear = false;
    /// How often the sensor is being read, in Hz, which optical flow depends on; 0 for its own rate.
    double rate = 0;

    bool imitates(Dialect dialect) const { return as && as->dialect == dialect; }
};

/// Selects a frame's noise.
struct FrameSeed {
    uint64_t seed = 0, number = 0;
};

/// The input of a kind's `measure`: one sensor in one scene at one instant.
struct Capture {
    FrameRenderer& renderer;
    const Timeline& timeline;
    const Sensor& sensor;
    Config config;
    /// A random key for fixed errors, such as bias. It depends on the seed and the sensor.
    uint64_t deviceKey;
    uint64_t noiseKey; ///< A random key for each reading's noise. It also depends on the frame and the time.
    MeasureOptions options;
    FrameSeed frame;
};

/// `settings` must outlive the result.
Capture captureOf(FrameRenderer& renderer, const Timeline& timeline, const Sensor& sensor,
                  const Settings& settings, FrameSeed frame, const MeasureOptions& options);

/// What a rule found wrong among parameters that are each valid alone.
struct Finding {
    Severity severity;
    std::string code;
    /// The parameters involved. After an error, they revert to their defaults.
    std::vector<std::string> keys;
    std::string message;
};
using Rule = std::function<std::optional<Finding>(const Config&)>;

/// Returns a rule that the value at `lower` must be below the value at `upper`.
Rule lessThan(std::string lower, std::string upper, std::string code);
/// Returns a rule that the text at `key` must be `count` finite numbers.
Rule numbersAt(std::string key, size_t count);

/// One output of a sensor in Gazebo Sim.
struct GzTopic {
    std::string role;   ///< What the topic carries, by a name that is the same in every generation.
    std::string suffix; ///< Appended to the sensor's topic. `../x` replaces the topic's last part.
};

/// How the kind is written, and what it publishes, in Gazebo Sim.
struct GzForm {
    std::string type;      ///< Empty when Gazebo Sim has no such sensor.
    std::string topicLeaf; ///< A sensor with no topic is given `NAME/leaf`.
    std::vector<GzTopic> topics;
    std::string caveat;
    std::string system = "Sensors"; ///< The world system that runs the sensor.
    std::string topicKey = "topic";
};

/// How the kind is written in Gazebo Classic.
struct ClassicForm {
    std::string type;
    std::string ros1, ros2;  ///< The ROS plugins, by their names in the plugin table; empty for none.
    std::string imageFormat; ///< The only image format that the plugin accepts; empty if it accepts any.
    std::string caveat;      ///< What is lost, when this is only the nearest substitute.
};

/// The field of view of a sensor with no lens, in radians in the sensor frame, and its range in metres.
struct AngularRange {
    std::pair<double, double> azimuths, elevations;
    double farthest;
};

/// A kind of sensor, declared once. To add one, write a file in `kinds/` and list it in `kinds.cpp`.
struct SensorKind {
    std::string name; ///< Also the preferred spelling of a `<sensor>`'s `type`.
    std::string title;
    std::vector<std::string> aliases;
    /// A `type` that means this kind only if the sensor has a Gazebo Classic plugin.
    std::string classicAlias;
    std::vector<Param> params;
    /// The name of a child element that may occur several times, each with all the parameters below it. Empty
    /// if there is none.
    std::string repeated;
    std::vector<Rule> rules;

    /// Produces the readings. Empty for a kind that can be edited and saved but has no preview.
    std::function<std::vector<Reading>(const Capture&)> measure;
    /// The message shown in place of a preview when `measure` is empty.
    std::string whyNoPreview;
    /// Returns the field of view of a kind that measures ranges. Empty for other kinds.
    std::function<AngularRange(const Config&)> fan;
    /// Returns the index into `Param::spellings` that an element uses. Set only for a kind whose parameters
    /// all list their spellings in the same order.
    std::function<size_t(const Element&)> spellingOf;
    /// Whether a dataset uses this kind's images when the user names no sensor.
    bool givesImages = false;
    /// Whether the readings of a kind that gives only numbers depend on the surrounding geometry.
    bool dependsOnGeometry = false;
    GzForm gz;
    ClassicForm classic;

    /// Whether SDF has no type for the kind, which is then written as `type="custom" gz:type="NAME"`.
    bool isCustom() const { return gz.type == "custom"; }
    /// Finds a parameter by its key, without a repeat number. Returns null if there is none.
    const Param* findParam(std::string_view key) const;
    /// A key or path for occurrence `repeat` (from 0): `camera/clip/far` gives `camera[2]/clip/far`.
    std::string inRepeat(std::string_view path, int repeat) const;
};

/// A row of the table as it applies to one occurrence of the repeated group.
struct Field {
    const Param* param;
    int repeat;
    std::string key; ///< The parameter's key, with its repeat number.
};

std::vector<Field> fieldsOf(const SensorKind& kind, int repeats);

} // namespace rigsight
