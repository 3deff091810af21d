#pragma once

#include "core/base/diagnostic.h"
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
    /// A colour camera with distortion also gives its image without it.
    bool rectified = false;
    /// Each box says how much of its object is hidden or cut off, which traces every object again.
    bool amodal = false;
    bool amodalMasks = false; ///< And has a mask of it all.
    /// Every camera also gives boxes and masks on its own image.
    bool annotations = false;
    bool trueDepth = false; ///< Annotations come with the depth behind each pixel.
    /// For people to look into: clouds get colours and labels, and annotations need no colour image.
    bool inspected = false;
    /// How often a sensor that states no rate is read, in Hz.
    double defaultRate = 30;
    /// The release of Gazebo to imitate where it differs by rule; null for the right answer.
    const Target* as = nullptr;

    bool imitates(Dialect dialect) const { return as && as->dialect == dialect; }
};

/// What a kind's `measure` works from.
struct Capture {
    FrameRenderer& renderer;
    const Timeline& timeline;
    const Sensor& sensor;
    Config config;
    uint64_t deviceKey; ///< Differs by seed and sensor: for the errors that a device is built with.
    uint64_t noiseKey;  ///< Differs by frame and time too.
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
/// The text at `key` must be that many numbers.
Rule numbersAt(std::string key, size_t count);

/// One output of a sensor in Gazebo Sim.
struct GzTopic {
    std::string role;   ///< What it carries, by a name that is the same in every generation.
    std::string suffix; ///< After the sensor's topic. `../x` takes the place of its last part.
};

struct GzForm {
    std::string type;      ///< Empty when Gazebo Sim has no such sensor.
    std::string topicLeaf; ///< A sensor with no topic is given `NAME/leaf`.
    std::vector<GzTopic> topics;
    std::string caveat;
    std::string system = "Sensors"; ///< The world's system that runs it.
    std::string topicKey = "topic";
};

struct ClassicForm {
    std::string type;
    std::string ros1, ros2;  ///< Its plugins, by their names in the table of plugins; empty for none.
    std::string imageFormat; ///< The only one that the plugin takes, if it is fussy.
    std::string caveat;      ///< What is lost, when this is only the nearest substitute.
};

/// The directions that a sensor with no lens covers, in its own frame, and how far.
struct AngularRange {
    std::pair<double, double> azimuths, elevations;
    double farthest;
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

    /// Empty for a kind that is edited and saved but has no preview.
    std::function<std::vector<Reading>(const Capture&)> measure;
    /// For such a kind, what its preview says instead.
    std::string whyNoPreview;
    /// For a kind that measures ranges.
    std::function<AngularRange(const Config&)> fan;
    /// For a kind whose every parameter lists its spellings in one order: the one that an element uses.
    std::function<size_t(const Element&)> spellingOf;
    /// Whether a dataset takes its images when the user names no sensor.
    bool givesImages = false;
    /// For a kind that gives only numbers: whether they depend on what is around it.
    bool looksAround = false;
    GzForm gz;
    ClassicForm classic;

    /// SDF has no type for it, so it is written as `type="custom" gz:type="NAME"`.
    bool isCustom() const { return gz.type == "custom"; }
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
