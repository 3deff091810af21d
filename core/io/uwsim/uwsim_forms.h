#pragma once

#include "core/base/geometry.h"
#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

/// One kind of device in a UWSim scene. Lists of tags are in the order that UWSim's DTD asks for.
struct DeviceForm {
    std::string tag;
    std::string kind; ///< Of the sensor that it is; empty for one that is only kept and listed.
    std::vector<std::string> children;
    Pose deviceFromSensor = Pose::Identity();
    /// The start of each key that it has a place for, with the child that holds it.
    std::vector<std::pair<std::string, std::string>> places;

    std::string interface;        ///< The entry of `<rosInterfaces>` that publishes it.
    std::string nameTag = "name"; ///< By which that names it.
    std::vector<std::pair<std::string, std::string>> topics; ///< Each one's role and tag, the main one first.

    /// Empty where UWSim cannot say it.
    std::optional<std::string> placeOf(std::string_view key) const;
};

/// UWSim's own, a sensor plugin's, or else a bare one.
DeviceForm deviceFormOf(const std::string& tag);

/// The tags of what a `<vehicle>`, an `<object>`, `<rosInterfaces>` or the scene holds, in order. Any other
/// comes last.
const std::vector<std::string>& orderWithin(const std::string& tag);

/// A vehicle's devices, or the entries of `<rosInterfaces>`, also from the wrappers that plug-ins may stand
/// in.
std::vector<const Element*> uwsimEntriesOf(const Element& holder);

/// A device's, a vehicle's or an object's.
const std::string& uwsimNameOf(const Element& element);

/// Also `M_PI`, `M_PI_2` and `M_PI_4`, with a sign or not.
std::optional<double> parseUwsimNumber(std::string_view text);

/// The start of the type of a sensor that stands for a device with no kind.
constexpr std::string_view keptDevicePrefix = "uwsim:";

/// Between UWSim's metres of water and pascals.
constexpr double pascalsPerMetre = 1025 * 9.8;
constexpr std::pair<double, double> usualUwsimClip{0.18, 2000};

} // namespace rigsight
