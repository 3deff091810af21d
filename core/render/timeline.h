#pragma once

// Access to a world's poses and scenes at times near the current one. Times are in seconds.

#include "core/render/scene.h"

namespace rigsight {

/// A world around one instant, for sensors that have an exposure or scan time, or that measure motion.
class Timeline {
public:
    /// `assets` must outlive this.
    Timeline(std::shared_ptr<const World> world, const Assets& assets, Overrides overrides)
        : world_(std::move(world)), assets_(assets), overrides_(std::move(overrides)) {}

    const Overrides& overrides() const { return overrides_; }
    double time() const { return overrides_.time; }

    Timeline under(Overrides others) const { return {world_, assets_, std::move(others)}; }
    Timeline at(double otherTime) const {
        Timeline other = *this;
        other.overrides_.time = otherTime;
        return other;
    }

    /// Returns the world's poses `offset` seconds after `time()`.
    Placement placeAt(double offset) const { return place(*world_, at(time() + offset).overrides_); }
    std::shared_ptr<const Scene> sceneAt(double offset,
                                         const std::optional<Vec3>& origin = std::nullopt) const {
        return std::make_shared<const Scene>(world_, placeAt(offset), assets_, origin);
    }

private:
    std::shared_ptr<const World> world_;
    const Assets& assets_;
    Overrides overrides_;
};

} // namespace rigsight
