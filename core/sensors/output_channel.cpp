#include "core/sensors/output_channel.h"

#include <algorithm>
#include <array>

namespace rigsight {

// Each is defined in channels/.
extern const OutputChannel
    normalsChannel; // NOLINT(readability-redundant-declaration): files are checked as one

std::span<const OutputChannel* const> optionalChannels() {
    static constexpr std::array channels{&normalsChannel};
    return channels;
}

const OutputChannel* findOptionalChannel(std::string_view name) {
    const auto found = std::ranges::find(optionalChannels(), name, &OutputChannel::name);
    return found == optionalChannels().end() ? nullptr : *found;
}

} // namespace rigsight
