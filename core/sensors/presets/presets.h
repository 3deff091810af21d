#pragma once

// Presets describe real devices in YAML files: a body, and the sensors in it.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/model/material.h"
#include "core/model/settings.h"
#include "core/model/shape.h"

namespace rigsight {

struct SensorKind;

/// Poses are in the device's frame, which looks along +X.
struct Preset {
    struct Body {
        Shape shape; ///< A box or a cylinder; unset for a device with no body.
        Pose deviceFromShape = Pose::Identity();
        Colour colour = Colour::Constant(0.05F);
        double mass = 0.1; ///< In kilograms.
    };
    /// A resolution and rate at which the real device can run one of its imagers.
    struct Mode {
        std::string name; ///< Such as `848x480@30`, or `1024@10` for a lidar's samples in a turn.
        Settings settings;
        bool isVerified = true;
    };

    struct Imager {
        /// Appended to the device's name to name the sensor; empty for a device's only sensor.
        std::string name;
        const SensorKind* kind = nullptr;
        Pose deviceFromImager = Pose::Identity();
        Settings settings;
        std::vector<std::string> unverified; ///< The keys whose values no manufacturer's document confirms.
        bool isEnabled = true;               ///< Whether its stream starts switched on.
        std::vector<Mode> modes;

        std::string streamName() const { return name.empty() ? "main" : name; }
    };

    std::string name; ///< The file's name without its extension.
    std::string title;
    std::string note;
    std::string deviceName = "camera"; ///< The default base name of the device's links and sensors.
    std::string vendorMesh;            ///< A word in the name of the mesh that the manufacturer's macro uses.
    Body body;
    bool bodyVerified = true;
    std::vector<Imager> imagers;
    fs::path file;
    bool isUsers = false;

    bool hasUnverifiedFigures() const;
};

/// Returns the bundled presets and the user's, sorted by name. A user's preset replaces a bundled one of the
/// same name. An unreadable preset is left out, with a warning in `problems`.
std::vector<Preset> allPresets(Diagnostics& problems);

/// Finds a preset by its name or by the path of its file. Throws Failure.
Preset findPreset(const std::string& name);

/// Returns the text of a preset's file.
std::string presetTextOf(const Preset& preset);

/// Writes the preset to the user's preset folder and returns the file's path. Throws Failure.
fs::path savePreset(const Preset& preset, bool overwrite);

} // namespace rigsight
