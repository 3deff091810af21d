#include "core/sensors/label_readings.h"

#include "core/base/parallel.h"
#include "core/render/frame_renderer.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"
#include "core/world/class_names.h"

namespace rigsight {
namespace {

LabelPixel idOf(const LabelledObject& object) {
    return {object.label, static_cast<uint16_t>(object.number)};
}

Box::Solid solidOf(const Scene& scene, const View& view, const LabelledObject& object) {
    const Bounds bounds = boundsInModel(scene, object);
    const Pose opticalFromModel =
        view.worldFromOptical.inverse() * scene.placement().worldFromModel[object.model];
    Box::Solid solid{opticalFromModel * Eigen::Translation3d(bounds.center()), bounds.sizes()};
    const auto corner = [&](unsigned bits) -> Vec3 {
        return opticalFromModel * bounds.corner(static_cast<Bounds::CornerType>(bits));
    };
    for (unsigned from = 0; from < 8; ++from) {
        for (const unsigned axisBit : {1U, 2U, 4U}) {
            const auto edge =
                (from & axisBit) == 0 ? beyondNear(view, corner(from), corner(from | axisBit)) : std::nullopt;
            const auto start = edge ? view.lens->project((*edge)[0]) : std::nullopt;
            const auto end = edge ? view.lens->project((*edge)[1]) : std::nullopt;
            if (start && end)
                solid.edges.push_back({*start + Vec2::Constant(0.5), *end + Vec2::Constant(0.5)});
        }
    }
    return solid;
}

} // namespace

Image<LabelPixel> labelsOf(const Capture& capture, const View& view) {
    const Scene& scene = capture.renderer.scene();
    // Shifted by one, so that `noInstance` wraps round to the background.
    std::vector<LabelPixel> ids{{0, 0}};
    for (const Instance& instance : scene.instances())
        ids.push_back(instance.object == none ? ids[0] : idOf(scene.objects()[instance.object]));
    const auto hits = capture.renderer.hits(view);
    Image<LabelPixel> labels(hits->instance.width(), hits->instance.height());
    parallelForEach(labels.size(), [&](size_t i) { labels[i] = ids[hits->instance[i] + 1U]; });
    return labels;
}

BoxesReading boxesOf(const Capture& capture, const View& view, BoxStyle style, ImageReading picture) {
    const Scene& scene = capture.renderer.scene();
    const std::vector<VisibleExtent> extents = visibleExtents(scene, *capture.renderer.hits(view));
    const ClassNames names = classNamesOf(scene.world());
    BoxesReading reading{.solid = style == BoxStyle::Solid, .picture = std::move(picture)};
    for (size_t i = 0; i < extents.size(); ++i) {
        if (extents[i].pixels == 0)
            continue;
        const LabelledObject& object = scene.objects()[i];
        reading.boxes.push_back({
            .id = idOf(object),
            .className = names.at(object.label),
            .model = scene.world().models[object.model].id,
            .visiblePixels = extents[i].pixels,
            .pixels = style == BoxStyle::Full ? fullExtent(scene, view, object) : extents[i].box,
            .solid = reading.solid ? std::optional(solidOf(scene, view, object)) : std::nullopt,
        });
    }
    std::ranges::sort(reading.boxes, {},
                      [](const Box& box) { return std::pair(box.id.label, box.id.instance); });
    if (capture.options.annotations)
        reading.masks = share(labelsOf(capture, view));
    return reading;
}

void annotateIfAsked(const Capture& capture, const View& view, const ImageReading& picture,
                     std::vector<Reading>& readings) {
    if (capture.options.annotations)
        readings.push_back({"boxes", boxesOf(capture, view, BoxStyle::Visible, picture)});
}

} // namespace rigsight
