#pragma once

// The things that a scatter lays copies of: the world's models, and generated distractors.

#include "core/scenes/resting_poses.h"
#include "core/scenes/variation.h"

namespace rigsight {

/// A model, flattened into one link, that copies are made of.
struct Original {
    int model = none;
    std::string name;
    Link link;
    Eigen::Matrix3d standing = Eigen::Matrix3d::Identity();
    ConvexSolid solid;
    std::vector<double> restingChances; ///< Cumulative probabilities of the resting poses.
    /// The nested models that are separate labelled objects, each with its pose in this model and its
    /// visuals.
    std::map<int, std::pair<Model, Link>> nested;
};

std::vector<Original> originalsOf(const SceneRoles& roles, const std::set<int>& models);
/// Returns one primitive in a random colour, which is `size` metres long.
Original randomShape(double size, Rng& rng);
/// The visuals must be primitives.
Original distractorOf(std::vector<Visual> visuals);

/// Returns the index whose share of the `cumulative` weights holds `draw`, which is from 0 to 1.
size_t pickFrom(const std::vector<double>& cumulative, double draw);
/// Returns a random rotation in the world. `pose` is a choice of `randomise/scatter/pose`.
Eigen::Matrix3d sampleOrientation(const Original& original, const std::string& pose, Rng& rng);

/// Adds a copy to the frame. One that `distracts` has no labels.
void addCopy(Variation& frame, const Original& original, const Pose& worldFromModel, bool distracts);

} // namespace rigsight
