#pragma once

// The randomisers. Each reads its section of the cast's configuration.

#include "core/scenes/variation.h"

namespace rigsight {

class Ground;
class Photos;

RandomStep emptyFramesStep(const SceneRoles& roles);
RandomStep jointsStep(const SceneRoles& roles);
/// For the objects and the distractors.
RandomStep scatterStep(const SceneRoles& roles, std::shared_ptr<const Ground> ground);
/// `ground` is null when nothing is scattered.
RandomStep viewpointStep(const SceneRoles& roles, const Ground* ground);
RandomStep coloursStep(const SceneRoles& roles);
/// `photos` is null for patterns.
RandomStep texturesStep(const SceneRoles& roles, std::shared_ptr<const Photos> photos);
RandomStep backdropsStep(const SceneRoles& roles, std::shared_ptr<const Photos> photos);
RandomStep lightsStep(const SceneRoles& roles);
RandomStep temperaturesStep(const SceneRoles& roles);
RandomStep lensStep(const SceneRoles& roles);
RandomStep noiseStep(const SceneRoles& roles);

} // namespace rigsight
