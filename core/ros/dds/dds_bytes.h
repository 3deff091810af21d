#pragma once

#include <cstdint>
#include <set>
#include <string>

struct ddsi_serdata; // NOLINT(readability-identifier-naming): Cyclone's
struct ddsi_sertype; // NOLINT(readability-identifier-naming)

namespace rigsight {

/// A DDS type of that name whose samples are ready-made CDR, so that one encoder serves bags and live topics.
/// Creating a topic takes it over.
ddsi_sertype* newByteType(const std::string& name);

/// Writing it takes it over. Write it from the thread that made it, which then waits whenever a socket of
/// this machine on one of `subscriberPorts` has no room for the next burst.
ddsi_serdata* newSample(const ddsi_sertype* type, std::string cdr, std::set<uint16_t> subscriberPorts);
const std::string& bytesIn(const ddsi_serdata& sample);

} // namespace rigsight
