#pragma once

// Finds the frames of a recording that show the same image, so that splits can keep them together.

#include "core/datasets/recording/schedule.h"

namespace rigsight {

class Document;
class Randomiser;

/// Returns, for each frame, the first frame that shares a noise-free training image with it, directly or
/// through other frames. A unique frame maps to itself. `randomiser` is null if the scene is not randomised.
std::vector<uint64_t> firstDuplicateFrames(const DatasetSetup& setup, const Schedule& schedule,
                                           const Document& document, const Randomiser* randomiser);

} // namespace rigsight
