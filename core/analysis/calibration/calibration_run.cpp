#include "core/analysis/calibration/calibration_run.h"

#include "core/analysis/calibration/test_chart.h"
#include "core/base/random/rng.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/frame.h"
#include "core/optics/calibrated_lens.h"
#include "core/perception/markers/quad_pose.h"
#include "core/perception/overlay_marks.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

const PatternSpec calibrationBoard{.kind = "chessboard", .size = 0.04, .squares = {10, 7}};

/// Whether the board and some of its margin are in the image, and within the angle where OpenCV's lens models
/// are valid.
bool showsWholeBoard(const Lens& lens, const Pose& opticalFromBoard) {
    constexpr int steps = 6;
    const Eigen::AlignedBox2d image(Vec2::Zero(), Vec2(lens.width() - 1, lens.height() - 1));
    const auto corners =
        cornersOfMarker((calibrationBoard.squares.cast<double>() + Vec2(0.6, 0.6)) * calibrationBoard.size);
    for (int i = 0; i < 4 * steps; ++i) {
        const Vec3& from = corners[i / steps];
        const Vec3 point =
            opticalFromBoard * (from + (corners[(i / steps + 1) % 4] - from) * (i % steps) / steps);
        const auto pixel =
            point.normalized().z() > std::cos(82 * degree) ? lens.project(point) : std::nullopt;
        if (!pixel || !image.contains(*pixel) || !lens.rayThrough(*pixel))
            return false;
    }
    return true;
}

/// Returns a board pose in the optical frame, as a careful operator would choose: views cover the whole
/// image, are tilted every way, and are as near as the board fits. Empty if it does not fit.
std::optional<Pose> boardPoseFor(const Lens& lens, size_t view, uint64_t seed) {
    constexpr double goldenAngle = 2.399963;
    Rng rng(mixKey(mixKey(0, seed), view));
    const double bearing = static_cast<double>(view) * goldenAngle;
    const Vec2 round(std::cos(bearing), std::sin(bearing));
    const Vec2 outward =
        (round * 1.6).cwiseMax(-1).cwiseMin(1) * std::array{0.08, 0.3, 0.2, 0.33, 0.27}[view % 5];
    const Vec3 tilt = rng.inCube().cwiseProduct(Vec3(35, 35, 25)) * degree;
    for (int shrink = 10; shrink >= 0; --shrink) {
        const auto ray = lens.rayThrough(
            (Vec2(0.5, 0.5) + outward * shrink / 10).cwiseProduct(Vec2(lens.width(), lens.height())));
        if (!ray || ray->normalized().z() < std::cos(58 * degree))
            continue;

        const Quaternion alongRay = Quaternion(ray->norm() + ray->z(), -ray->y(), ray->x(), 0).normalized();
        const Quaternion aim = Quaternion::Identity().slerp(0.7, alongRay);
        for (int step = 0; step < 250; ++step)
            if (Pose pose = Eigen::Translation3d(ray->normalized() * 0.28 * std::pow(1.04, step)) * aim *
                            poseAt(Vec3::Zero(), tilt + Vec3(pi, 0, 0));
                showsWholeBoard(lens, pose))
                return pose;
    }
    return std::nullopt;
}

double worstDisagreementOf(const Lens& stated, const Calibration& found,
                           const std::vector<std::vector<Vec2>>& views) {
    const std::shared_ptr<const Lens> lens = lensFor(found);
    double worst = 0;
    for (const std::vector<Vec2>& corners : views)
        for (const Vec2& corner : corners)
            if (const auto ray = stated.rayThrough(corner))
                worst =
                    std::max(worst, (lens->project(*ray).value_or(Vec2::Constant(INFINITY)) - corner).norm());
    return worst;
}

CalibrationRun calibrateOne(const SensorFrustum& frustum, size_t views, uint64_t seed) {
    constexpr size_t fewest = 4;
    const Lens& lens = *frustum.lens();
    const TestChart chart(asPlainCamera(frustum), calibrationBoard);
    std::vector<std::vector<Vec2>> seen(views);
    CalibrationRun run{.configured = lens.calibration(), .rendered = views};
    parallelFor(views, [&](size_t view) {
        const auto pose = boardPoseFor(lens, view, seed);
        if (!pose)
            return;
        const Image<uint8_t> grey = chart.photograph(*pose, seed, view);
        seen[view] = findChessboard(grey, calibrationBoard.squares);
        if (view > 0)
            return;
        run.image = {grey.width(), grey.height()};
        std::ranges::transform(grey.pixels(), run.image.data(), [](uint8_t level) {
            const auto dim = static_cast<uint8_t>(level / 2);
            return Rgb8{dim, dim, dim};
        });
    });
    std::erase(seen, std::vector<Vec2>());
    run.used = seen.size();
    if (seen.size() < fewest)
        throw Failure(frustum.sensor().where, "calibration-failed",
                      fmt::format("the board was found in {} of {} views of {}, and {} are needed; it may "
                                  "have too few pixels, too much noise or a wrong exposure",
                                  seen.size(), views, inQuotes(frustum.sensor().name), fewest));
    std::vector<BoardView> boards(seen.size());
    std::ranges::transform(seen, boards.begin(), [](const std::vector<Vec2>& corners) {
        return chessboardViewOf(corners, calibrationBoard.squares);
    });
    run.recovered = fitLens(boards, run.configured);
    run.worstDisagreement = worstDisagreementOf(lens, run.recovered.calibration, seen);
    std::vector<Mark> dots;
    for (const std::vector<Vec2>& corners : seen)
        for (const Vec2& corner : corners)
            dots.push_back({{corner, corner + Vec2(1, 1)}, {60, 220, 255}});
    run.image = run.image.size() > 0 ? withMarks(run.image, dots) : Image<Rgb8>(1, 1, {0, 0, 0});
    return run;
}

} // namespace

std::vector<CalibrationRun> calibrate(const World& world, const Sensor& sensor, size_t views, uint64_t seed) {
    if (!isCamera(sensor))
        throw Failure(sensor.where, "sensor-no-preview",
                      fmt::format("the sensor {} is not a camera", inQuotes(sensor.name)));
    std::vector<CalibrationRun> runs;
    for (int repeat = 0; repeat < sensor.repeats; ++repeat) {
        const SensorFrustum frustum(sensor, repeat);
        runs.push_back(calibrateOne(frustum, views, seed));
        runs.back().camera = frustum.nameIn(world);
    }
    return runs;
}

std::vector<std::string> distortionNamesOf(const Calibration& calibration) {
    std::vector<std::string> names{"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"};
    if (calibration.distortionModel == "equidistant")
        names = {"k1", "k2", "k3", "k4"};
    names.resize(std::min(names.size(), calibration.distortion.size()));
    return names;
}

TextTable tableOf(const CalibrationRun& run) {
    const Calibration& stated = run.configured;
    const Calibration& found = run.recovered.calibration;
    TextTable table{fmt::format("{} ({})", run.camera, stated.distortionModel),
                    {"", "Configured", "Recovered", "Difference"}};
    for (const auto& [name, value] : {std::pair{"fx", &Calibration::fx},
                                      {"fy", &Calibration::fy},
                                      {"cx", &Calibration::cx},
                                      {"cy", &Calibration::cy}})
        table.rows.push_back({name, cellOf(stated.*value, 3), cellOf(found.*value, 3),
                              name[0] == 'f' ? cellOf((found.*value / stated.*value - 1) * 100, 3, "%")
                                             : cellOf(found.*value - stated.*value, 3, " px")});
    for (size_t i = 0; const std::string& name : distortionNamesOf(found)) {
        table.rows.push_back({name, cellOf(stated.distortion[i], 5), cellOf(found.distortion[i], 5),
                              cellOf(found.distortion[i] - stated.distortion[i], 5)});
        ++i;
    }
    return table;
}

std::string summaryOf(const CalibrationRun& run) {
    return fmt::format("The board was found in {} of {} views, and its corners fit to {:.3f} px. ", run.used,
                       run.rendered, run.recovered.rms) +
           (std::isinf(run.worstDisagreement)
                ? "The recovered lens folds back before the edge of where it was seen."
                : fmt::format("The two lenses differ by at most {:.2f} px where it was seen.",
                              run.worstDisagreement));
}

} // namespace rigsight
