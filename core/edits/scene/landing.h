#pragma once

// Chooses the pose of a new sensor or device on the surface of its link.

#include "core/base/geometry.h"
#include "core/model/entity.h"

namespace rigsight {

class Document;
struct Pick;
struct Preset;
class Scene;
struct SensorKind;

/// The room that a new sensor or device needs.
struct MountFootprint {
    Bounds body; ///< In the device's frame, in metres.
    bool looksAllRound = false;
    bool hasBody = true;
};

MountFootprint footprintOf(const Preset& preset);
MountFootprint footprintOf(const SensorKind& kind);

/// Returns a pose in the link's frame at which a new device stands on top of the link, clear of other
/// devices: at the front edge, or in the middle if it looks all round. A camera whose place or view is taken
/// goes on the link's front face. At the end of an arm, a device looks along the tool's axis. For any other
/// link that is only a frame, or that is the housing of a sensor with no body, this is the link's origin.
Pose landingPoseOn(const Document& document, const Entity& link, const MountFootprint& footprint);

/// Returns the pose, in the frame of the picked link, of a new device that is dropped on `surface`. On a
/// steep surface it looks along the normal, and on any other it looks the way that the robot does.
Pose landingPoseAt(const Scene& scene, const Pick& surface, const MountFootprint& footprint);

} // namespace rigsight
