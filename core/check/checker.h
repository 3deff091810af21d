#pragma once

// The context and helpers that check rules are written with. To add a rule, write a function in a
// `*_rules.cpp` in `rules/`, and list it at the end of that file.

#include "core/check/check.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/model/world.h"
#include "core/sensors/sensor_kind.h"

#include <deque>
#include <variant>

namespace rigsight {

/// The state of one check: its input, and the problems reported so far.
class Checker {
public:
    explicit Checker(const CheckInput& input);

    const CheckInput& input;
    const World& world;
    const Target& target;
    const std::vector<PluginSite> plugins;
    std::deque<Problem> problems;
    std::string rule; ///< The id of the rule that is running.

    bool isSim() const { return target.dialect == Dialect::Gz; }
    /// Whether the files declare a world, and none of its includes is missing.
    bool seesWholeWorld() const;
    /// Returns the sensors that the user's files declare on a link, leaving out plugins that act as sensors.
    std::vector<const Sensor*> sensors() const;
    bool isUrdf(const Sensor& sensor) const { return world.trees[sensor.tree].urdf; }

    /// Reports a problem at an element. It replaces the reader's matching diagnostic for that element.
    Problem& report(Severity severity, const Element& at, std::string message, Fix fix = {});
    /// Reports a problem at a plugin, and makes it a problem of the sensor or model that holds the plugin.
    void report(Severity severity, const PluginSite& site, std::string message);
    /// Reports an error for which the target's parser refuses the file.
    void refuse(const Element& at, const std::string& cause, Fix fix = {});
    /// Reports a problem at `path` below the sensor, or at the nearest ancestor that is in the file.
    Problem& report(Severity severity, const Sensor& sensor, const std::string& path,
                    const std::string& message, Fix fix = {});

    /// A sensor's camera plugin for the target. `pathOf` gives the path of a role's value below the sensor.
    struct CameraPlugin {
        const Element* element = nullptr;
        const PluginType* type = nullptr;
        std::string step;

        std::string pathOf(std::string_view role) const { return step + type->withRole(role)->param.key; }
        std::optional<double> stated(std::string_view role) const;
    };
    std::optional<CameraPlugin> cameraPluginOf(const Sensor& sensor) const;

    /// Returns a change to an element within a plugin's site. Empty if the plugin is in no editable element.
    std::vector<Change> changeAt(Change::Kind kind, const PluginSite& site, const Element& element,
                                 std::string text = "") const;
};

struct CheckRule {
    using OverWorld = void (*)(Checker&);
    using OverSensor = void (*)(Checker&, const Sensor&);
    /// Called for each camera of each sensor. The string is the camera's path, such as `camera[2]/`.
    using OverCamera = void (*)(Checker&, const Sensor&, const Config&, const std::string&);

    std::string id;    ///< The code of the problems that the rule reports.
    std::string title; ///< A few words that name those problems in the window.
    std::vector<std::variant<OverWorld, OverSensor, OverCamera>> checks;
};

/// Returns the number as the file states it, before the reader replaces a bad value with a default. Empty if
/// it is absent or not a number.
std::optional<double> numberAt(const Element& element, std::string_view path);

Change setValue(const Sensor& sensor, std::string_view path, std::string text);
/// Returns a change that sets the sensor's pose, given in metres and radians, in the file's notation.
Change setPose(const Sensor& sensor, const std::string& xyzRpy);
Change removeFromSensor(const Sensor& sensor, const Element& element);
/// Returns a change that adds `child` to the element of `owner` or, with no owner, to the `<world>`.
Change addChild(Entity owner, Element child);
/// Returns a fix that sets one value of the sensor, with a title that says so.
Fix setting(const Sensor& sensor, const std::string& path, const std::string& text);

/// Returns a fix that replaces a value anywhere in a file. The fix is empty if xacro computes the value.
Fix replaceValueFix(const Value& value, const std::string& text);
/// Returns a fix that appends a suffix to a name.
Fix appendSuffixFix(const Value& name, const std::string& ending);

/// Returns the candidate of which `word` is probably a misspelling, or an empty string.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);
/// Whether `word` is one of the space-separated `words`.
bool isAnyOf(std::string_view word, std::string_view words);

} // namespace rigsight
