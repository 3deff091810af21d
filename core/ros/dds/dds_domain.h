#pragma once

// Joins a Cyclone DDS domain that reaches every ROS 2 node on this machine and, unless asked, no other
// machine.

#include "core/ros/dds/network_options.h"

#include <memory>

namespace rigsight {

/// Joins the domain for as long as the returned handle lives. A process can create each domain only once, so
/// a second call shares the first call's domain and ignores its own options. Throws Failure.
std::shared_ptr<void> joinDomain(const NetworkOptions& options);

/// Returns `result`, a Cyclone entity or status. If it is an error code, throws a Failure that names the
/// operation `what`.
int32_t checkedDds(int32_t result, const std::string& what);

} // namespace rigsight
