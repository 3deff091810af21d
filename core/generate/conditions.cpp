// The randomisers that only change numbers: empty frames, joints, temperatures, lens and noise.

#include "core/base/text.h"
#include "core/generate/steps.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "core/world/class_names.h"
#include "core/world/entity.h"

namespace rigsight {
namespace {

const Joint& movingJoint(const Cast& cast, std::string_view path, const std::string& name) {
    try {
        const Joint& joint =
            cast.world->joints[indexOf(*cast.world, entityNamed(*cast.world, Entity::Kind::Joint, name, ""))];
        if (!joint.moves())
            throw Failure({}, "value-invalid",
                          "the joint " + inQuotes(name) + " does not turn or slide on one axis");
        return joint;
    } catch (const Failure& failure) {
        throw Failure(cast.recipe.whereIs(path), failure.diagnostic().code, failure.diagnostic().message);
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

/// Calls `change` for each camera of each sensor, with its settings as they were and a way to set them.
using SetNumber = std::function<void(const std::string&, const Setting&)>;
void forEachCamera(World& world, const std::function<void(const Config&, const SetNumber&)>& change) {
    for (Sensor& sensor : world.sensors) {
        const Settings before = sensor.settings;
        for (int repeat = 0; repeat < sensor.repeats && hasLens(kindOf(sensor)); ++repeat) {
            const Config config(kindOf(sensor), before, repeat);
            change(config, [&](const std::string& key, const Setting& value) {
                sensor.settings[config.storedKey(key)] = value;
            });
        }
    }
}

} // namespace

RandomStep emptyFramesStep(const Cast& cast) {
    std::set<int> hidden = cast.labelled;
    hidden.erase(cast.surface);
    return [hidden, share = cast.recipe.number("randomise/empty/share")](Variation& frame) {
        frame.isEmpty = frame.evenDraw("empty", 15) < share;
        for (Link& link : frame.world.links) {
            if (frame.isEmpty && hidden.contains(frame.world.outermost(link.model))) {
                link.visuals.clear();
                link.collisions.clear();
            }
        }
    };
}

RandomStep jointsStep(const Cast& cast) {
    constexpr std::string_view names = "randomise/joints/names";
    constexpr std::string_view given = "randomise/joints/ranges";
    const Recipe& recipe = cast.recipe;
    const double share = recipe.number("randomise/joints/travel");
    std::map<std::string, std::pair<double, double>> ranges;
    for (const Joint& joint : cast.world->joints)
        if (joint.moves() && joint.leader == none && !recipe.has(names) && !recipe.has(given))
            ranges[joint.id] = travelOf(joint, share);
    for (const std::string& name : recipe.value(names).words) {
        const Joint& joint = movingJoint(cast, names, name);
        ranges[joint.id] = travelOf(joint, share);
    }
    const RecipeValue& stated = recipe.value(given);
    for (size_t i = 0; i < stated.words.size(); ++i)
        ranges[movingJoint(cast, given, stated.words[i]).id] = {stated.numbers[2 * i],
                                                                stated.numbers[2 * i + 1]};
    return [ranges](Variation& frame) {
        Dice dice = frame.diceFor("joints");
        for (const auto& [id, range] : ranges)
            frame.overrides.jointPositions[id] = dice.within(range);
    };
}

RandomStep temperaturesStep(const Cast& cast) {
    return [recipe = cast.recipe](Variation& frame) {
        Dice dice = frame.diceFor("temperatures");
        World& world = frame.world;
        world.environment.temperature = dice.within(recipe.range("randomise/temperatures/air"));
        const uint64_t key = dice.bits();
        for (Link& link : world.links) {
            const double draw = Dice(mixKey(key, world.outermost(link.model))).unit();
            const double shift = (2 * draw - 1) * recipe.number("randomise/temperatures/shift");
            for (Visual& visual : link.visuals) {
                if (const Heat* heat = heatOf(world, link, visual)) {
                    visual.heat = Heat{std::max(0.0, heat->temperature + shift), heat->signature,
                                       std::max(0.0, heat->hottest + shift)};
                } else if (recipe.has("randomise/temperatures/objects") && labelOf(world, link, visual)) {
                    const auto [low, high] = recipe.range("randomise/temperatures/objects");
                    visual.heat = Heat{std::lerp(low, high, draw)};
                }
            }
        }
    };
}

RandomStep lensStep(const Cast& cast) {
    return [recipe = cast.recipe](Variation& frame) {
        Dice dice = frame.diceFor("lens");
        const double zoom = dice.within(recipe.range("randomise/lens/zoom"));
        const Vec3 stray = dice.inCube() * recipe.number("randomise/lens/centre");
        const double k1 = dice.within(recipe.range("randomise/lens/k1"));
        forEachCamera(frame.world, [&](const Config& config, const SetNumber& set) {
            const std::string prefix = "camera/lens/intrinsics/";
            set(prefix + "fx", config.number(prefix + "fx") * zoom);
            set(prefix + "fy", config.number(prefix + "fy") * zoom);
            set(prefix + "cx", config.number(prefix + "cx") + stray.x());
            set(prefix + "cy", config.number(prefix + "cy") + stray.y());
            set("camera/projection", std::string()); // a stated P belongs to the lens as it was
            const std::string key =
                config.text("camera/lens/model") == "fisheye" ? "camera/fisheye/k1" : "camera/distortion/k1";
            set(key, config.number(key) + k1);
        });
    };
}

RandomStep noiseStep(const Cast& cast) {
    return [recipe = cast.recipe](Variation& frame) {
        Dice dice = frame.diceFor("noise");
        const double deviation = dice.within(recipe.range("randomise/noise/stddev"));
        const double exposure = dice.within(recipe.range("randomise/noise/exposure"));
        const double vignetting = dice.within(recipe.range("randomise/noise/vignetting"));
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
