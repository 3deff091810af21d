#pragma once

#include "core/io/stage.h"
#include "core/io/world_reader.h"
#include "core/text/edit.h"

namespace rigsight {

/// What the files say at one moment. It never changes, so other threads may keep it.
struct Snapshot {
    std::shared_ptr<const World> world;
    Diagnostics problems;
};

/// An open file with everything that it includes. The text is the truth: each edit splices it,
/// and the world is read again from the result.
class Document {
public:
    /// Reads the file and, unless `assets` is null, loads its meshes and sets it on the stage.
    /// `sources` may hold text that is not on disk yet. Throws Failure when nothing can be read.
    Document(fs::path file, ReadOptions options, std::shared_ptr<Assets> assets, SourceSet sources = {});

    const fs::path& file() const { return file_; }
    /// What the world is read from: that, or the project that an edit has since made for it.
    fs::path entryFile() const { return entryIn(sources_); }
    /// The opened file, or the one that the opened folder stands for.
    FileId mainFile() const;
    /// The path of that file or, if it is a link into the user's sources, where the link leads. New files go
    /// beside this.
    fs::path editedPath() const;
    const ReadOptions& options() const { return options_; }
    const SourceSet& sources() const { return sources_; }
    const World& world() const { return *snapshot_.world; }
    const Snapshot& snapshot() const { return snapshot_; }
    const std::shared_ptr<Assets>& assets() const { return assets_; }

    /// One step of undo; an edit with no splices is none. Throws Failure and changes nothing
    /// when the result cannot be read.
    void apply(const Edit& edit);
    /// The same, as part of the last step.
    void extend(const Edit& edit);
    void undo();
    void redo();
    /// What undo or redo would do; null when there is nothing.
    const Edit* nextUndo() const { return undo_.empty() ? nullptr : &undo_.back(); }
    const Edit* nextRedo() const { return redo_.empty() ? nullptr : &redo_.back(); }

    /// Reads the text again as it stands, edits included. Throws Failure and changes nothing when that fails.
    void reread(ReadOptions options);

    /// Without meshes, stage or undo: quicker to edit.
    Document textOnly() const { return {file_, options_, nullptr, sources_}; }
    void acceptDisk(FileId id, DecodedText disk) { sources_.acceptDisk(id, std::move(disk)); }

    bool isModified() const { return !sources_.modifiedFiles().empty(); }
    /// Writes the files that have changed, all or none. Throws Failure.
    void save(SourceSet::OnClash onClash = SourceSet::OnClash::Refuse) { sources_.save(onClash); }

private:
    fs::path entryIn(const SourceSet& sources) const;
    Snapshot read(SourceSet& sources);
    /// Returns the inverse.
    Edit perform(const Edit& edit);
    void step(std::vector<Edit>& from, std::vector<Edit>& to);

    fs::path file_;
    ReadOptions options_;
    std::shared_ptr<Assets> assets_;
    SourceSet sources_;
    std::optional<Stage> stage_;
    Snapshot snapshot_;
    std::vector<Edit> undo_;
    std::vector<Edit> redo_;
};

} // namespace rigsight
