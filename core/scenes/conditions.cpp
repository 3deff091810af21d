// The randomisers of empty frames, joint positions, temperatures, lenses, noise and the camera's response.

#include "core/base/text.h"
#include "core/model/class_names.h"
#include "core/model/entity.h"
#include "core/scenes/steps.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

const Joint& movingJoint(const SceneRoles& roles, std::string_view path, const std::string& name) {
    try {
        const Joint& joint =
            roles.world
                ->joints[indexOf(*roles.world, entityNamed(*roles.world, Entity::Kind::Joint, name, ""))];
        if (!joint.moves())
            throw Failure({}, "value-invalid",
                          "the joint " + inQuotes(name) + " does not turn or slide on one axis");
        return joint;
    } catch (const Failure& failure) {
        throw Failure(roles.datasetConfig.whereIs(path), failure.diagnostic().code,
                      failure.diagnostic().message);
    }
}

std::pair<double, double> travelOf(const Joint& joint, double share) {
    // SDF spells "no limit" as 1e16.
    const double reach = joint.type == Joint::Type::Prismatic ? 0 : pi;
    const double lower = joint.lower > -1e6 ? joint.lower : std::min(joint.upper, -reach);
    const double upper = joint.upper < 1e6 ? joint.upper : std::max(lower, reach);
    const double rest = std::min(std::max(0.0, lower), upper);
    return {std::lerp(rest, lower, share), std::lerp(rest, upper, share)};
}

using SetNumber = std::function<void(const std::string&, const Setting&)>;

/// Calls `change` for each camera of each sensor, with its settings as they were and a way to set them.
void forEachCamera(World& world, const std::function<void(const Config&, const SetNumber&)>& change) {
    for (Sensor& sensor : world.sensors) {
        const Settings before = sensor.settings;
        for (int repeat = 0; repeat < sensor.repeats && hasLens(kindOf(sensor)); ++repeat) {
            const Config config(kindOf(sensor), before, repeat);
            change(config, [&](const std::string& key, const Setting& value) {
                if (value == Setting(std::string())) // empty text removes the value
                    sensor.settings.erase(config.storedKey(key));
                else
                    sensor.settings[config.storedKey(key)] = value;
            });
        }
    }
}

} // namespace

RandomStep emptyFramesStep(const SceneRoles& roles) {
    std::set<int> hidden = roles.labelled;
    hidden.erase(roles.surface);
    return [hidden, share = roles.datasetConfig.number("randomise/empty/share")](Variation& frame) {
        frame.isEmpty = frame.lowDiscrepancySample("empty", 15) < share;
        for (Link& link : frame.world.links) {
            if (frame.isEmpty && hidden.contains(frame.world.outermost(link.model))) {
                link.visuals.clear();
                link.collisions.clear();
            }
        }
    };
}

RandomStep jointsStep(const SceneRoles& roles) {
    constexpr std::string_view names = "randomise/joints/names";
    constexpr std::string_view given = "randomise/joints/ranges";
    const DatasetConfig& datasetConfig = roles.datasetConfig;
    const double share = datasetConfig.number("randomise/joints/travel");
    std::map<std::string, std::pair<double, double>> ranges;
    for (const Joint& joint : roles.world->joints)
        if (joint.moves() && joint.leader == none && !datasetConfig.has(names) && !datasetConfig.has(given))
            ranges[joint.id] = travelOf(joint, share);
    for (const std::string& name : datasetConfig.value(names).words) {
        const Joint& joint = movingJoint(roles, names, name);
        ranges[joint.id] = travelOf(joint, share);
    }
    const ConfigValue& stated = datasetConfig.value(given);
    for (size_t i = 0; i < stated.words.size(); ++i)
        ranges[movingJoint(roles, given, stated.words[i]).id] = {stated.numbers[2 * i],
                                                                 stated.numbers[2 * i + 1]};
    return [ranges](Variation& frame) {
        Rng rng = frame.rngFor("joints");
        for (const auto& [id, range] : ranges)
            frame.overrides.jointPositions[id] = rng.within(range);
    };
}

RandomStep temperaturesStep(const SceneRoles& roles) {
    return [datasetConfig = roles.datasetConfig](Variation& frame) {
        Rng rng = frame.rngFor("temperatures");
        World& world = frame.world;
        world.environment.temperature = rng.within(datasetConfig.range("randomise/temperatures/air"));
        const uint64_t key = rng.bits();
        for (Link& link : world.links) {
            const double draw = Rng(mixKey(key, world.outermost(link.model))).unit();
            const double shift = (2 * draw - 1) * datasetConfig.number("randomise/temperatures/shift");
            for (Visual& visual : link.visuals) {
                if (const Temperature* heat = temperatureOf(world, link, visual)) {
                    visual.heat = Temperature{std::max(0.0, heat->temperature + shift), heat->signature,
                                              std::max(0.0, heat->hottest + shift)};
                } else if (datasetConfig.has("randomise/temperatures/objects") &&
                           labelOf(world, link, visual)) {
                    const auto [low, high] = datasetConfig.range("randomise/temperatures/objects");
                    visual.heat = Temperature{std::lerp(low, high, draw)};
                }
            }
        }
    };
}

RandomStep lensStep(const SceneRoles& roles) {
    return [datasetConfig = roles.datasetConfig](Variation& frame) {
        Rng rng = frame.rngFor("lens");
        const double zoom = rng.within(datasetConfig.range("randomise/lens/zoom"));
        const Vec3 offset = rng.inCube() * datasetConfig.number("randomise/lens/centre");
        const double k1 = rng.within(datasetConfig.range("randomise/lens/k1"));
        forEachCamera(frame.world, [&](const Config& config, const SetNumber& set) {
            const std::string prefix = "camera/lens/intrinsics/";
            set(prefix + "fx", config.number(prefix + "fx") * zoom);
            set(prefix + "fy", config.number(prefix + "fy") * zoom);
            set(prefix + "cx", config.number(prefix + "cx") + offset.x());
            set(prefix + "cy", config.number(prefix + "cy") + offset.y());
            // A stated projection matrix would describe the unchanged lens.
            set("camera/projection", std::string());
            const std::string key =
                config.text("camera/lens/model") == "fisheye" ? "camera/fisheye/k1" : "camera/distortion/k1";
            set(key, config.number(key) + k1);
        });
    };
}

RandomStep responseStep(const SceneRoles& roles) {
    return [datasetConfig = roles.datasetConfig](Variation& frame) {
        Rng rng = frame.rngFor("response");
        Settings drawn;
        for (const std::string name :
             {"blur", "chromatic_aberration", "glare", "sharpening", "colour_temperature"})
            drawn[name] = rng.within(datasetConfig.range("randomise/response/" + name));
        drawn["jpeg_quality"] =
            static_cast<double>(rng.countWithin(datasetConfig.range("randomise/response/jpeg_quality")));
        drawn["white_balance"] = std::string("fixed");
        drawn["tone_curve"] = std::string(
            rng.chance(datasetConfig.number("randomise/response/contrast")) ? "contrast" : "soft");
        if (datasetConfig.has("randomise/response/brightness"))
            drawn["auto_exposure"] = rng.within(datasetConfig.range("randomise/response/brightness"));
        forEachCamera(frame.world, [&](const Config& config, const SetNumber& set) {
            for (const auto& [name, value] : drawn)
                if (config.has("camera/pipeline/" + name))
                    set("camera/pipeline/" + name, value);
        });
    };
}

RandomStep noiseStep(const SceneRoles& roles) {
    return [datasetConfig = roles.datasetConfig](Variation& frame) {
        Rng rng = frame.rngFor("noise");
        const double deviation = rng.within(datasetConfig.range("randomise/noise/stddev"));
        const double exposure = rng.within(datasetConfig.range("randomise/noise/exposure"));
        const double vignetting = rng.within(datasetConfig.range("randomise/noise/vignetting"));
        forEachCamera(frame.world, [&](const Config& config, const SetNumber& set) {
            if (!config.has("camera/imager/exposure"))
                return;
            set("camera/noise/type", std::string("gaussian"));
            set("camera/noise/stddev", deviation);
            set("camera/imager/exposure", config.number("camera/imager/exposure") + exposure);
            set("camera/imager/vignetting",
                std::min(1.0, config.number("camera/imager/vignetting") + vignetting));
        });
    };
}

} // namespace rigsight
