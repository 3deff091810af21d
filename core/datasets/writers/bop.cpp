// The BOP dataset format, for 6D object pose estimation.

#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/writers/bop_models.h"
#include "core/datasets/writers/writers.h"
#include "core/text/json.h"

#include <fmt/core.h>

#include <set>

namespace rigsight {
namespace {

/// Returns depth in metres: the sensor's own, with its noise and holes, or else the ground truth.
SharedImage<float> bopDepthOf(const SensorSample& sample, const AnnotatedImage& annotated) {
    for (const Reading& reading : sample.measurement.readings)
        if (const auto* image = std::get_if<ImageReading>(&reading.data);
            image && image->channel == &depthChannel)
            return std::get<SharedImage<float>>(toPhysicalUnits(*image).pixels);
    return annotated.depth;
}

constexpr const char* targetsFile = "test_targets_bop19.json";
constexpr double leastVisibleTarget = 0.1; ///< The BOP Challenge's visibility threshold.

Json bopBoxOf(const Eigen::AlignedBox2d& box) {
    const Vec2 low = box.min().array().round().max(-1e6);
    const Vec2 size = box.max().array().round().min(1e6) - low.array();
    return jsonNumbers(std::array{low.x(), low.y(), size.x(), size.y()});
}

class BopWriter final : public DatasetWriter {
public:
    explicit BopWriter(const DatasetSetup& setup) : setup_(setup), models_(*setup.scene) {}

    void begin(FrameFiles& files) const override { models_.addTo(files); }

    void add(const Instant& instant, FrameFiles& files) const override {
        instant.forEachTrainingImage([&](const SensorSample& sample, const AnnotatedImage& annotated) {
            auto scene = static_cast<size_t>(&annotated - sample.annotatedImages.data());
            for (const RecordedSensor& earlier : std::span(setup_.sensors.data(), sample.sensor))
                scene += earlier.forTraining ? earlier.frames.size() : 0;
            const std::string folder = fmt::format("{}/{:06}/", splitOrTrain(instant.split), scene);
            const SharedImage<float> depth = bopDepthOf(sample, annotated);
            // The recording's depth range is estimated from a sample of frames. BOP has a scale for each
            // image, so the range is widened for an image that sees farther.
            PixelEncoding encoding = sample.sensor->encoding;
            for (const float metres : depth->pixels())
                if (std::isfinite(metres) && metres > encoding.farthest)
                    encoding.farthest = metres;
            const double scale = encoding.depthScale(finestBopDepthScale);
            const auto counts = share(depthCountsOf(*depth, scale));
            files.addImage(fmt::format("{}rgb/{:06}", folder, sample.number), annotated.image,
                           eightBitStyleOf(sample, setup_.jpeg));
            files.addImage(fmt::format("{}depth/{:06}", folder, sample.number), {.pixels = counts});
            for (const auto& [id, count] : addObjects(annotated, *counts, folder, sample.number, files))
                if (instant.split == "test")
                    files.keep(targetsFile, "  " + textOf({{"im_id", sample.number},
                                                           {"inst_count", count},
                                                           {"obj_id", id},
                                                           {"scene_id", scene}}));

            const Pose opticalFromWorld = annotated.worldFromOptical.inverse();
            const Calibration& c = annotated.calibration;
            keepEntry(files, folder + "scene_camera.json", sample.number,
                      {{"cam_K", jsonNumbers(c.cameraMatrix())},
                       {"depth_scale", scale},
                       {"cam_R_w2c", jsonOfRows(opticalFromWorld.linear())},
                       {"cam_t_w2c", jsonOfRows(opticalFromWorld.translation() * 1000, 6)}});
            if (scene == 0 && sample.number == 0)
                files.add("camera.json", textOf({{"cx", c.cx},
                                                 {"cy", c.cy},
                                                 {"fx", c.fx},
                                                 {"fy", c.fy},
                                                 {"width", c.width},
                                                 {"height", c.height},
                                                 {"depth_scale", scale}},
                                                2) +
                                             "\n");
        });
    }

private:
    static void keepEntry(FrameFiles& files, const std::string& file, uint64_t image, const Json& value) {
        files.keep(file, fmt::format("  \"{}\": {}", image, textOf(value)));
    }

    /// Adds the objects' poses and masks. Returns, by object id, how many instances are visible enough to be
    /// targets.
    std::map<int, int> addObjects(const AnnotatedImage& annotated, const Image<uint16_t>& depth,
                                  const std::string& folder, uint64_t image, FrameFiles& files) const {
        std::vector<Eigen::AlignedBox2d> seen(annotated.objects.size() + 1);
        for (int y = 0; y < depth.height(); ++y)
            for (int x = 0; x < depth.width(); ++x)
                if (const uint16_t number = annotated.instances->at(x, y); number != 0)
                    seen[number].extend(Vec2(x, y)).extend(Vec2(x + 1, y + 1));
        Json poses = Json::array();
        Json infos = Json::array();
        std::map<int, int> targets;
        const Vec2 size(depth.width(), depth.height());
        const Eigen::AlignedBox2d canvas(-size, 2 * size);
        for (size_t i = 0; i < annotated.objects.size(); ++i) {
            const Box& box = annotated.objects[i].box;
            const Box::Amodal& amodal = box.amodal.value();
            const Pose opticalFromBox =
                annotated.worldFromOptical.inverse() * models_.worldFromModel(annotated.objects[i]);
            const size_t all = std::max(amodal.uncroppedPixels, box.visiblePixels);
            const double visible = static_cast<double>(box.visiblePixels) / static_cast<double>(all);
            if (visible >= leastVisibleTarget)
                ++targets[models_.idOf(box)];
            size_t valid = 0;
            for (size_t pixel = 0; pixel < depth.size(); ++pixel)
                valid += static_cast<size_t>((*amodal.mask)[pixel] != 0 && depth[pixel] != 0);
            poses.push_back({{"obj_id", models_.idOf(box)},
                             {"cam_R_m2c", jsonOfRows(opticalFromBox.linear())},
                             {"cam_t_m2c", jsonOfRows(opticalFromBox.translation() * 1000, 6)}});
            infos.push_back({{"bbox_obj", bopBoxOf(amodal.whole.merged(seen[i + 1]).intersection(canvas))},
                             {"bbox_visib", bopBoxOf(seen[i + 1])},
                             {"px_count_all", all},
                             {"px_count_valid", valid},
                             {"px_count_visib", box.visiblePixels},
                             {"visib_fract", visible}});
            const std::string name = fmt::format("{:06}_{:06}", image, i);
            files.addImage(fmt::format("{}mask/{}", folder, name), {.pixels = amodal.mask});
            files.addLater(
                fmt::format("{}mask_visib/{}.png", folder, name), [instances = annotated.instances, i] {
                    return encodePng({.pixels = share(mapPixels<uint8_t>(*instances, [&](uint16_t number) {
                                          return number == i + 1 ? 255 : 0;
                                      }))});
                });
        }
        keepEntry(files, folder + "scene_gt.json", image, poses);
        keepEntry(files, folder + "scene_gt_info.json", image, infos);
        return targets;
    }

    const DatasetSetup& setup_;
    BopModels models_;
};

std::unique_ptr<DatasetWriter> openBop(const DatasetSetup& setup, Diagnostics& /*problems*/) {
    if (!setup.articulated.empty())
        throw Failure(
            {}, "object-not-rigid",
            fmt::format("BOP gives each object one mesh and one pose, but the parts of {} move against each "
                        "other; hold its "
                        "joints still, give each moving part a label of its own, or use another format",
                        listed(setup.articulated)));
    return std::make_unique<BopWriter>(setup);
}

void finishBop(const DatasetMetadata& /*facts*/, const SpooledParts& parts, const fs::path& folder) {
    std::set<std::string> names{targetsFile};
    std::ranges::copy(parts.keys(), std::inserter(names, names.end()));
    for (const std::string& name : names)
        streamFile(folder / name, [&](FileWriter& file) {
            file.add(name == targetsFile ? "[" : "{");
            parts.forEach(name, [&](const std::string&, const std::string& entry) {
                file.add((file.size() == 1 ? "\n" : ",\n") + entry);
            });
            file.add(name == targetsFile ? "\n]\n" : "\n}\n");
        });
}

} // namespace

DatasetFormat bopFormat() {
    return {.name = "bop",
            .title = "BOP poses, masks, depth and models",
            .needs = {.amodal = true, .amodalMasks = true, .solids = true, .trueDepth = true},
            .open = openBop,
            .finish = finishBop,
            .needsPinholes = true};
}

} // namespace rigsight
