#include "core/sensors/output_channel.h"

#include <algorithm>
#include <array>

namespace rigsight {

// Each is defined in channels/.
// NOLINTBEGIN(readability-redundant-declaration): files are checked as one
extern const OutputChannel normalsChannel, linearChannel, flowChannel, backwardFlowChannel, disparityChannel,
    objectCoordinatesChannel, alignedDepthChannel;
// NOLINTEND(readability-redundant-declaration)

std::span<const OutputChannel* const> optionalChannels() {
    static constexpr std::array channels{
        &normalsChannel,           &flowChannel,   &backwardFlowChannel, &disparityChannel,
        &objectCoordinatesChannel, &linearChannel, &alignedDepthChannel};
    return channels;
}

const OutputChannel* findOptionalChannel(std::string_view name) {
    const auto found = std::ranges::find(optionalChannels(), name, &OutputChannel::name);
    return found == optionalChannels().end() ? nullptr : *found;
}

} // namespace rigsight
