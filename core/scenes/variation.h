#pragma once

// The state of one randomised frame, which each randomisation step modifies in turn.

#include "core/base/random/rng.h"
#include "core/render/assets/assets.h"
#include "core/scenes/scene_roles.h"

namespace rigsight {

struct Illumination;

/// One frame's own copy of the world, with what the steps have added to it.
struct Variation {
    uint64_t seed, number;
    /// The original models and links keep their indices, and added ones come after them.
    World world;
    Overrides overrides;
    Assets::Textures textures;
    std::shared_ptr<const Illumination> illumination; ///< The panorama that lights the frame, or null.

    struct Added {
        int model;
        int original; ///< The model that was copied, or whose random colours a lookalike shares; otherwise
                      ///< `none`.
        bool distracts;
        Vec3 centre;
        double size; ///< The longest side of its bounding box, in metres.
    };
    std::vector<Added> added;
    bool isEmpty = false;              ///< The frame is to show no labelled objects.
    std::vector<Colour> objectColours; ///< Some colours of the scattered models, for prints to use too.
    std::vector<std::string> prints;   ///< The names of the textures that `somePrint` has drawn.
    Diagnostics problems;

    /// Returns the name by which a material can use the texture.
    std::string addTexture(std::shared_ptr<const Texture> texture);
    /// Returns the name of one of the frame's few printed textures, which are drawn on first use.
    std::string somePrint(Rng& rng);
    /// Adds a model of one link, and returns its index.
    int addModel(const std::string& name, const Pose& worldFromModel, Link link);

    /// Returns a generator that depends only on the seed, the frame and `purpose`, whatever else is
    /// randomised.
    Rng rngFor(std::string_view purpose) const {
        return Rng(mixKey(mixKey(mixKey(0, seed), purpose), number));
    }
    /// Returns a low-discrepancy sample in [0, 1). Over the frames, each of the first 16 `series` covers that
    /// range more evenly than random draws would.
    double lowDiscrepancySample(std::string_view purpose, size_t series) const;

    /// Calls `change(model, visuals)` for each top-level model that is in `models` or is a copy of one, and
    /// for each distractor if `distractors` is true.
    void forEachOf(const std::set<int>& models, bool distractors,
                   const std::function<void(int, const std::vector<Visual*>&)>& change);
};

/// One randomisation step. A mistake in the configuration throws Failure when the step is made, not when it
/// runs.
using RandomStep = std::function<void(Variation&)>;

} // namespace rigsight
