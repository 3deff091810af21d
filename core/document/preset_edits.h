// Whole devices from presets. Each throws Failure when it cannot be done.
#pragma once

#include "core/document/edit_consent.h"
#include "core/sensors/presets.h"
#include "core/source/edit.h"
#include "core/world/entity.h"
#include "core/world/target.h"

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
