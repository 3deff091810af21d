#include "core/datasets/image_files.h"
#include "core/datasets/json.h"
#include "core/datasets/writers/bop_models.h"
#include "core/datasets/writers/writers.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// The sensor's own where it has one, with its noise and holes.
SharedImage<float> bopDepthOf(const Firing& firing, const Shot& shot) {
    for (const Reading& reading : firing.measurement.readings)
        if (const auto* image = std::get_if<ImageReading>(&reading.data);
            image && image->meaning == ImageReading::Meaning::Depth)
            return std::get<SharedImage<float>>(inTrueUnits(*image).pixels);
    return shot.depth;
}

/// Millimetres for each count: the finest power of ten, from 0.1, at which 16 bits reach all the objects.
double depthScaleOf(const Shot& shot) {
    double farthest = 0;
    for (const Annotation& object : shot.objects)
        farthest =
            std::max(farthest, object.solid.opticalFromBox.translation().norm() + object.solid.size.norm());
    return std::pow(10.0, std::max(-1.0, std::ceil(std::log10(std::max(farthest, 1.0) * 2000 / 65535))));
}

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
        instant.forEachTrainingShot([&](const Firing& firing, const Shot& shot) {
            auto scene = static_cast<size_t>(&shot - firing.shots.data());
            for (const RecordedSensor& earlier : std::span(setup_.sensors.data(), firing.sensor))
                scene += earlier.forTraining ? earlier.frames.size() : 0;
            const std::string folder = fmt::format("{}/{:06}/", splitOrTrain(instant.split), scene);
            const double scale = depthScaleOf(shot);
            const auto counts = share(mapPixels<uint16_t>(*bopDepthOf(firing, shot), [&](float metres) {
                const double count = metres * 1000.0 / scale;
                return static_cast<uint16_t>(count > 0 && count < 65535 ? std::lrint(count) : 0);
            }));
            files.addPicture(fmt::format("{}rgb/{:06}", folder, firing.number), shot.picture,
                             {.jpeg = setup_.jpeg, .eightBit = true});
            files.addPicture(fmt::format("{}depth/{:06}", folder, firing.number), {.pixels = counts});
            addObjects(shot, *counts, folder, firing.number, files);

            const Pose opticalFromWorld = shot.worldFromOptical.inverse();
            const Calibration& c = shot.calibration;
            keepEntry(files, folder + "scene_camera.json", firing.number,
                      {{"cam_K", jsonNumbers(c.cameraMatrix())},
                       {"depth_scale", scale},
                       {"cam_R_w2c", jsonOfRows(opticalFromWorld.linear())},
                       {"cam_t_w2c", jsonOfRows(opticalFromWorld.translation() * 1000, 6)}});
            if (scene == 0 && firing.number == 0)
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

    void addObjects(const Shot& shot, const Image<uint16_t>& depth, const std::string& folder, uint64_t image,
                    FrameFiles& files) const {
        std::vector<Eigen::AlignedBox2d> seen(shot.objects.size() + 1);
        for (int y = 0; y < depth.height(); ++y)
            for (int x = 0; x < depth.width(); ++x)
                if (const uint16_t number = shot.instances->at(x, y); number != 0)
                    seen[number].extend(Vec2(x, y)).extend(Vec2(x + 1, y + 1));
        Json poses = Json::array();
        Json infos = Json::array();
        for (size_t i = 0; i < shot.objects.size(); ++i) {
            const Box& box = shot.objects[i].box;
            const Box::Amodal& amodal = box.amodal.value();
            const Pose& opticalFromBox = shot.objects[i].solid.opticalFromBox;
            size_t valid = 0;
            for (size_t pixel = 0; pixel < depth.size(); ++pixel)
                valid += static_cast<size_t>((*amodal.mask)[pixel] != 0 && depth[pixel] != 0);
            poses.push_back({{"obj_id", models_.idOf(box)},
                             {"cam_R_m2c", jsonOfRows(opticalFromBox.linear())},
                             {"cam_t_m2c", jsonOfRows(opticalFromBox.translation() * 1000, 6)}});
            infos.push_back({{"bbox_obj", bopBoxOf(amodal.whole.merged(seen[i + 1]))},
                             {"bbox_visib", bopBoxOf(seen[i + 1])},
                             {"px_count_all", amodal.pixels},
                             {"px_count_valid", valid},
                             {"px_count_visib", box.visiblePixels},
                             {"visib_fract", visibleShareOf(box)}});
            const std::string name = fmt::format("{:06}_{:06}", image, i);
            files.addPicture(fmt::format("{}mask/{}", folder, name), {.pixels = amodal.mask});
            files.addLater(fmt::format("{}mask_visib/{}.png", folder, name), [instances = shot.instances, i] {
                return encodePng({.pixels = share(mapPixels<uint8_t>(*instances, [&](uint16_t number) {
                                      return number == i + 1 ? 255 : 0;
                                  }))});
            });
        }
        keepEntry(files, folder + "scene_gt.json", image, poses);
        keepEntry(files, folder + "scene_gt_info.json", image, infos);
    }

    const DatasetSetup& setup_;
    BopModels models_;
};

std::unique_ptr<DatasetWriter> openBop(const DatasetSetup& setup, Diagnostics& problems) {
    warnOfCurvedLenses(setup, "BOP", problems);
    return std::make_unique<BopWriter>(setup);
}

void finishBop(const DatasetFacts& /*facts*/, const KeptParts& parts, const fs::path& folder) {
    for (const std::string& name : parts.keys())
        streamFile(folder / name, [&](FileWriter& file) {
            parts.forEach(name, [&](const std::string&, const std::string& entry) {
                file.add((file.size() == 0 ? "{\n" : ",\n") + entry);
            });
            file.add("\n}\n");
        });
}

} // namespace

DatasetFormat bopFormat() {
    return {.name = "bop",
            .title = "BOP poses, masks, depth and models",
            .needs = {.amodal = true, .amodalMasks = true, .solids = true, .trueDepth = true},
            .open = openBop,
            .finish = finishBop};
}

} // namespace rigsight
