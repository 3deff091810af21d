#pragma once

#include "core/document/document.h"
#include "core/document/edit_consent.h"
#include "core/perception/patterns.h"
#include "core/world/entity.h"

namespace rigsight {

class Scene;

struct NewMarker {
    PatternSpec spec;
    Entity link; ///< That it becomes a visual of; nothing for a model of its own in the world.
    Pose pose = Pose::Identity();
};

/// Its mesh and texture, into `markers` beside the file that the edit changes. These throw Failure.
void writeMarkerFiles(const Document& document, const NewMarker& marker);
Edit addMarker(const Document& document, const NewMarker& marker, EditConsent consent = {});

/// In the world: facing the camera where it can be read and hides no other marker, or on what is nearer than
/// that. It reads the scene's textures, which can take a while.
Pose spotBefore(const Scene& scene, const Sensor& camera, const PatternSpec& spec);

} // namespace rigsight
