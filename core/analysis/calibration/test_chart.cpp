#include "core/analysis/calibration/test_chart.h"

#include "core/base/random/rng.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/frame.h"
#include "core/perception/observation.h"
#include "core/render/assets/assets.h"
#include "core/sensors/kinds.h"
#include "core/text/xml/element.h"

namespace rigsight {

TestChart::TestChart(Settings settings, const PatternSpec& spec) {
    const Pattern pattern = patternOf(spec);
    const Image<uint8_t> grey = pattern.enlarged();
    Image<Texture::Texel> texels(grey.width(), grey.height());
    // Ink and paper are not pure black and white, so that noise is not clipped.
    std::ranges::transform(grey.pixels(), texels.data(),
                           [](uint8_t level) { return level == 0 ? 0xFF282828U : 0xFFE6E6E6U; });
    assets_ = std::make_shared<const Assets>(
        std::make_shared<const Assets>(),
        Assets::Textures{{"chart", std::make_shared<const Texture>(std::move(texels))}});

    World world{.declared = true};
    world.models = {{.name = "camera", .id = "camera"}, {.name = "chart", .id = "chart"}};
    world.links = {{.name = "link", .id = "camera::link", .model = 0},
                   {.name = "link", .id = "chart::link", .model = 1}};
    world.links[1].visuals.push_back(
        {.shape = PlaneShape{.size = pattern.size()},
         .material = Material{.diffuse = Colour::Ones(), .lit = false, .albedoMap = "chart"}});
    const auto blank = std::make_shared<const Element>();
    world.sensors.push_back({.name = "camera",
                             .id = "camera::link::camera",
                             .type = "camera",
                             .kind = "camera",
                             .link = 0,
                             .settings = std::move(settings),
                             .element = blank,
                             .written = blank});
    world_ = std::make_shared<const World>(std::move(world));
}

Image<uint8_t> TestChart::photograph(const Pose& opticalFromChart, uint64_t seed, uint64_t number) const {
    Frame frame(world_, *assets_, {.worldFromModel = {{"chart", sensorFromOptical() * opticalFromChart}}},
                {seed, number, {.clouds = false}});
    return greyOf(std::get<ImageReading>(frame.measure(world_->sensors.front()).readings.front().data))
        .value_or(Image<uint8_t>());
}

bool seesLight(const SensorFrustum& frustum) {
    return frustum.config().has("camera/imager/exposure");
}

Settings asPlainCamera(const SensorFrustum& frustum) {
    const Config& config = frustum.config();
    Settings settings{{"camera/lens/model", config.value("camera/lens/model")},
                      {"camera/clip/near", 1e-3},
                      {"camera/clip/far", 1e6}};
    for (const Param& param : kindForType("camera", false)->params) {
        const std::string& key = param.key;
        const bool ofLight = key.starts_with("camera/noise/") || key == "camera/image/format";
        const bool ofRig = key == "camera/pose" || key == "camera/triggered" || key.ends_with("_time") ||
                           key.ends_with("visibility_mask");
        if (key.starts_with("camera/") && config.has(key) && config.stated(key) && !ofRig &&
            (!ofLight || seesLight(frustum)))
            settings.emplace(key, config.value(key));
    }
    return settings;
}

double markerDetectionRange(const SensorFrustum& frustum, const PatternSpec& marker) {
    // Near its axis every lens is a pinhole, so a small window there is all that need be rendered.
    constexpr double window = 160;
    constexpr double probe = 1e-3;
    constexpr size_t tries = 4;
    const Lens& lens = *frustum.lens();
    const Vec2 focal = (lens.project({probe, probe, 1}).value_or(Vec2::Ones()) -
                        lens.project({0, 0, 1}).value_or(Vec2::Zero())) /
                       probe;
    const double side = std::min({window, 1.0 * lens.width(), 1.0 * lens.height()});
    Settings settings = asPlainCamera(frustum);
    std::erase_if(settings, [](const auto& entry) {
        const std::string& key = entry.first;
        return key.ends_with("vignetting") ||
               !(key.starts_with("camera/image") || key.starts_with("camera/noise/") ||
                 key.starts_with("camera/clip/"));
    });
    settings["camera/image/width"] = settings["camera/image/height"] = side;
    settings["camera/lens/intrinsics/fx"] = focal.x();
    settings["camera/lens/intrinsics/fy"] = focal.y();
    const TestChart chart(std::move(settings), marker);
    const Dictionary dictionary = Dictionary::named(marker.dictionary);
    const auto readsAt = [&](double distance) {
        std::atomic<size_t> read = 0;
        parallelFor(tries, [&](size_t attempt) {
            Rng rng(mixKey(0, attempt));
            const Vec3 aside = rng.inCube() * distance / focal.x();
            const Pose pose = poseAt({aside.x(), aside.y(), distance}, {pi, 0, rng.angle()});
            read += std::ranges::count(findQuads(chart.photograph(pose, 0, attempt), dictionary), marker.id,
                                       &FoundQuad::id);
        });
        return read >= tries;
    };
    const double far = frustum.config().number("camera/clip/far");
    double range = 0;
    for (double distance = std::max(std::min(focal.maxCoeff() * marker.size / (side / 2), far),
                                    frustum.config().number("camera/clip/near"));
         range < far && readsAt(distance); distance = std::min(distance * 1.03, far))
        range = distance;
    return range;
}

} // namespace rigsight
