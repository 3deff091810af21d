// What the rules are written with. To add one, write a function in a `*_rules.cpp` and list it at the end of
// that file.
#pragma once

#include "core/check/check.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/model/world.h"
#include "core/sensors/sensor_kind.h"

#include <deque>

namespace rigsight {

class Checker {
public:
    explicit Checker(const CheckInput& input);

    const CheckInput& input;
    const World& world;
    const Target& target;
    const std::vector<PluginSite> plugins;
    std::deque<Problem> problems;
    std::string rule; ///< The id of the one that is running.

    bool isSim() const { return target.dialect == Dialect::Gz; }
    /// There is a world, and none of its includes is missing.
    bool seesWholeWorld() const;
    /// Those that are written in the user's files as sensors, on a link.
    std::vector<const Sensor*> sensors() const;
    bool isUrdf(const Sensor& sensor) const { return world.trees[sensor.tree].urdf; }

    /// It takes the place of what the reader said of the same element.
    Problem& report(Severity severity, const Element& at, std::string message, Fix fix = {});
    /// An error for which the target's parser refuses the file.
    void refuse(const Element& at, const std::string& cause, Fix fix = {});
    /// At the value with that path, or as near to it as the file has an element.
    Problem& report(Severity severity, const Sensor& sensor, const std::string& path,
                    const std::string& message, Fix fix = {});

    /// The sensor's plugin for the target, where that is a camera's, and the path of its value for a role.
    struct CameraPlugin {
        const Element* element = nullptr;
        const PluginType* type = nullptr;
        std::string step;

        std::string pathOf(std::string_view role) const { return step + type->withRole(role)->param.key; }
        std::optional<double> stated(std::string_view role) const;
    };
    std::optional<CameraPlugin> cameraPluginOf(const Sensor& sensor) const;

    /// At an element inside a plugin's site; empty where the plugin is in no element that can be edited.
    std::vector<Change> changeAt(Change::Kind kind, const PluginSite& site, const Element& element,
                                 std::string text = "") const;
};

struct CheckRule {
    std::string id;
    void (*overWorld)(Checker&) = nullptr;
    void (*overSensor)(Checker&, const Sensor&) = nullptr;
    /// For each camera of each sensor. The string is its path, as in `camera[2]/`.
    void (*overCamera)(Checker&, const Sensor&, const Config&, const std::string&) = nullptr;
};

/// As the file has it, before the reader puts a default in the place of a bad value.
std::optional<double> numberAt(const Element& element, std::string_view path);

Change setValue(const Sensor& sensor, std::string_view path, std::string text);
Change removeValue(const Sensor& sensor, std::string_view path);
/// A fix of one value, titled by it.
Fix setting(const Sensor& sensor, const std::string& path, const std::string& text);

/// A fix of a value anywhere in a file; none where xacro computes the value.
Fix replacing(const Value& value, const std::string& text);
/// A fix that gives a name an ending.
Fix appending(const Value& name, const std::string& ending);

/// The one that a word is a likely slip for; empty for none.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);
bool isAnyOf(std::string_view word, std::string_view words);

} // namespace rigsight
