#pragma once

// A VGA image is 0.9 MB, and a socket's default receive buffer 0.2 MB. Sent at once through loopback, an
// image overflows that buffer unless the subscriber's thread happens to be running, and one lost datagram
// loses it whole.

#include <cstddef>
#include <cstdint>
#include <set>

namespace rigsight {

/// The most that is sent between two calls of `waitForLocalReceivers`, in bytes.
constexpr size_t largestBurst = size_t{48} << 10U;

/// Returns once each UDP socket of this machine that is bound to one of `ports` has room for a burst. A
/// socket that has stayed full for 0.2 s is passed over until it is read again, so a frozen subscriber holds
/// up the others only once.
void waitForLocalReceivers(const std::set<uint16_t>& ports);

} // namespace rigsight
