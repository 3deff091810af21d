// Prepares a played frame for display: rectifies it and projects its 3D boxes.

#include "core/datasets/readers/sources.h"
#include "core/optics/calibrated_lens.h"
#include "core/optics/pinhole.h"
#include "core/render/object_extents.h"
#include "core/sensors/display/false_colour.h"
#include "core/sensors/readings/rectified_reading.h"

#include <map>
#include <utility>

namespace rigsight {
namespace {

/// Scales a calibration to the image's size. A driver that bins or scales its image still sends the full-size
/// camera_info.
Calibration scaledTo(Calibration c, int width, int height) {
    const Vec2 scale = c.width > 0 && c.height > 0
                           ? Vec2(width, height).cwiseQuotient(Vec2(c.width, c.height))
                           : Vec2(Vec2::Ones());
    const auto rescale = [](double& focal, double& centre, double by) {
        focal *= by;
        centre = (centre + 0.5) * by - 0.5;
    };
    rescale(c.fx, c.cx, scale.x());
    rescale(c.fy, c.cy, scale.y());
    if (!c.projection.empty()) {
        rescale(c.projection[0], c.projection[2], scale.x());
        rescale(c.projection[5], c.projection[6], scale.y());
    }
    c.width = width;
    c.height = height;
    return c;
}

/// Rectifies the image, masks and boxes. A box's new bounds come from its rectified mask or, if it has no
/// mask, from its old rectangle.
void rectifyAll(BoxesReading& view, const Lens& raw, const Lens& flat, const Eigen::Matrix3d& flatFromRaw) {
    view.image = rectified({.pixels = displayImageOf(view.image).image}, raw, raw.calibration());
    std::map<std::pair<uint16_t, uint16_t>, PixelBox> masked;
    if (view.masks) {
        view.masks = std::get<SharedImage<LabelPixel>>(
            rectified({.pixels = view.masks}, raw, raw.calibration()).pixels);
        masked = boundsOfLabels(*view.masks);
    }
    constexpr int steps = 8;
    const Vec2 half = Vec2::Constant(0.5);
    for (Box& box : view.boxes) {
        const PixelBox old = std::exchange(box.pixels, masked[{box.id.label, box.id.instance}]);
        const bool byOutline = box.pixels.isEmpty() && !old.isEmpty();
        for (int i = 0; byOutline && i < (steps + 1) * (steps + 1); ++i) {
            const Vec2 share = Eigen::Vector2i(i % (steps + 1), i / (steps + 1)).cast<double>() / steps;
            const auto ray = raw.rayThrough(old.min() + share.cwiseProduct(old.sizes()) - half);
            if (const auto pixel = ray ? flat.project(flatFromRaw * *ray) : std::nullopt)
                box.pixels.extend(*pixel + half);
        }
        if (box.solid)
            box.solid->opticalFromBox.prerotate(flatFromRaw);
    }
}

void projectSolid(const View& view, Box& box) {
    Box::Solid& solid = *box.solid;
    solid.edges = edgesOfBox(view, solid.opticalFromBox, solid.size);
    if (box.pixels.isEmpty())
        for (const auto& [from, to] : solid.edges)
            box.pixels.extend(from).extend(to);
}

} // namespace

std::shared_ptr<const Lens> PlayedFrame::lens() const {
    return calibration ? lensFor(scaledTo(*calibration, view.image.width(), view.image.height())) : nullptr;
}

DisplayImage displayImageOf(const ImageReading& image) {
    if (image.channel != &colourChannel || !std::holds_alternative<SharedImage<uint16_t>>(image.pixels))
        return falseColour(image);
    return {falseColour({&temperatureChannel, image.pixels}, "white_hot").image};
}

BoxesReading shownFrame(const PlayedFrame& frame, const ShowOptions& options) {
    BoxesReading view = frame.view;
    const int width = view.image.width();
    const int height = view.image.height();
    if (view.masks && (view.masks->width() != width || view.masks->height() != height))
        view.masks = nullptr;
    const bool rectifies = options.rectifies && frame.calibration;
    if (!rectifies && std::ranges::none_of(view.boxes, [](const Box& box) { return box.solid.has_value(); }))
        return view;
    const double focal = width / 2.0 / std::tan(options.assumedFov / 2);
    const Calibration calibration =
        frame.calibration ? scaledTo(*frame.calibration, width, height)
                          : Calibration{width, height, focal, focal, (width - 1) / 2.0, (height - 1) / 2.0};
    std::shared_ptr<const Lens> lens = lensFor(calibration);
    if (rectifies) {
        const auto flat = std::make_shared<const Pinhole>(rectifiedCalibration(calibration));
        rectifyAll(view, *lens, *flat,
                   Eigen::Matrix<double, 3, 3, Eigen::RowMajor>(calibration.rectificationMatrix().data()));
        view.road = nullptr;
        for (Box& box : view.boxes)
            box.groundPoint.reset();
        lens = flat;
    }
    for (Box& box : view.boxes)
        if (box.solid)
            projectSolid({.lens = lens, .near = 1e-3F}, box);
    std::erase_if(view.boxes, [&](const Box& box) {
        return box.pixels.isEmpty() || !box.pixels.intersects({Vec2::Zero(), Vec2(width, height)});
    });
    return view;
}

} // namespace rigsight
