#pragma once

// What the pixels of an image mean. Previews, files and ROS messages read this, and need not know the channel
// itself.

#include "core/base/units.h"

#include <span>
#include <string_view>

namespace rigsight {

struct Capture;
struct ImageReading;
struct View;

/// To add a channel, write a file in `channels/` and list it in `output_channel.cpp`.
struct OutputChannel {
    enum class Type {
        Colour,   ///< Levels that are shown as they are: RGB, or grey of 8 or 16 bits.
        Quantity, ///< One value in `unit` for each pixel: a float, or a count of
                  ///< `ImageReading::unitsPerCount`.
        Labels    ///< A `LabelPixel` for each pixel.
    };

    std::string_view name; ///< In file names, in topics and in a camera's `camera/channels`.
    Type type = Type::Colour;
    Unit unit = Unit::None;
    /// A float that is NaN always means no reading. With this, so does a count of 0.
    bool zeroIsInvalid = false;
    /// For a quantity: `turbo`, from red to blue, or a value of `thermal/palette`.
    std::string_view palette = "iron";
    /// Spends more of the palette on low values, by their square root.
    bool favoursLowValues = false;
    /// The pass, for a channel that a camera gives on request. The image has the size of the view.
    ImageReading (*render)(const Capture& capture, const View& view) = nullptr;
};

/// sRGB levels, or any other image that is ready to look at.
inline constexpr OutputChannel colourChannel{.name = "rgb"};
/// Metres. A float is -inf where a surface is too near, and +inf where it is too far.
inline constexpr OutputChannel depthChannel{.name = "depth",
                                            .type = OutputChannel::Type::Quantity,
                                            .unit = Unit::Metre,
                                            .zeroIsInvalid = true,
                                            .palette = "turbo",
                                            .favoursLowValues = true};
inline constexpr OutputChannel temperatureChannel{
    .name = "kelvin", .type = OutputChannel::Type::Quantity, .unit = Unit::Kelvin};
/// Only the classes of its pixels count.
inline constexpr OutputChannel classChannel{.name = "classes", .type = OutputChannel::Type::Labels};
inline constexpr OutputChannel instanceChannel{.name = "instances", .type = OutputChannel::Type::Labels};

/// The channels that a colour camera gives on request.
std::span<const OutputChannel* const> optionalChannels();
/// Null when no optional channel has that name.
const OutputChannel* findOptionalChannel(std::string_view name);

} // namespace rigsight
