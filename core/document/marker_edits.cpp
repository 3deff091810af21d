#include "core/document/marker_edits.h"

#include "core/base/numbers.h"
#include "core/document/draft.h"
#include "core/document/export_files.h"
#include "core/document/part_names.h"
#include "core/document/paste_edits.h"
#include "core/formats/stamps.h"
#include "core/perception/outlook.h"
#include "core/perception/true_markers.h"
#include "core/render/picking.h"
#include "core/render/scene.h"

namespace rigsight {
namespace {

const std::string markerFolder = "markers";

Place placeFor(const NewMarker& marker) {
    return {.entity = marker.link, .inWorld = marker.link.kind == Entity::Kind::Nothing};
}

std::vector<FileContent> markerFilesFor(const Document& document, const NewMarker& marker) {
    if (marker.link.kind == Entity::Kind::Nothing && !document.world().declared)
        throw Failure({document.file().string()}, "edit-ineffective",
                      "this model stands in no world of yours; put the marker on one of its links, or give "
                      "it a world first");
    const auto [element, tree] = writtenOf(document.world(), placeFor(marker));
    // A xacro's paths are measured from the file that is expanded, not from the one that holds the macro.
    const Element& holder =
        tree != none && document.world().trees[tree].urdf ? *document.world().trees[tree].root : element;
    const fs::path folder = document.sources().file(holder.span.file).path().parent_path() / markerFolder;
    std::vector<FileContent> files = patternMeshFiles(marker.spec);
    for (FileContent& file : files)
        file.path = folder / file.path;
    return files;
}

/// In a URDF, the `<gazebo>` material of a link would paint over a visual that was added to it.
void addOnItsOwnLink(Draft& draft, const NewMarker& marker, const std::string& uri) {
    const Link parent = draft.world().links[indexOf(draft.world(), marker.link)];
    const Entity model{Entity::Kind::Model, draft.world().models[parent.model].id};
    std::string stem = marker.spec.name();
    for (int number = 2; childNamed(draft.elementOf(model), stem + "_link") ||
                         childNamed(draft.elementOf(model), stem + "_joint");
         ++number)
        stem = marker.spec.name() + "_" + std::to_string(number);
    std::vector<Element> parts = frameElements(stem + "_link", parent.name, marker.pose, true);
    putValue(parts.front(), pathOf("visual/geometry/mesh/@filename"), uri);
    parts.back().set("name", stem + "_joint");
    for (const Element& part : parts)
        draft.add({model}, part);
}

/// What a rectangle covers of the plane 1 m before a camera. It is empty when not wholly in front.
Eigen::AlignedBox2d shadowOf(const Pose& opticalFromMiddle, const Vec2& size) {
    Eigen::AlignedBox2d shadow;
    for (const Vec2& corner : {Vec2(-0.5, -0.5), Vec2(-0.5, 0.5), Vec2(0.5, -0.5), Vec2(0.5, 0.5)}) {
        const Vec3 point = opticalFromMiddle * Vec3(corner.x() * size.x(), corner.y() * size.y(), 0);
        if (point.z() <= 0)
            return {};
        shadow.extend(point.hnormalized());
    }
    return shadow;
}

/// In the optical frame: straight ahead, or else the nearest place in the picture that hides no other marker.
Vec3 freeMiddleAt(double distance, const Vec2& size, const Calibration& lens,
                  std::span<const Eigen::AlignedBox2d> taken) {
    const Vec2 half = size / distance / 2;
    const Eigen::AlignedBox2d picture(
        Vec2(-lens.cx / lens.fx, -lens.cy / lens.fy),
        Vec2((lens.width - lens.cx) / lens.fx, (lens.height - lens.cy) / lens.fy));
    std::optional<Vec2> nearest;
    constexpr int steps = 16; // of an eighth of its own size
    for (int down = -steps; down <= steps; ++down)
        for (int across = -steps; across <= steps; ++across) {
            const Vec2 middle = Vec2(across, down).cwiseProduct(half) / 4;
            const Eigen::AlignedBox2d shadow(middle - half, middle + half);
            if (picture.contains(shadow) && (!nearest || middle.norm() < nearest->norm()) &&
                std::ranges::none_of(taken, [&](const auto& other) { return other.intersects(shadow); }))
                nearest = middle;
        }
    return Vec3(nearest.value_or(Vec2::Zero()).homogeneous()) * distance;
}

} // namespace

void writeMarkerFiles(const Document& document, const NewMarker& marker) {
    writeExport(markerFilesFor(document, marker), {}, false);
}

Edit addMarker(const Document& document, const NewMarker& marker, EditConsent consent) {
    const std::string uri =
        markerFolder + "/" + markerFilesFor(document, marker).front().path.filename().string();
    return Draft::make(document, "Add marker", consent, [&](Draft& draft) {
        const auto [holder, tree] = writtenOf(draft.world(), placeFor(marker));
        const bool onLink = marker.link.kind != Entity::Kind::Nothing;
        if (onLink && draft.world().trees[tree].urdf)
            return addOnItsOwnLink(draft, marker, uri);
        std::string name =
            onLink ? marker.spec.name() : freeName(draft.world(), Entity::Kind::Model, marker.spec.name());
        for (int number = 2; onLink && childNamed(holder, name); ++number)
            name = marker.spec.name() + "_" + std::to_string(number);
        Element part = named(onLink ? "visual" : "model", name);
        putValue(part, pathOf("pose"), formatNumbers(xyzRpyOf(marker.pose), 6));
        if (onLink)
            putValue(part, pathOf("geometry/mesh/uri"), uri);
        else
            std::ranges::copy(readPasted(name, patternModelXml(marker.spec, markerFolder), {})
                                  .fragment.children.at(0)
                                  .children,
                              std::back_inserter(part.children));
        draft.add(placeFor(marker), part);
    });
}

Pose spotBefore(const Scene& scene, const Sensor& camera, const PatternSpec& spec) {
    const Outlook outlook(camera);
    const Pose worldFromOptical = outlook.worldFromOptical(scene.placement());
    const Calibration& lens = outlook.lens()->calibration();
    const Pattern pattern = patternOf(spec);
    const double side = pattern.size().y();
    const double distance = std::max(side * lens.fy / lens.height * 3, outlook.near() * 1.2 + side);
    std::vector<Eigen::AlignedBox2d> taken;
    std::ranges::transform(trueMarkersIn(scene), std::back_inserter(taken), [&](const TrueMarker& other) {
        const double withMargin = other.size * 1.4;
        return shadowOf(worldFromOptical.inverse() * other.worldFromMarker, {withMargin, withMargin});
    });
    const Vec3 middle = freeMiddleAt(distance, pattern.size(), lens, taken);
    Pose afloat = worldFromOptical * poseAt(middle, {pi, 0, 0});
    const Vec3 ahead = worldFromOptical.linear().col(2);
    const Vec3 towards = worldFromOptical.linear() * middle.normalized();
    const auto surface = pickAlong(scene, worldFromOptical.translation() + towards * outlook.near(), towards);
    if (!surface || (surface->point - worldFromOptical.translation()).norm() > middle.norm() + side)
        return afloat;
    return Pose(Eigen::Translation3d(surface->point) * Quaternion::FromTwoVectors(-ahead, surface->normal) *
                Quaternion(afloat.linear()));
}

} // namespace rigsight
