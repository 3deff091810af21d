#pragma once

// A sensor as its file states it: where it is mounted, its type and its settings.

#include "core/base/diagnostic.h"
#include "core/base/geometry.h"
#include "core/model/indices.h"
#include "core/model/settings.h"

#include <memory>

namespace rigsight {

struct Element;

struct Sensor {
    std::string name;
    std::string id;   ///< `model::link::sensor`
    std::string type; ///< As the file spells it.
    std::string kind; ///< The name of the kind that `type` stands for; empty when Rigsight knows none.
    int link = none;  ///< For a sensor on a joint, the joint's child; `none` only when that is missing.
    int joint = none;
    /// The frame that the sensor's `pose` setting is relative to.
    Pose linkFromMount = Pose::Identity();
    Settings settings;
    int repeats = 1; ///< How often the kind's repeated group occurs, such as a multicamera's cameras.
    std::shared_ptr<const Element> element; ///< In today's spelling.
    std::shared_ptr<const Element> written; ///< The same, unless the file has the pre-1.0 syntax.
    SourceLocation where;
    int tree = none;

    /// Gazebo Classic's `ray` and `sonar` ask the physics engine; every other sensor renders.
    bool seesCollisions() const { return type == "ray" || type == "sonar"; }
    bool isTriggered() const {
        const auto stated = settings.find("camera/triggered");
        return stated != settings.end() && std::get<bool>(stated->second);
    }
    /// Whether it stands for a device of a converted file that is no sensor in Gazebo. Its type is
    /// `FORMAT:TAG`.
    bool isForeignDevice() const { return kind.empty() && type.find(':') != std::string::npos; }
    /// A true pose is written as a model's `<plugin>`, not as a `<sensor>`.
    bool isPlugin() const { return kind == "p3d"; }
};

} // namespace rigsight
