// What can be put into a world: bundled props and lights, and the models on the search paths.
#pragma once

#include "core/document/document.h"
#include "core/edits/draft/edit_consent.h"

namespace rigsight {

struct LibraryItem {
    std::string name;
    fs::path file;
    bool isLight = false;
    /// A bundled one is written out whole, so the world needs nothing of Rigsight's. Any other is included.
    bool bundled = false;
};

std::vector<LibraryItem> bundledProps();
/// The folders with a `model.config`, up to three levels below each search path.
std::vector<LibraryItem> modelsOnSearchPaths(const ReadOptions& options);
/// Throws Failure.
LibraryItem findLibraryItem(const ReadOptions& options, const std::string& name);

/// Under a name that is free. It stands on `pose` with the offset that its own file gives it, unless it is an
/// included model and the pose `isExact`. Throws Failure where there is no world.
Edit addToWorld(const Document& document, const LibraryItem& item, const Pose& pose, bool isExact,
                EditConsent consent = {});

} // namespace rigsight
