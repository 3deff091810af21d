#pragma once

// The randomisers. Each reads its section of the cast's recipe.

#include "core/generate/variation.h"

namespace rigsight {

class Ground;
class Photos;

RandomStep emptyFramesStep(const Cast& cast);
RandomStep jointsStep(const Cast& cast);
/// For the objects and the distractors.
RandomStep scatterStep(const Cast& cast, std::shared_ptr<const Ground> ground);
/// `ground` is null when nothing is scattered.
RandomStep viewpointStep(const Cast& cast, const Ground* ground);
RandomStep coloursStep(const Cast& cast);
/// `photos` is null for patterns.
RandomStep texturesStep(const Cast& cast, std::shared_ptr<const Photos> photos);
RandomStep backdropsStep(const Cast& cast, std::shared_ptr<const Photos> photos);
RandomStep lightsStep(const Cast& cast);
RandomStep temperaturesStep(const Cast& cast);
RandomStep lensStep(const Cast& cast);
RandomStep noiseStep(const Cast& cast);

} // namespace rigsight
