#pragma once

// The streams of a device, each of which is one sensor that can be switched off or set to one of the real
// device's modes. Each edit throws Failure if it cannot be made.

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/sensors/presets/presets.h"
#include "core/text/edit.h"

namespace rigsight {

struct Device;
struct Sensor;

struct Stream {
    std::string name;
    const Sensor* sensor = nullptr; ///< Null while the stream is off.
    /// The modes of the device's preset; empty if it has no preset.
    std::vector<Preset::Mode> modes;
    std::string mode; ///< The name of the mode that the sensor's settings match; empty if none does.
};

/// Returns a sensor's name without the name of its device, or `main` if that leaves nothing.
std::string streamNameOf(const Device& device, const std::string& sensorName);

/// Returns the streams that the device has, and those that its preset could add.
std::vector<Stream> streamsOf(const World& world, const Device& device);
/// Likewise, with the device's preset already read.
std::vector<Stream> streamsOf(const World& world, const Device& device, const std::optional<Preset>& preset);

/// Switches a stream on or off. A stream that is off keeps its settings in the file.
Edit switchStream(const Document& document, const Entity& entity, const std::string& stream, bool on,
                  EditConsent consent = {});

/// Switches a stream on, and gives it the settings of a mode.
Edit chooseMode(const Document& document, const Entity& entity, const std::string& stream,
                const std::string& mode, EditConsent consent = {});

} // namespace rigsight
