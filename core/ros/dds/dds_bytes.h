#pragma once

// A Cyclone DDS type whose samples are already serialised as CDR.

#include <cstdint>
#include <set>
#include <string>

struct ddsi_serdata; // NOLINT(readability-identifier-naming): Cyclone's
struct ddsi_sertype; // NOLINT(readability-identifier-naming)

namespace rigsight {

/// Returns a new DDS type whose samples are serialised CDR, so that one encoder serves bags and live topics.
/// Creating a topic with the type takes ownership of it.
ddsi_sertype* newByteType(const std::string& name);

/// Returns a new sample; writing it takes ownership. Write it from the thread that created it. That thread
/// then blocks whenever a local socket on one of `subscriberPorts` has no room for the next burst.
ddsi_serdata* newSample(const ddsi_sertype* type, std::string cdr, std::set<uint16_t> subscriberPorts);
const std::string& bytesIn(const ddsi_serdata& sample);

} // namespace rigsight
