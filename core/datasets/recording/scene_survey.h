#pragma once

// What must be known of a whole recording before its first frame is written.

#include "core/datasets/dataset_frame.h"
#include "core/document/document.h"
#include "core/model/dataset_config.h"
#include "core/model/placement.h"

namespace rigsight {

class Randomiser;

/// The problems that leave a mesh, a texture or an included model out of what the sensors see.
std::vector<Diagnostic> missingPartsOf(const Document& document);

/// An encoding that holds all that the camera can read. `placements` sample the recording's motion.
/// `trueDepth` says that some format writes depth for every camera.
PixelEncoding encodingFor(const Sensor& camera, const Scene& scene, const std::vector<Placement>& placements,
                          const DatasetConfig& datasetConfig, const Randomiser* randomiser, bool trueDepth);

/// The ids of the labelled models whose visuals stand differently to each other in any of the placements.
std::vector<std::string> articulatedModelsOf(const Scene& scene, const std::vector<Placement>& placements);

} // namespace rigsight
