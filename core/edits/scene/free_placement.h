// Good places for things, found by looking at the scene.
#pragma once

#include "core/model/entity.h"
#include "core/render/picking.h"

namespace rigsight {

struct Sensor;

/// Where an entity that is now at `shown` rests on that surface: upright and with its heading on a level one,
/// and looking straight out of a steep one.
Pose poseOnSurface(const Scene& scene, const Entity& entity, const Pose& shown, const Pick& surface);

/// On the ground in front of the sensor, or near the origin for none, and clear of other models.
Pose freePoseIn(const Scene& scene, const Sensor* sensor);

/// For a new device on the link: at the top of its front, or at its origin where it has no shape. In the
/// link's frame.
Pose freePoseOnLink(const Scene& scene, int link);

} // namespace rigsight
