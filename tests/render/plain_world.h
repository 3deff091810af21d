#pragma once

// A fixture that builds scenes from plain data, without reading a file.

#include "core/optics/pinhole.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"
#include "core/render/view.h"
#include "tests/support/scratch.h"

namespace rigsight {

class PlainWorld : public testing::Test {
protected:
    /// Adds a model of one link with one visual, and returns the visual.
    Visual& add(Shape shape, const Vec3& position = Vec3::Zero(), const Vec3& rollPitchYaw = Vec3::Zero()) {
        const auto index = static_cast<int>(world.models.size());
        const std::string name = "m" + std::to_string(index);
        world.models.push_back({.name = name, .id = name, .worldFromModel = poseAt(position, rollPitchYaw)});
        world.links.push_back({.name = "link", .id = name + "::link", .model = index});
        return world.links.back().visuals.emplace_back(Visual{.shape = std::move(shape)});
    }

    /// Loads the world's assets, and returns a scene that lasts until the next call.
    const Scene& build() {
        problems = {};
        assets.load(world, problems);
        return scene_.emplace(std::make_shared<const World>(world), place(world), assets);
    }

    /// A camera at the origin whose optical frame is the world's. It has 40 by 20 pixels and a focal length
    /// of 20.
    static View viewAlongZ() {
        return {.lens = std::make_shared<const Pinhole>(
                    Calibration{.width = 40, .height = 20, .fx = 20, .fy = 20, .cx = 19.5, .cy = 9.5})};
    }

    Scratch scratch;
    World world;
    Assets assets;
    Diagnostics problems;

private:
    std::optional<Scene> scene_;
};

/// Whether a box has these corners.
template <typename Box>
testing::AssertionResult spansFrom(const Box& box, const typename Box::VectorType& low,
                                   const typename Box::VectorType& high, double tolerance = 1e-5) {
    if ((box.min() - low).norm() < tolerance && (box.max() - high).norm() < tolerance)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "it runs from " << testing::PrintToString(std::vector(box.min().begin(), box.min().end()))
           << " to " << testing::PrintToString(std::vector(box.max().begin(), box.max().end()));
}

} // namespace rigsight
