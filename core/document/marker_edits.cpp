#include "core/document/marker_edits.h"

#include "core/base/numbers.h"
#include "core/document/draft.h"
#include "core/document/export_files.h"
#include "core/document/part_names.h"
#include "core/document/paste_edits.h"
#include "core/formats/stamps.h"
#include "core/perception/outlook.h"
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
    Pose afloat = worldFromOptical * poseAt({0, 0, distance}, {pi, 0, 0});
    const Vec3 ahead = worldFromOptical.linear().col(2);
    const auto surface = pickAlong(scene, worldFromOptical.translation() + ahead * outlook.near(), ahead);
    if (!surface || (surface->point - worldFromOptical.translation()).norm() > distance + side)
        return afloat;
    return Pose(Eigen::Translation3d(surface->point) * Quaternion::FromTwoVectors(-ahead, surface->normal) *
                Quaternion(afloat.linear()));
}

} // namespace rigsight
