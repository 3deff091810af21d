#pragma once

#include "core/base/diagnostic.h"
#include "core/sensors/config.h"

namespace rigsight {

class FrameRenderer;
struct Reading;
struct Sensor;

struct MeasureOptions {
    bool noise = true;
    bool clouds = true;
    /// Every camera also gives boxes and masks on its own picture.
    bool annotations = false;
};

/// What a kind's `measure` works from.
struct Capture {
    FrameRenderer& renderer;
    const Sensor& sensor;
    Config config;
    uint64_t noiseKey; ///< Differs by seed, sensor and frame.
    MeasureOptions options;
};

/// What a rule found wrong among parameters that are each valid alone.
struct Finding {
    Severity severity;
    std::string code;
    std::vector<std::string> keys; ///< After an error, these fall back to their defaults.
    std::string message;
};
using Rule = std::function<std::optional<Finding>(const Config&)>;

/// The value at `lower` must be below the value at `upper`.
Rule lessThan(std::string lower, std::string upper, std::string code);

/// One output of a sensor in Gazebo Sim, and its type on each side of the ROS bridge.
struct GzTopic {
    std::string suffix; ///< After the sensor's topic. `../x` takes the place of its last part.
    std::string rosType;
    std::string gzType;
};

struct GzForm {
    std::string type;      ///< Empty when it cannot be exported for Gazebo Sim.
    std::string topicLeaf; ///< A sensor with no topic is given `NAME/leaf`.
    std::function<std::vector<GzTopic>(const Config&)> topics;
    std::string caveat;
};

struct ClassicForm {
    std::string type;   ///< Empty when it cannot be exported for Gazebo Classic.
    std::string plugin; ///< The ROS 1 library.
    /// Plugin parameters beyond those that all cameras share.
    std::function<std::vector<std::pair<std::string, std::string>>(const Config&)> parameters;
    std::string imageFormat; ///< The only one that the plugin takes, if it is fussy.
    std::string caveat;      ///< What is lost, when this is only the nearest substitute.
};

/// A kind of sensor, declared once. To add one, write a file in `kinds/` and list it in `kinds.cpp`.
struct SensorKind {
    std::string name; ///< Also its first spelling as a sensor's `type`.
    std::string title;
    std::vector<std::string> aliases;
    /// A type that stands for this kind only beside a Gazebo Classic plugin.
    std::string classicAlias;
    std::vector<Param> params;
    /// A child of the sensor that may occur several times, each with all the parameters below it.
    std::string repeated;
    std::vector<Rule> rules;
    /// Elements that change the real sensor's output and that `measure` does not apply.
    std::vector<std::string> unapplied;
    /// Empty for a kind that is edited and saved but has no preview.
    std::function<std::vector<Reading>(const Capture&)> measure;
    /// Whether a dataset takes its pictures when the user names no sensor.
    bool takesPictures = false;
    GzForm gz;
    ClassicForm classic;

    /// By its key in the table, with no repeat number.
    const Param* findParam(std::string_view key) const;
    /// A key or path for occurrence `repeat` (from 0): `camera/clip/far` gives `camera[2]/clip/far`.
    std::string inRepeat(std::string_view path, int repeat) const;
};

/// A row of the table as it applies to one occurrence of the repeated group.
struct Field {
    const Param* param;
    int repeat;
    std::string key; ///< With its repeat number.
};

std::vector<Field> fieldsOf(const SensorKind& kind, int repeats);

} // namespace rigsight
