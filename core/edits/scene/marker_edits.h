#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/perception/markers/patterns.h"

namespace rigsight {

struct NewMarker {
    PatternSpec spec;
    Entity link; ///< That it becomes a visual of; nothing for a model of its own in the world.
    Pose pose = Pose::Identity();
};

/// Its mesh and texture, into `markers` beside the file that the edit changes. These throw Failure.
void writeMarkerFiles(const Document& document, const NewMarker& marker);
Edit addMarker(const Document& document, const NewMarker& marker, EditConsent consent = {});

/// The first from which a cube could be numbered, going by the names that `addMarker` gives.
int unusedMarkerId(const World& world);

} // namespace rigsight
