// Real devices as data: a body, and the sensors in it.
#pragma once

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
        Shape shape; ///< A box or a cylinder; nothing for a device with no body.
        Pose deviceFromShape = Pose::Identity();
        Colour colour = Colour::Constant(0.05F);
        double mass = 0.1; ///< In kilograms.
    };
    struct Imager {
        std::string name; ///< Follows the device's in the sensor's; empty for an only one.
        const SensorKind* kind = nullptr;
        Pose deviceFromImager = Pose::Identity();
        Settings settings;
        std::vector<std::string> unverified; ///< The keys whose figures no maker's document backs.
    };

    std::string name; ///< That of its file.
    std::string title;
    std::string note;
    std::string deviceName = "camera"; ///< What its links and sensors are named after, by default.
    std::string vendorMesh;            ///< A word in the name of the mesh that its maker's macro uses.
    Body body;
    bool bodyVerified = true;
    std::vector<Imager> imagers;
    fs::path file;
    bool isUsers = false;

    bool hasUnverifiedFigures() const;
};

/// The bundled ones and the user's, by name; the user's replace their namesakes. One that cannot be read is
/// a warning.
std::vector<Preset> allPresets(Diagnostics& problems);

/// By its name or by the path of its file. Throws Failure.
Preset findPreset(const std::string& name);

/// Writes it among the user's own and returns the file. Throws Failure.
fs::path savePreset(const Preset& preset, bool overwrite);

} // namespace rigsight
