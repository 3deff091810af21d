// Whole devices from presets. Each throws Failure when it cannot be done.
#pragma once

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/model/target.h"
#include "core/sensors/presets/presets.h"
#include "core/text/edit.h"

namespace rigsight {

struct NewDevice {
    Preset preset;
    std::string name; ///< Empty for the preset's own, or that of the device which it joins or replaces.
    /// On its link; by default `fallbackPose`, or that of the device which it replaces.
    std::optional<Pose> pose;
    Pose fallbackPose = Pose::Identity();
    const Target* target = nullptr; ///< Whose plugins and frames it gets; null for the files' own.
};

/// Where the robot has the body and frames of a maker's macro, only what they lack is added.
Edit addDevice(const Document& document, const Entity& link, const NewDevice& device,
               EditConsent consent = {});

/// Takes away the device that `sensor` is part of, and puts the new one on its mount.
Edit swapDevice(const Document& document, const Entity& sensor, const NewDevice& device,
                EditConsent consent = {});

} // namespace rigsight
