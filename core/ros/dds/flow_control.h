#pragma once

// Flow control for large messages. A VGA image is 0.9 MB, and a default receive buffer 0.2 MB. Sent at once
// through loopback, the image overflows that buffer unless the subscriber thread happens to be running, and
// one lost datagram loses the whole image.

#include <cstddef>
#include <cstdint>
#include <set>

namespace rigsight {

/// The maximum number of bytes that are sent between two calls of `waitForLocalReceivers`.
constexpr size_t largestBurst = size_t{48} << 10U;

/// Blocks until each local UDP socket that is bound to one of `ports` has room for a burst. A socket that has
/// stayed full for 0.2 s is ignored until it is read again, so a frozen subscriber delays the others only
/// once.
void waitForLocalReceivers(const std::set<uint16_t>& ports);

} // namespace rigsight
