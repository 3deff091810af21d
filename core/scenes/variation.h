#pragma once

#include "core/base/random/rng.h"
#include "core/render/assets/assets.h"
#include "core/scenes/scene_roles.h"

namespace rigsight {

/// One frame's own world, as the randomisers make it in turn.
struct Variation {
    uint64_t seed, number;
    /// The cast's models and links keep their indices, and what is added comes after them.
    World world;
    Overrides overrides;
    Assets::Textures textures;

    struct Added {
        int model;
        int original; ///< `none` for a random shape.
        bool distracts;
        Vec3 centre;
    };
    std::vector<Added> added;
    bool isEmpty = false; ///< It is to show nothing that is labelled.
    Diagnostics problems;

    /// The same draws for a seed, frame and purpose, whatever else is randomised.
    Rng rngFor(std::string_view purpose) const {
        return Rng(mixKey(mixKey(mixKey(0, seed), purpose), number));
    }
    /// From 0 up to 1. Over the frames, each `series` fills that range more evenly than chance would.
    double evenDraw(std::string_view purpose, size_t series) const;

    /// Calls `change` with each top-level model that is one of `models` or a copy of one, and with each
    /// distractor if `distractors`, and gives it that model's visuals.
    void forEachOf(const std::set<int>& models, bool distractors,
                   const std::function<void(int, const std::vector<Visual*>&)>& change);
};

/// Throws Failure when it is made, for a mistake in the configuration, and not later.
using RandomStep = std::function<void(Variation&)>;

} // namespace rigsight
