#include "core/edits/scene/library.h"

#include "core/base/installation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/draft.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/scene/paste_edits.h"
#include "core/io/sdf/sdf_pose.h"
#include "core/model/kinematics/placement.h"
#include "core/resources/resource_finder.h"

#include "core/edits/scene/overlay.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

void addModelsBelow(const fs::path& folder, int levels, std::map<std::string, fs::path>& models) {
    if (isFile(folder / "model.config")) {
        models.emplace(canonicalPath(folder).filename(), folder);
        return;
    }
    std::error_code unreadable;
    for (const auto& entry :
         levels > 0 ? fs::directory_iterator(folder, unreadable) : fs::directory_iterator())
        if (isFolder(entry.path()) && !entry.path().filename().string().starts_with('.'))
            addModelsBelow(entry.path(), levels - 1, models);
}

/// Returns the pose in a model's own file, which an include's pose would replace. An unreadable model gives
/// the identity, and is reported once it is included.
Pose ownPoseOf(const LibraryItem& item, ReadOptions options) try {
    options.surroundings = ReadOptions::Surroundings::Nothing;
    const Document model(item.file, std::move(options), nullptr);
    return model.world().models.empty() ? Pose::Identity() : place(model.world()).worldFromModel.front();
} catch (const Failure&) {
    return Pose::Identity();
}

} // namespace

std::vector<LibraryItem> bundledProps() {
    std::vector<LibraryItem> items;
    for (std::error_code absent;
         const auto& entry : fs::directory_iterator(bundledModels() / "props", absent))
        items.push_back(
            {entry.path().stem(), entry.path(), entry.path().stem().string().ends_with("light"), true});
    std::ranges::sort(items, {}, &LibraryItem::name);
    return items;
}

std::vector<LibraryItem> modelsOnSearchPaths(const ReadOptions& options) {
    std::map<std::string, fs::path> models;
    const ResourceFinder finder(options.searchPaths);
    for (const fs::path& folder : finder.searchPaths())
        addModelsBelow(folder, 3, models);
    std::vector<LibraryItem> items;
    items.reserve(models.size());
    for (const auto& [name, folder] : models)
        items.push_back({name, folder});
    return items;
}

LibraryItem findLibraryItem(const ReadOptions& options, const std::string& name) {
    std::vector<std::string> names;
    for (const auto& items : {bundledProps(), modelsOnSearchPaths(options)}) {
        for (const LibraryItem& item : items) {
            if (item.name == name)
                return item;
            names.push_back(item.name);
        }
    }
    const std::string hint = didYouMean(name, names);
    throw Failure({}, "resource-not-found",
                  fmt::format("no prop, and no model on the search paths, is named {}{}", inQuotes(name),
                              hint.empty() ? "; there are " + listed(names) : hint));
}

Edit addToWorld(const Document& document, const LibraryItem& item, const Pose& pose, bool isExact,
                EditConsent consent) {
    return Draft::make(document, item.isLight ? "Add light" : "Add model", consent, [&](Draft& draft) {
        requireWorld(draft);
        const std::string name = freeName(draft.world(), Entity::Kind::Model, item.name);
        Element part{.name = "include"};
        if (item.bundled) {
            part = readPasted(item.file, readFile(item.file), {}).fragment.children.at(0);
            part.set("name", name);
        } else {
            part.add("uri", "model://" + item.name);
            part.add("name", name);
        }
        Pose own = poseFromXyzRpy(xyzRpyIn(part.child("pose")));
        if (!item.bundled && !isExact)
            own = ownPoseOf(item, document.options());
        putValue(part, pathOf("pose"), formatNumbers(xyzRpyOf(pose * own), 6));
        addAtTop(draft, part);
    });
}

} // namespace rigsight
