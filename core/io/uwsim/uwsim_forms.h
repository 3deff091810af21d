#pragma once

// The schema of UWSim scenes: the device types, the order of elements, and how they map to sensors.

#include "core/base/geometry.h"
#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

/// One kind of device in a UWSim scene. Lists of tags are in the order that UWSim's DTD asks for.
struct UwsimDeviceSchema {
    std::string tag;
    /// The matching sensor kind; empty for a device that is only preserved and listed.
    std::string kind;
    std::vector<std::string> children;
    Pose deviceFromSensor = Pose::Identity();
    /// Pairs of a sensor parameter's key prefix and the tag of the device's child that stores the parameter.
    std::vector<std::pair<std::string, std::string>> places;

    std::string interface;        ///< The tag of the `<rosInterfaces>` entry that publishes the device.
    std::string nameTag = "name"; ///< The child of that entry that holds the device's name.
    /// The role and the tag of each topic, the main topic first.
    std::vector<std::pair<std::string, std::string>> topics;

    /// Returns the tag of the child that stores a parameter, or nullopt if UWSim cannot express it.
    std::optional<std::string> placeOf(std::string_view key) const;
};

/// Returns the form for a device's tag: one built into UWSim, one for a sensor plugin's kind, or else a
/// minimal form with no kind.
UwsimDeviceSchema deviceFormOf(const std::string& tag);

/// Returns the child tags of a `<vehicle>`, an `<object>`, `<rosInterfaces>` or the scene, in their required
/// order. Tags that are not listed belong last.
const std::vector<std::string>& orderWithin(const std::string& tag);

/// Returns a vehicle's devices or the entries of `<rosInterfaces>`, including those inside UWSim's wrapper
/// elements for plugins.
std::vector<const Element*> uwsimEntriesOf(const Element& holder);

/// Returns the name of a device, a vehicle or an object.
const std::string& uwsimNameOf(const Element& element);

/// Parses a number, or `M_PI`, `M_PI_2` or `M_PI_4` with an optional minus sign. Other text gives nullopt.
std::optional<double> parseUwsimNumber(std::string_view text);

/// The prefix of the sensor type given to a device that has no matching sensor kind.
constexpr std::string_view keptDevicePrefix = "uwsim:";

/// Converts UWSim's pressures, in metres of water, to pascals.
constexpr double pascalsPerMetre = 1025 * 9.8;
/// The default near and far clip distances of UWSim's cameras, in metres.
constexpr std::pair<double, double> usualUwsimClip{0.18, 2000};

} // namespace rigsight
