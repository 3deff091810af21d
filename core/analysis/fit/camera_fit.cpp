#include "core/analysis/fit/camera_fit.h"

#include "core/base/text.h"
#include "core/datasets/files/image_files.h"
#include "core/edits/sensors/calibration_edits.h"
#include "core/sensors/lenses/lens_choice.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

void setLens(SensorFit& fit, Calibration calibration) {
    // A stated P and R that only repeat K would go stale when the lens is edited.
    Calibration plain = calibration;
    plain.projection = plain.rectification = {};
    if (plain.projectionMatrix() == calibration.projectionMatrix() &&
        plain.rectificationMatrix() == calibration.rectificationMatrix())
        calibration = plain;
    for (const auto& [key, value] : settingsOfCalibration(*fit.imager.kind, calibration)) {
        fit.imager.settings.erase(key);
        if (const Param* param = fit.imager.kind->findParam(key);
            param && value != param->initial && (key != "camera/lens/intrinsics/s" || calibration.skew != 0))
            fit.set(key, value, 7);
    }
}

/// Drops each view that repeats an earlier one, since it would add weight and no information.
std::vector<BoardView> distinctViewsOf(const std::vector<BoardView>& views, double width) {
    std::vector<BoardView> distinct;
    for (const BoardView& view : views)
        if (!view.pixels.empty() && std::ranges::none_of(distinct, [&](const BoardView& other) {
                return (other.pixels.front() - view.pixels.front()).norm() +
                           (other.pixels.back() - view.pixels.back()).norm() <
                       0.01 * width;
            }))
            distinct.push_back(view);
    return distinct;
}

FoundBoards calibrateFromBoards(SensorFit& fit, Calibration kind) {
    constexpr size_t mostPhotos = 50;
    constexpr size_t fewestViews = 4;
    const std::vector<size_t> indices = fit.stream.spread(mostPhotos);
    FoundBoards boards = findBoards(indices.size(), [&](size_t i) {
        const Image<float> levels = fit.stream.valuesAt(indices[i]);
        return levels.width() != kind.width || levels.height() != kind.height
                   ? Image<uint8_t>(kind.width, kind.height, 0)
                   : mapPixels<uint8_t>(levels, [](float level) {
                         return static_cast<uint8_t>(std::fmin(std::fmax(level, 0), 255));
                     });
    });
    if (boards.description.empty())
        return {};
    const std::vector<BoardView> views = distinctViewsOf(boards.views, kind.width);
    const LensFit lens = views.size() < fewestViews ? LensFit{.rms = INFINITY} : fitLens(views, kind);
    if (!(lens.focalError < 0.03 * lens.calibration.fx) || lens.rms > 0.003 * kind.width) {
        fit.undetermined.push_back(fmt::format("What looks like a board in {} does not determine the lens.",
                                               counted(views.size(), "photo")));
        return {};
    }
    fit.evidence.push_back(fmt::format("{} of {} are different views of {}.", views.size(),
                                       counted(indices.size(), "photo"), boards.description));
    fit.evidence.push_back(fmt::format(
        "Its corners fit to {:.2f} px{}.", lens.rms,
        lens.focalError > 0 ? fmt::format(", and fx is known to {:.1f} px", lens.focalError) : ""));
    setLens(fit, lens.calibration);
    return boards;
}

} // namespace

FoundBoards fitCamera(SensorFit& fit, const FitOptions& options) {
    PlayedFrame frame = fit.stream.source->frame(0);
    const ImageReading& image = frame.view.image;
    if (fit.stream.kind == Modality::Image && !std::holds_alternative<SharedImage<Rgb8>>(image.pixels))
        fit.set("camera/image/format", std::string(isEightBitImage(image) ? "L8" : "L16"));
    if (!options.calibration.empty()) {
        Calibration given = readIntrinsics(options.calibration);
        if (given.width == 0)
            std::tie(given.width, given.height) = std::pair(image.width(), image.height());
        if (std::abs(1.0 * given.width * image.height() / given.height / image.width() - 1) > 0.01)
            throw Failure(
                {options.calibration.string()}, "calibration-invalid",
                fmt::format(
                    "the calibration is for {}x{} and {} is {}x{}; choose the stream that it belongs to",
                    given.width, given.height, inQuotes(fit.stream.source->name), image.width(),
                    image.height()));
        frame.calibration = given;
    }
    if (const auto lens = frame.lens()) {
        setLens(fit, lens->calibration());
        fit.evidence.emplace_back("The lens is that of its calibration.");
        return {};
    }
    // A preset's intrinsics are in its own pixels, but its field of view holds at any size.
    if (fit.config().integer("camera/image/width") != image.width() ||
        fit.config().integer("camera/image/height") != image.height())
        std::erase_if(fit.imager.settings,
                      [](const auto& entry) { return entry.first.starts_with("camera/lens/intrinsics/"); });
    fit.set("camera/image/width", static_cast<double>(image.width()), 7);
    fit.set("camera/image/height", static_cast<double>(image.height()), 7);
    Calibration kind{image.width(), image.height()};
    if (options.isFisheye)
        std::tie(kind.distortionModel, kind.distortion) = std::pair("equidistant", std::vector<double>(4));
    FoundBoards boards = fit.stream.kind == Modality::Image ? calibrateFromBoards(fit, kind) : FoundBoards();
    if (boards.views.empty())
        fit.undetermined.push_back(
            fmt::format("The lens is taken as {:.0f}° wide. It needs camera info, a calibration file, or "
                        "photos of a board that is tilted in at least four ways.",
                        fit.config().number("camera/horizontal_fov") / degree));
    return boards;
}

bool fitStereoMount(const SensorFit& first, const FoundBoards& firstBoards, SensorFit& second,
                    FoundBoards secondBoards, double square) {
    if (firstBoards.views.empty() || firstBoards.views.size() != secondBoards.views.size() ||
        firstBoards.description != secondBoards.description)
        return false;
    for (size_t i = 0; i < firstBoards.views.size() && firstBoards.isSymmetric; ++i) {
        const std::vector<Vec2>& own = firstBoards.views[i].pixels;
        std::vector<Vec2>& other = secondBoards.views[i].pixels;
        if (!own.empty() && !other.empty() &&
            (own.back() - own.front()).dot(other.back() - other.front()) < 0)
            std::ranges::reverse(other);
    }
    auto pose = fitStereoPose({firstBoards.views, secondBoards.views},
                              {lensOf(first.config()).get(), lensOf(second.config()).get()});
    if (!pose)
        return false;
    second.evidence.push_back(fmt::format("It is {:.3f} squares from {}.", pose->translation().norm(),
                                          inQuotes(first.stream.source->name)));
    if (square == 0)
        return false;
    pose->translation() *= square;
    second.imager.deviceFromImager =
        first.imager.deviceFromImager * sensorFromOptical() * *pose * sensorFromOptical().inverse();
    return true;
}

} // namespace rigsight
