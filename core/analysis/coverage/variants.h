#pragma once

#include "core/base/units.h"
#include "core/document/document.h"

#include <set>

namespace rigsight {

/// A world as it would be after a change that is not made.
struct Variant {
    std::string label;
    double value = NAN;
    std::shared_ptr<const World> world;
    std::set<std::string> sensorIds; ///< Those to study.
};

/// What can be swept: the parts of its pose, and then the keys of its table that hold a number.
std::vector<std::string> sweepKeysOf(const Sensor& sensor);

/// As `CoverageRequest` has them; none for no key. `unit` is set to the key's. These throw Failure.
std::vector<Variant> sweepOf(const World& world, const Sensor& sensor, const std::string& key,
                             const std::string& values, Unit& unit);
Variant withDevice(Document document, const Sensor& sensor, const std::string& preset);

} // namespace rigsight
