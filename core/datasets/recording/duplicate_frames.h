#pragma once

// Finds the frames of a recording that show the same image, so that splits can keep them together.

#include "core/datasets/recording/schedule.h"

namespace rigsight {

class Document;
class Randomiser;

/// For each frame, the first one that it shares a noise-free training image with, directly or through other
/// frames. `randomiser` is null where the scene only moves.
std::vector<uint64_t> firstDuplicateFrames(const DatasetSetup& setup, const Schedule& schedule,
                                           const Document& document, const Randomiser* randomiser);

} // namespace rigsight
