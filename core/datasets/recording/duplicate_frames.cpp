#include "core/datasets/recording/duplicate_frames.h"

#include "core/base/files/digest.h"
#include "core/base/random/keyed_random.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "core/scenes/randomiser.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <numeric>
#include <unordered_map>

namespace rigsight {
namespace {

/// If a random sample of this many images has no duplicates, the remaining images are not compared.
constexpr size_t imagesToSample = 512;
/// Where each frame has a new layout and a new viewpoint, duplicates are either common or absent.
constexpr size_t imagesToSampleOfNewLayouts = 32;
constexpr double thumbnailWidth = 32;

/// Mixes a pose into a hash key. The pose is rounded to 0.01 mm and 0.01 mrad, on a grid that is offset so
/// that round numbers are not on a rounding boundary.
uint64_t withPose(uint64_t key, const Pose& pose) {
    for (const double value : pose.affine().reshaped())
        key = mixKey(key, static_cast<uint64_t>(std::llround(value * 1e5 + 0.137)));
    return key;
}

/// Hashes camera views. Two images get the same key if the camera and everything in its view have the same
/// poses.
class ViewKeys {
public:
    explicit ViewKeys(const DatasetSetup& setup)
        : scene_(*setup.scene), reachOfLink_(scene_.world().links.size(), -1) {
        for (const Instance& instance : scene_.instances()) {
            const Bounds bounds =
                tightBounds(instance, scene_.placement().worldFromLink[instance.link].inverse());
            reachOfLink_[instance.link] =
                std::max(reachOfLink_[instance.link],
                         bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).norm());
        }
        for (const RecordedSensor& recorded : setup.sensors)
            views_.push_back(recorded.isCamera
                                 ? viewOf(*recorded.sensor, configOf(recorded), scene_.placement())
                                 : View());
    }

    uint64_t keyOf(const RecordedSensor& recorded, size_t index, const Placement& placement) const {
        const Pose worldFromOptical = worldFromOpticalOf(*recorded.sensor, configOf(recorded), placement);
        uint64_t key = withPose(index, worldFromOptical);
        bool showsAny = false;
        for (size_t link = 0; link < reachOfLink_.size(); ++link) {
            const Pose& pose = placement.worldFromLink[link];
            const Pose& atStart = scene_.placement().worldFromLink[link];
            const auto shows = [&](const Pose& at) {
                return mayShow(views_[index], worldFromOptical.inverse() * at.translation(),
                               reachOfLink_[link]);
            };
            if (reachOfLink_[link] < 0)
                continue;
            showsAny = showsAny || shows(pose);
            if ((pose.affine() - atStart.affine()).norm() < 1e-6)
                continue;
            if (shows(pose))
                key = withPose(mixKey(key, link), pose);
            else if (shows(atStart))
                key = mixKey(key, link);
        }
        return showsAny ? key : index; // the background is the same from anywhere
    }

private:
    static Config configOf(const RecordedSensor& recorded) {
        return {kindOf(*recorded.sensor), recorded.sensor->settings};
    }

    /// Returns whether a sphere, given in the optical frame, may intersect the view frustum.
    static bool mayShow(const View& view, const Vec3& centre, double radius) {
        const Calibration& c = view.lens->calibration();
        if (!view.lens->keepsLinesStraight())
            return centre.norm() - radius < 2 * view.far;
        const std::array<Vec3, 4> inward{
            Vec3(c.fx, 0, c.cx), {-c.fx, 0, c.width - c.cx}, {0, c.fy, c.cy}, {0, -c.fy, c.height - c.cy}};
        return centre.z() - radius < view.far &&
               std::ranges::all_of(
                   inward, [&](const Vec3& normal) { return normal.normalized().dot(centre) > -radius; });
    }

    const Scene& scene_;
    /// Each link's bounding radius about its origin, in metres; negative if it has no geometry.
    std::vector<double> reachOfLink_;
    std::vector<View> views_; ///< The view of each recorded sensor.
};

/// Overrides a camera's settings to give a thumbnail with the same field of view.
void shrinkToThumbnail(const Sensor& camera, Settings& overridden) {
    for (int repeat = 0; repeat < camera.repeats; ++repeat) {
        const Config config(kindOf(camera), camera.settings, repeat);
        const auto lens = lensOf(config);
        const Calibration& c = lens->calibration();
        const double scale = std::min(1.0, thumbnailWidth / c.width);
        for (const auto& [path, value] : {std::pair{"camera/image/width", std::ceil(c.width * scale)},
                                          {"camera/image/height", std::ceil(c.height * scale)},
                                          {"camera/lens/intrinsics/fx", c.fx * scale},
                                          {"camera/lens/intrinsics/fy", c.fy * scale},
                                          {"camera/lens/intrinsics/cx", c.cx * scale},
                                          {"camera/lens/intrinsics/cy", c.cy * scale}})
            if (config.has(path))
                overridden[config.storedKey(path)] = value;
    }
}

std::string digestOfFirstImage(const Measurement& measurement) {
    for (const Reading& reading : measurement.readings) {
        const auto* boxes = std::get_if<BoxesReading>(&reading.data);
        if (const ImageReading* image = boxes ? &boxes->image : std::get_if<ImageReading>(&reading.data))
            return std::visit(
                [](const auto& pixels) { return Digest().addValues(pixels->data(), pixels->size()).text(); },
                image->pixels);
    }
    return "";
}

class DuplicateFinder {
public:
    DuplicateFinder(const DatasetSetup& setup, const Schedule& schedule, const Document& document,
                    const Randomiser* randomiser)
        : setup_(setup),
          schedule_(schedule),
          document_(document),
          randomiser_(randomiser),
          first_(schedule.frames()) {
        std::iota(first_.begin(), first_.end(), 0);
    }

    std::vector<uint64_t> find(size_t sampleSize) {
        const std::vector<Exposure> all = exposuresWithNewPoses();
        std::vector<std::vector<Exposure>> groups = duplicatesAmong(sampleOf(all, sampleSize));
        if (!groups.empty() && all.size() > sampleSize)
            groups = duplicatesAmong(all);
        for (const std::vector<Exposure>& group : groups)
            for (const Exposure& exposure : group)
                unite(exposure.frame, group.front().frame);
        for (uint64_t frame = 0; frame < first_.size(); ++frame)
            first_[frame] = rootOf(frame);
        return std::move(first_);
    }

private:
    /// One image of one camera.
    struct Exposure {
        uint64_t frame;
        double time;   ///< In seconds.
        size_t sensor; ///< The index in `DatasetSetup::sensors`.
    };

    uint64_t rootOf(uint64_t frame) {
        while (first_[frame] != frame)
            frame = first_[frame] = first_[first_[frame]];
        return frame;
    }

    void unite(uint64_t one, uint64_t other) {
        const std::array roots{rootOf(one), rootOf(other)};
        first_[std::ranges::max(roots)] = std::ranges::min(roots);
    }

    /// Unites the frames whose poses repeat, which needs no rendering, and returns the other exposures.
    std::vector<Exposure> exposuresWithNewPoses() {
        const ViewKeys keys(setup_);
        std::unordered_map<uint64_t, uint64_t> frameOfKey;
        std::vector<Exposure> exposures;
        for (uint64_t frame = 0; frame < first_.size(); ++frame) {
            throwIfCancelled();
            for (const auto& [stamp, due] : schedule_.instantsOf(frame))
                for (const auto& [index, number] : due.readings) {
                    if (!setup_.sensors[index].forTraining)
                        continue;
                    uint64_t earlier = frame;
                    if (!randomiser_) {
                        const Placement placement = place(setup_.scene->world(), {.time = due.time});
                        const uint64_t key = keys.keyOf(setup_.sensors[index], index, placement);
                        earlier = frameOfKey.try_emplace(key, frame).first->second;
                    }
                    if (earlier == frame)
                        exposures.push_back({frame, due.time, index});
                    unite(frame, earlier);
                }
        }
        return exposures;
    }

    /// Samples at random, because a regular stride could miss the repeats of a periodic motion.
    static std::vector<Exposure> sampleOf(std::vector<Exposure> exposures, size_t most) {
        const size_t count = std::min(exposures.size(), most);
        for (size_t i = 0; i < count; ++i)
            std::swap(exposures[i], exposures[i + mixKey(exposures.size(), i) % (exposures.size() - i)]);
        exposures.resize(count);
        return exposures;
    }

    /// Thumbnails tell most images apart, so only those with equal thumbnails are rendered in full.
    std::vector<std::vector<Exposure>> duplicatesAmong(const std::vector<Exposure>& exposures) const {
        std::vector<Exposure> suspects;
        for (const std::vector<Exposure>& group : groupsWithEqualImages(exposures, true))
            suspects.insert(suspects.end(), group.begin(), group.end());
        return groupsWithEqualImages(suspects, false);
    }

    std::vector<std::vector<Exposure>> groupsWithEqualImages(const std::vector<Exposure>& exposures,
                                                             bool thumbnails) const {
        std::map<std::string, std::vector<Exposure>> byDigest;
        for (const Exposure& exposure : exposures) {
            throwIfCancelled();
            byDigest[digestOf(exposure, thumbnails)].push_back(exposure);
        }
        std::vector<std::vector<Exposure>> groups;
        for (auto& [digest, group] : byDigest)
            if (group.size() > 1 && !digest.empty())
                groups.push_back(std::move(group));
        return groups;
    }

    std::string digestOf(const Exposure& exposure, bool thumbnail) const {
        Diagnostics ignored; // reported when the frame is recorded
        SampledScene sampled =
            randomiser_
                ? randomiser_->take(exposure.frame, exposure.time, ignored)
                : SampledScene{document_.snapshot().world, document_.assets(), {.time = exposure.time}};
        const auto index = setup_.sensors[exposure.sensor].sensor - setup_.scene->world().sensors.data();
        const Sensor& camera = sampled.world->sensors[index];
        if (thumbnail)
            shrinkToThumbnail(camera, sampled.overrides.sensorSettings[camera.id]);
        Frame frame(sampled.world, *sampled.assets, sampled.overrides,
                    {.measure = {.noise = false, .clouds = false}});
        return digestOfFirstImage(frame.measure(camera));
    }

    const DatasetSetup& setup_;
    const Schedule& schedule_;
    const Document& document_;
    const Randomiser* randomiser_;
    std::vector<uint64_t> first_; ///< A union-find forest of the frames.
};

} // namespace

std::vector<uint64_t> firstDuplicateFrames(const DatasetSetup& setup, const Schedule& schedule,
                                           const Document& document, const Randomiser* randomiser) {
    return DuplicateFinder(setup, schedule, document, randomiser)
        .find(randomiser && randomiser->variesLayoutAndView() ? imagesToSampleOfNewLayouts : imagesToSample);
}

} // namespace rigsight
