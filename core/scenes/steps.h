#pragma once

// The factories of the randomisation steps. Each reads its own section of `SceneRoles::datasetConfig`.

#include "core/scenes/asset_folders.h"
#include "core/scenes/variation.h"

namespace rigsight {

class Ground;

RandomStep emptyFramesStep(const SceneRoles& roles);
RandomStep jointsStep(const SceneRoles& roles);
/// Scatters both the objects and the distractors.
RandomStep scatterStep(const SceneRoles& roles, std::shared_ptr<const Ground> ground);
/// `ground` is null when nothing is scattered.
RandomStep viewpointStep(const SceneRoles& roles, const Ground* ground);
/// Throws Failure if `ground` is null.
RandomStep roomStep(const SceneRoles& roles, std::shared_ptr<const Ground> ground);
RandomStep coloursStep(const SceneRoles& roles);
RandomStep glossStep(const SceneRoles& roles);
RandomStep tintStep(const SceneRoles& roles);
/// If both folders are null, procedural patterns are used.
RandomStep texturesStep(const SceneRoles& roles, std::shared_ptr<const Photos> photos,
                        std::shared_ptr<const PbrTextures> pbrTextures);
RandomStep backdropsStep(const SceneRoles& roles, std::shared_ptr<const Photos> photos);
/// `panoramas` may be null.
RandomStep lightsStep(const SceneRoles& roles, std::shared_ptr<const Panoramas> panoramas);
RandomStep temperaturesStep(const SceneRoles& roles);
RandomStep lensStep(const SceneRoles& roles);
RandomStep noiseStep(const SceneRoles& roles);
RandomStep responseStep(const SceneRoles& roles);

} // namespace rigsight
