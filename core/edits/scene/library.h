#pragma once

// The library of items that can be added to a world: bundled props and lights, and models on the search
// paths.

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

struct LibraryItem {
    std::string name;
    fs::path file;
    bool isLight = false;
    /// A bundled item is copied into the world's text, so that the world does not depend on Rigsight's files.
    /// Any other item is added as an `<include>`.
    bool bundled = false;
};

std::vector<LibraryItem> bundledProps();
/// Returns the folders that have a `model.config`, up to three levels below each search path.
std::vector<LibraryItem> modelsOnSearchPaths(const ReadOptions& options);
/// Finds a bundled prop or a model on the search paths by name. Throws Failure if there is none.
LibraryItem findLibraryItem(const ReadOptions& options, const std::string& name);

/// Adds the item under an unused name. Its world pose is `pose` composed with the pose in its own file, or
/// just `pose` if `isExact` is set and the item is not bundled. Throws Failure if the document has no world.
Edit addToWorld(const Document& document, const LibraryItem& item, const Pose& pose, bool isExact,
                EditConsent consent = {});

} // namespace rigsight
