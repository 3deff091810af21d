#pragma once

// Works out the properties of a whole recording that must be known before its first frame is written.

#include "core/datasets/dataset_frame.h"
#include "core/document/document.h"
#include "core/model/kinematics/placement.h"
#include "core/model/recording/dataset_config.h"

namespace rigsight {

class Randomiser;

/// Returns the problems that leave a mesh, a texture or an included model out of the rendered scene.
std::vector<Diagnostic> missingPartsOf(const Document& document);

/// Returns an encoding whose ranges cover every value that the camera can measure. `placements` are samples
/// of the recording's motion. `trueDepth` is true if some format writes ground-truth depth for every camera.
PixelEncoding encodingFor(const Sensor& camera, const Scene& scene, const std::vector<Placement>& placements,
                          const DatasetConfig& datasetConfig, const Randomiser* randomiser, bool trueDepth);

/// Returns the ids of the labelled models whose visuals move relative to each other in any of the placements.
std::vector<std::string> articulatedModelsOf(const Scene& scene, const std::vector<Placement>& placements);

} // namespace rigsight
