#include "core/document/document.h"

#include "core/render/assets.h"

namespace rigsight {

Document::Document(fs::path file, ReadOptions options, std::shared_ptr<Assets> assets)
    : file_(std::move(file)),
      options_(std::move(options)),
      assets_(std::move(assets)),
      snapshot_(read(sources_)) {}

Snapshot Document::read(SourceSet& sources) {
    Diagnostics problems;
    World world = readWorld(sources, file_, options_, problems);
    if (assets_) {
        assets_->load(world, problems);
        if (!world.declared && options_.surroundings == ReadOptions::Surroundings::Stage) {
            if (!stage_)
                stage_.emplace(*assets_);
            stage_->addTo(world, *assets_);
        }
        // Most such worlds take their sun from a model that is not on this machine.
        const auto isMissingInclude = [](const Diagnostic& d) { return d.code == "include-not-found"; };
        if (world.lights.empty() && (!world.declared || std::ranges::any_of(problems, isMissingInclude)))
            addDaylight(world);
    }
    return {std::make_shared<const World>(std::move(world)), std::move(problems)};
}

Edit Document::perform(const Edit& edit) {
    SourceSet edited = sources_;
    Edit inverse = applyEdit(edited, edit);
    snapshot_ = read(edited);
    sources_ = std::move(edited);
    return inverse;
}

void Document::apply(const Edit& edit) {
    if (edit.splices.empty())
        return;
    undo_.push_back(perform(edit));
    redo_.clear();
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
