// What is drawn over the bodies: the grid, frusta, lights, axes and boxes.
#pragma once

#include "core/model/entity.h"
#include "widgets/panels/scene/sketch.h"

namespace rigsight {

class Scene;
struct Sensor;
struct Viewpoint;
class Workspace;

struct MarkOptions {
    bool grid = true;
    bool frusta = true; ///< Those of the sensors that are not selected.
    bool axes = false;  ///< Of every link.
    bool boxes = false; ///< Around every labelled object.
    double size = 1;    ///< In metres; suits the size of what was opened.
    /// The view is the selected sensor's own, so only the edge of its image is marked.
    bool throughSensor = false;
};

/// The workspace must have a scene.
Sketch marksOf(const Workspace& workspace, const Viewpoint& viewpoint, const MarkOptions& options);

/// As the scene's world has it, which may lag the document's by a frame. Null for no sensor with a place.
const Sensor* placedSensor(const Scene& scene, const Entity& entity);
/// Of a sensor or a light, which have no body to click on.
std::optional<Pose> markPoseOf(const Scene& scene, const Entity& entity);
/// Along the axes of that frame.
Bounds boundsOf(const Scene& scene, const Entity& entity, const Pose& worldFromFrame = Pose::Identity());

} // namespace rigsight
