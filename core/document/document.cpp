#include "core/document/document.h"

#include "core/document/place.h"
#include "core/io/project/project_reader.h"
#include "core/io/road/drive_reader.h"
#include "core/render/assets/assets.h"
#include "core/resources/installed.h"

#include "core/io/project/wheels.h"
#include <utility>

namespace rigsight {

Snapshot readSnapshot(SourceSet& sources, const fs::path& file, const ReadOptions& options) {
    Snapshot snapshot;
    snapshot.world = std::make_shared<const World>(readWorld(sources, file, options, snapshot.problems));
    return snapshot;
}

Document::Document(fs::path file, ReadOptions options, std::shared_ptr<Assets> assets, SourceSet sources)
    : file_(std::move(file)),
      options_(std::move(options)),
      assets_(std::move(assets)),
      sources_(std::move(sources)),
      snapshot_(read(sources_)) {}

fs::path Document::entryIn(const SourceSet& sources) const {
    for (FileId id = 0; id < sources.size() && !isProjectFile(file_); ++id)
        if (const SourceFile& source = sources.file(id);
            source.path().string().ends_with(projectEnding) && !source.text().empty())
            return source.path();
    return file_;
}

Snapshot Document::read(SourceSet& sources) {
    Diagnostics problems;
    World world = readWorld(sources, entryIn(sources), options_, problems);
    return withAssets(std::move(world), std::move(problems));
}

Snapshot Document::withAssets(World world, Diagnostics problems) {
    if (assets_) {
        assets_->load(world, problems);
        if (world.staged) {
            if (!stage_)
                stage_.emplace(*assets_);
            stage_->addTo(world, *assets_);
        }
        addFallbackGroundAndSun(world);
        standOnFloor(world, *assets_);
        standOnRoad(world, *assets_);
        rollWheels(world, *assets_);
    }
    return {std::make_shared<const World>(std::move(world)), std::move(problems)};
}

FileId Document::mainFile() const {
    return sourceElementOf(world(), {}).element.span.file;
}

fs::path Document::editedPath() const {
    const fs::path& path = sources_.file(mainFile()).path();
    const fs::path target = canonicalPath(path);
    return target.parent_path() != canonicalPath(fs::absolute(path).parent_path()) && !isInstalled(target)
               ? target
               : path;
}

void Document::reread(ReadOptions options) {
    Document changed = *this;
    changed.options_ = std::move(options);
    changed.snapshot_ = changed.read(changed.sources_);
    *this = std::move(changed);
}

Edit Document::perform(const Edit& edit) {
    SourceSet edited = sources_;
    Edit inverse = applyEdit(edited, edit);
    // New assets were not yet on disk when the edit was tried.
    const bool wasTried = edit.trial && edit.assets.empty() && edited.hasTextsOf(edit.trial->sources);
    snapshot_ =
        wasTried ? withAssets(*edit.trial->snapshot.world, edit.trial->snapshot.problems) : read(edited);
    sources_ = std::move(edited);
    return inverse;
}

void Document::apply(const Edit& edit) {
    if (edit.splices.empty())
        return;
    undo_.push_back(perform(edit));
    redo_.clear();
}

void Document::extend(const Edit& edit) {
    const size_t before = undo_.size();
    apply(edit);
    if (before == 0 || undo_.size() == before)
        return;
    std::ranges::move(undo_[before - 1].splices, std::back_inserter(undo_.back().splices));
    undo_.erase(undo_.end() - 2);
}

void Document::step(std::vector<Edit>& from, std::vector<Edit>& to) {
    if (from.empty())
        return;
    to.push_back(perform(from.back()));
    from.pop_back();
}

void Document::undo() {
    step(undo_, redo_);
}

void Document::redo() {
    step(redo_, undo_);
}

} // namespace rigsight
