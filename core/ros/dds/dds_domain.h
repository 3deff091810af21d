#pragma once

// Cyclone DDS, set up to meet every ROS 2 node of this machine and, unless asked, no other machine.

#include "core/ros/dds/network_options.h"

#include <memory>

namespace rigsight {

/// The domain lasts while the result does. A process can have each domain only once, so a second call gets
/// the first one's, whatever its options. Throws Failure.
std::shared_ptr<void> joinDomain(const NetworkOptions& options);

/// Returns `result`, which is a Cyclone entity or status, or throws Failure for an error in `what`.
int32_t checkedDds(int32_t result, const std::string& what);

} // namespace rigsight
