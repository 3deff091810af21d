#include "core/run/recording/scene_survey.h"

#include "core/base/text.h"
#include "core/formats/reader.h"
#include "core/formats/stage.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/depth_reading.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

/// The messages about missing files that change no reading.
std::set<std::string> harmlessAbsencesIn(const World& world) {
    std::set<std::string> messages;
    for (const Reference& reference : world.references)
        if (hasStandIn(reference.uri))
            messages.insert(cannotFind("model", reference.uri));
    for (const Link& link : world.anySeesCollisions() ? std::span<const Link>() : world.links)
        for (const Collision& collision : link.collisions)
            if (const auto* mesh = std::get_if<MeshShape>(&collision.shape))
                messages.insert(cannotFind("mesh", mesh->uri));
    for (const Link& link : world.links)
        for (const Visual& visual : link.visuals)
            if (const auto* mesh = std::get_if<MeshShape>(&visual.shape))
                messages.erase(cannotFind("mesh", mesh->uri));
    return messages;
}

/// From the camera to the farthest surface, in metres.
double reachOfScene(const Sensor& camera, const Scene& scene, const std::vector<Placement>& placements) {
    std::vector<Bounds> boundsOfLink(scene.world().links.size());
    for (const Instance& instance : scene.instances())
        boundsOfLink[instance.link].extend(
            tightBounds(instance, scene.placement().worldFromLink[instance.link].inverse()));
    double reach = 0;
    for (const Placement& placement : placements) {
        const Vec3 eye =
            worldFromOpticalOf(camera, {kindOf(camera), camera.settings}, placement).translation();
        for (size_t link = 0; link < boundsOfLink.size(); ++link) {
            const Bounds& bounds = boundsOfLink[link];
            const Vec3 own = placement.worldFromLink[link].inverse() * eye;
            if (!bounds.isEmpty())
                reach = std::max(
                    reach, (bounds.min() - own).cwiseAbs().cwiseMax((bounds.max() - own).cwiseAbs()).norm());
        }
    }
    return reach;
}

std::pair<double, double> heatRangeOf(const Config& config, const Scene& scene, const Recipe& recipe) {
    std::pair range(scene.world().environment.temperature, scene.world().environment.temperature);
    const auto include = [&](double kelvin) {
        range = {std::min(range.first, kelvin), std::max(range.second, kelvin)};
    };
    for (const Instance& instance : scene.instances()) {
        include(instance.temperature);
        include(instance.signature ? instance.hottest : instance.temperature);
    }
    double margin = 1 + std::abs(config.number("camera/noise/mean"));
    for (const char* deviation :
         {"thermal/netd", "thermal/fixed_pattern", "thermal/column_pattern", "camera/noise/stddev"})
        margin += 4 * config.number(deviation);
    if (recipe.has("randomise/temperatures")) {
        margin += std::abs(recipe.number("randomise/temperatures/shift"));
        for (const char* path : {"randomise/temperatures/air", "randomise/temperatures/objects"})
            std::ranges::for_each(recipe.value(path).numbers, include);
    }
    const double coldest = config.number("thermal/min_temp");
    const double hottest = config.number("thermal/max_temp");
    range = {std::max(coldest, std::floor(range.first - margin)),
             std::min(hottest, std::ceil(range.second + margin))};
    return range.first < range.second ? range : std::pair(coldest, hottest);
}

} // namespace

std::vector<Diagnostic> missingPartsOf(const Document& document) {
    const std::vector<std::string_view> codes =
        splitWords("include-not-found resource-not-found mesh-unreadable image-unreadable file-unreadable "
                   "limit-exceeded geometry-unsupported");
    const std::set<std::string> harmless = harmlessAbsencesIn(document.world());
    std::vector<Diagnostic> missing;
    for (const Diagnostic& problem : document.snapshot().problems) {
        // Gazebo's own materials and URDF's are colours, and need no file.
        const bool lacksScript = problem.code == "material-unknown" &&
                                 problem.message.ends_with("in its scripts") &&
                                 problem.message.find("'Gazebo/") == std::string::npos;
        if (lacksScript ||
            (std::ranges::count(codes, problem.code) > 0 && !harmless.contains(problem.message)))
            missing.push_back(problem);
    }
    return missing;
}

PixelEncoding encodingFor(const Sensor& camera, const Scene& scene, const std::vector<Placement>& placements,
                          const Recipe& recipe) {
    const Config config(kindOf(camera), camera.settings);
    PixelEncoding encoding{.farthest = 0};
    for (int repeat = 0; repeat < camera.repeats; ++repeat)
        encoding.farthest =
            std::max(encoding.farthest, config.has("camera/depth_camera/clip/far")
                                            ? farthestDepthOf(config)
                                            : config.forRepeat(repeat).number("camera/clip/far"));
    encoding.farthest = std::min(encoding.farthest, 1e8);
    // A far clip is often much more than the scene needs. The margin is for noise, and for the motion between
    // placements.
    const bool rearranges =
        std::ranges::any_of(std::array{"viewpoint", "scatter", "distractors", "joints"},
                            [&](const std::string& name) { return recipe.has("randomise/" + name); });
    if (!rearranges)
        encoding.farthest =
            std::min(encoding.farthest, std::ceil(1.25 * reachOfScene(camera, scene, placements) + 0.01));
    if (config.has("thermal/resolution"))
        encoding.heatRange = heatRangeOf(config, scene, recipe);
    return encoding;
}

std::vector<std::string> articulatedModelsOf(const Scene& scene, const std::vector<Placement>& placements) {
    std::set<std::string> ids;
    for (const LabelledObject& object : scene.objects()) {
        const int base = scene.instances()[object.instances.front()].link;
        for (const uint32_t index : object.instances) {
            const auto relativeIn =
                [&, link = scene.instances()[index].link](const Placement& placement) -> Eigen::Matrix4d {
                return (placement.worldFromLink[base].inverse() * placement.worldFromLink[link]).matrix();
            };
            const auto differs = [&](const Placement& placement) {
                return (relativeIn(placement) - relativeIn(scene.placement())).norm() > 1e-6;
            };
            if (scene.instances()[index].link != base && std::ranges::any_of(placements, differs))
                ids.insert(scene.world().models[object.model].id);
        }
    }
    return {ids.begin(), ids.end()};
}

} // namespace rigsight
