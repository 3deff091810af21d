#include "core/edits/scene/overlay.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/project/project_text.h"
#include "core/edits/scene/part_names.h"
#include "core/gazebo/plugins/plugin_sites.h"
#include "core/io/project/project_reader.h"
#include "core/resources/installed.h"
#include "core/text/xml/xml_splices.h"
#include "core/xacro/xacro.h"
#include <fmt/format.h>

namespace rigsight {
namespace {

/// Returns the folder of the ROS package that holds the file, or else the file's own folder.
fs::path packageRootOf(const fs::path& file) {
    fs::path own = canonicalPath(file).parent_path();
    for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path())
        if (isFile(folder / "package.xml"))
            return folder;
    return own;
}

const fs::path& worldFileOf(const Draft& draft) {
    return draft.sources().file(std::max(draft.world().trees[0].root->span.file, 0)).path();
}

fs::path projectPathOf(const Draft& draft) {
    const fs::path entry = draft.original().entryIn(draft.sources());
    return isProjectFile(entry) ? entry : freeProjectPathFor(draft.original());
}

void createOverlay(Draft& draft) {
    const fs::path project = projectPathOf(draft);
    const std::string worldName = worldFileOf(draft).filename();
    const auto pathFor = [&](const std::string& stem) { return project.parent_path() / (stem + ".sdf"); };
    const fs::path overlay =
        pathFor(numberedName(worldName.substr(0, worldName.find('.', 1)) + "_overlay",
                             [&](const std::string& stem) { return isFile(pathFor(stem)); }));
    const std::string& version = draft.world().trees[0].root->attribute("version");
    const FileId known = draft.sources().idOf(project);
    std::string text = known == noFile ? "" : draft.sources().file(known).text();
    if (text.empty())
        text = newProjectText(draft.original(), project.parent_path());
    text = editYaml(text, {"overlay"}, YamlChange::Set, yamlQuoted(overlay.filename().string()));
    draft.splice(
        {draft.newFile(overlay, fmt::format("<?xml version=\"1.0\"?>\n<sdf version=\"{}\">\n"
                                            "  <world name=\"overlay\">\n  </world>\n</sdf>\n",
                                            parseNumber(version) ? version : "1.7")),
         known == noFile ? draft.newFile(project, text) : minimalSplice(draft.sources(), known, text)});
    draft.remark(
        fmt::format("the file {} is left as it is. Additions go into {}, which the project {} adds to it",
                    worldName, overlay.filename().string(), project.filename().string()));
}

} // namespace

bool addsToOverlay(const Draft& draft) {
    const World& world = draft.world();
    if (!world.declared || draft.consent().intoWorldFile || draft.consent().useCopy || world.convertedFrom)
        return false;
    const fs::path& file = worldFileOf(draft);
    if (world.overlay || world.road || isInstalled(file) || isReadOnly(file))
        return true;
    const fs::path home = packageRootOf(file);
    return home != packageRootOf(draft.original().editedPath()) ||
           (world.standaloneModel() == none && isProjectFile(draft.original().file()) &&
            home != packageRootOf(draft.original().file()));
}

fs::path folderOfAdditions(const Draft& draft) {
    if (!addsToOverlay(draft))
        return worldFileOf(draft).parent_path();
    const Element* overlay = draft.world().overlay.get();
    return (overlay ? draft.sources().file(overlay->span.file).path() : projectPathOf(draft)).parent_path();
}

void addAtTop(Draft& draft, const Element& part) {
    const std::shared_ptr<const World> before = draft.snapshot().world; // `part` may belong to it
    if (!addsToOverlay(draft))
        return draft.add(topPlaceOf(*before), part);
    if (!before->overlay)
        createOverlay(draft);
    const Element& overlay = *draft.world().overlay;
    draft.requireEditable(overlay.span);
    draft.splice({appendChild(draft.sources(), overlay, overlay.fromXacro ? escapeForXacro(part) : part)});
}

bool lacksGpsOrigin(const Draft& draft) {
    const Element* around = worldElementOf(draft.world());
    return around && !draft.world().road && !around->child("spherical_coordinates") &&
           !draft.isInInstalledFile(around->span);
}

void requireWorld(const Draft& draft) {
    if (!draft.world().declared)
        throw Failure({draft.original().file().string()}, "edit-ineffective",
                      "this goes into a world, and the model stands in none of yours; give it a world first");
}

} // namespace rigsight
