#pragma once

// An open model or world: its source text, the World read from that text, and its undo history.

#include "core/io/stage.h"
#include "core/io/world_reader.h"
#include "core/text/edit.h"

namespace rigsight {

/// The result of reading the files at one moment. It is immutable, so other threads may keep it.
struct Snapshot {
    std::shared_ptr<const World> world;
    Diagnostics problems;
};

/// An edit's result, without meshes or the stage. It is valid only while the files have the texts of
/// `sources`.
struct TrialReading {
    SourceSet sources;
    Snapshot snapshot;
};

/// Reads a world without its meshes or the stage. Throws Failure if nothing can be read.
Snapshot readSnapshot(SourceSet& sources, const fs::path& file, const ReadOptions& options);

/// An open file with everything that it includes. The text is the source of truth: each edit splices the
/// text, and the world is read again from the result.
class Document {
public:
    /// Reads the file and, unless `assets` is null, loads its meshes and puts a standalone model on the
    /// stage. `sources` may hold text that is not on disk yet. Throws Failure if nothing can be read.
    Document(fs::path file, ReadOptions options, std::shared_ptr<Assets> assets, SourceSet sources = {});

    const fs::path& file() const { return file_; }
    /// The file that the world is read from: `file()`, or the project that an edit has since created for it.
    fs::path entryFile() const { return entryIn(sources_); }
    /// Like `entryFile`, for an edited copy of the document's sources.
    fs::path entryIn(const SourceSet& sources) const;
    /// The opened file or, if a folder was opened, the model file in it.
    FileId mainFile() const;
    /// The path of `mainFile()` or, if that is a symbolic link into the user's sources, the link's target.
    /// New files are created beside this path.
    fs::path editedPath() const;
    const ReadOptions& options() const { return options_; }
    const SourceSet& sources() const { return sources_; }
    const World& world() const { return *snapshot_.world; }
    const Snapshot& snapshot() const { return snapshot_; }
    const std::shared_ptr<Assets>& assets() const { return assets_; }

    /// Applies an edit as one undo step. An edit with no splices adds no step. Throws Failure and changes
    /// nothing if the result cannot be read.
    void apply(const Edit& edit);
    /// Like `apply`, but merges the edit into the last undo step.
    void extend(const Edit& edit);
    void undo();
    void redo();
    /// The edit that `undo` or `redo` would apply, or null if there is none.
    const Edit* nextUndo() const { return undo_.empty() ? nullptr : &undo_.back(); }
    const Edit* nextRedo() const { return redo_.empty() ? nullptr : &redo_.back(); }

    /// Reads the text again as it stands, edits included. Throws Failure and changes nothing when that fails.
    void reread(ReadOptions options);

    /// Returns a copy without meshes, stage or undo history, which is quicker to edit.
    Document textOnly() const { return {file_, options_, nullptr, sources_}; }
    void acceptDisk(FileId id, DecodedText disk) { sources_.acceptDisk(id, std::move(disk)); }

    bool isModified() const { return !sources_.modifiedFiles().empty(); }
    /// Writes the files that have changed, all or none. Throws Failure.
    void save(SourceSet::OnClash onClash = SourceSet::OnClash::Refuse) { sources_.save(onClash); }

private:
    Snapshot read(SourceSet& sources);
    /// Loads the world's meshes, and adds what a standalone model stands in.
    Snapshot withAssets(World world, Diagnostics problems);
    /// Applies an edit and returns its inverse.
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
