#pragma once

// A sensor as its file states it: where it is mounted, its type and its settings.

#include "core/base/diagnostic.h"
#include "core/base/geometry.h"
#include "core/model/environment.h"
#include "core/model/indices.h"
#include "core/model/settings.h"

#include <memory>

namespace rigsight {

struct Element;

struct Sensor {
    std::string name;
    std::string id;   ///< `model::link::sensor`
    std::string type; ///< The sensor's type, as the file spells it.
    std::string kind; ///< The name of the kind that `type` stands for; empty when Rigsight knows none.
    /// The index of the sensor's link. For a sensor on a joint it is the joint's child, and `none` only when
    /// that is missing.
    int link = none;
    int joint = none;
    /// The frame that the sensor's `pose` setting is relative to.
    Pose linkFromMount = Pose::Identity();
    Settings settings;
    int repeats = 1; ///< How often the kind's repeated group occurs, such as a multicamera's cameras.
    std::shared_ptr<const Element> element; ///< The sensor's XML, in current SDF syntax.
    /// The XML as written. It differs from `element` only when the file has the pre-1.0 syntax.
    std::shared_ptr<const Element> written;
    SourceLocation where;
    int tree = none;
    /// The origin that a GPS states for itself, as hector's plugin does. It replaces the world's.
    std::optional<Georeference> gpsOrigin;

    /// Whether the sensor sees collision shapes instead of visuals. Gazebo Classic's `ray` and `sonar` query
    /// the physics engine; every other sensor renders.
    bool seesCollisions() const { return type == "ray" || type == "sonar"; }
    bool isTriggered() const {
        const auto stated = settings.find("camera/triggered");
        return stated != settings.end() && std::get<bool>(stated->second);
    }
    /// Whether this is a device from a converted file that has no Gazebo sensor equivalent. Its type is then
    /// `FORMAT:TAG`.
    bool isForeignDevice() const { return kind.empty() && type.find(':') != std::string::npos; }
    /// Whether the sensor is written as a model's `<plugin>` instead of a `<sensor>`, as a ground-truth pose
    /// is.
    bool isPlugin() const { return kind == "p3d"; }
};

} // namespace rigsight
