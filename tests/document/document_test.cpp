// Opening a document, applying edits, undo and redo, saving, and reading again with other options.
#include "core/base/random/rng.h"
#include "core/document/document_watcher.h"
#include "tests/document/small_document.h"

namespace rigsight {
namespace {

using DocumentHistory = SmallDocumentTest;

TEST_F(DocumentHistory, ANewDocumentHasNothingToUndoRedoOrSave) {
    EXPECT_EQ(document.nextUndo(), nullptr);
    EXPECT_EQ(document.nextRedo(), nullptr);
    document.undo();
    document.redo();
    EXPECT_EQ(text(), modelWithLink("a"));
    EXPECT_FALSE(document.isModified());
}

TEST_F(DocumentHistory, AnEditChangesTheWorldButNotAnEarlierSnapshotOrTheDisk) {
    const Snapshot before = document.snapshot();
    document.apply(editTo(modelWithLink("b"), "Rename"));
    EXPECT_EQ(linkName(), "b");
    EXPECT_EQ(before.world->links.at(0).name, "a");
    EXPECT_EQ(scratch.read("m.sdf"), modelWithLink("a"));
    EXPECT_TRUE(document.isModified());
    EXPECT_EQ(document.nextUndo()->label, "Rename");
}

TEST_F(DocumentHistory, TakesATrialsReadingOnlyForTheVeryTextsThatWereTried) {
    Edit edit = editTo(modelWithLink("b"));
    TrialReading trial{document.sources()};
    applyEdit(trial.sources, edit);
    trial.snapshot = readSnapshot(trial.sources, document.file(), document.options());
    trial.snapshot.problems = {};
    trial.snapshot.problems.note({}, "tried", "this marks the trial's reading");
    edit.trial = std::make_shared<const TrialReading>(trial);
    const auto tookTrial = [&] {
        return std::ranges::count(document.snapshot().problems, "tried", &Diagnostic::code);
    };

    document.apply(edit);
    EXPECT_EQ(linkName(), "b");
    EXPECT_TRUE(tookTrial());

    document.undo();
    edit.splices = editTo(modelWithLink("c")).splices;
    document.apply(edit);
    EXPECT_EQ(linkName(), "c");
    EXPECT_FALSE(tookTrial());
}

TEST_F(DocumentHistory, ANewEditDropsTheRedoStepsButAnEmptyOneDoesNot) {
    document.apply(editTo(modelWithLink("b")));
    document.undo();
    document.apply({"Nothing"});
    EXPECT_EQ(document.nextUndo(), nullptr);
    EXPECT_NE(document.nextRedo(), nullptr);
    document.apply(editTo(modelWithLink("c")));
    EXPECT_EQ(document.nextRedo(), nullptr);
}

TEST_F(DocumentHistory, AnUnreadableResultChangesNothing) {
    EXPECT_THROW(document.apply(editTo("<sdf version='1.9'><model></sdf>")), Failure);
    EXPECT_EQ(text(), modelWithLink("a"));
    EXPECT_EQ(linkName(), "a");
    EXPECT_EQ(document.nextUndo(), nullptr);
}

TEST_F(DocumentHistory, ExtendingMergesIntoTheLastStepOnly) {
    document.extend(editTo(modelWithLink("b"))); // there is no step to extend yet
    document.apply(editTo(modelWithLink("second")));
    document.extend(editTo(modelWithLink("third_and_longer")));
    document.extend({});
    document.undo();
    EXPECT_EQ(linkName(), "b");
    document.redo();
    EXPECT_EQ(linkName(), "third_and_longer");
    document.undo();
    document.undo();
    EXPECT_EQ(text(), modelWithLink("a"));
    EXPECT_EQ(document.nextUndo(), nullptr);
}

TEST_F(DocumentHistory, RandomEditsUndosAndRedosBehaveLikeAListOfVersions) {
    Rng rng(7);
    std::vector<std::string> versions{text()};
    size_t now = 0;
    for (int step = 0; step < 80; ++step) {
        const size_t action = rng.below(3);
        if (action == 0) {
            versions.resize(++now);
            versions.push_back(modelWithLink(fmt::format("{}{}", std::string(1 + rng.below(9), 'x'), step)));
            document.apply(editTo(versions.back()));
        } else if (action == 1) {
            document.undo();
            now -= now > 0 ? 1 : 0;
        } else {
            document.redo();
            now = std::min(now + 1, versions.size() - 1);
        }
        ASSERT_EQ(text(), versions[now]) << "step " << step;
        ASSERT_EQ(document.isModified(), now > 0);
    }
}

TEST_F(DocumentHistory, UndoingASavedEditIsAModification) {
    document.apply(editTo(modelWithLink("b")));
    document.save();
    EXPECT_EQ(scratch.read("m.sdf"), modelWithLink("b"));
    EXPECT_FALSE(document.isModified());
    document.undo();
    EXPECT_TRUE(document.isModified());
}

TEST_F(DocumentHistory, ATextOnlyCopyHasTheEditsButNoHistoryOrStage) {
    document = openToRender(scratch / "m.sdf");
    document.apply(editTo(modelWithLink("b")));
    const Document copy = document.textOnly();
    EXPECT_GT(document.world().models.size(), 1);
    ASSERT_EQ(copy.world().links.size(), 1);
    EXPECT_EQ(copy.world().links[0].name, "b");
    EXPECT_EQ(copy.nextUndo(), nullptr);
    EXPECT_EQ(copy.assets(), nullptr);
}

TEST_F(DocumentHistory, ReadingAgainTakesNewArgumentsOrKeepsTheOldOnes) {
    document = openText(scratch, R"x(<robot name="r" xmlns:xacro="x"><xacro:arg name="n" default="2"/>
<link name="l${6 // $(arg n)}"/></robot>)x",
                        "r.xacro");
    EXPECT_EQ(linkName(), "l3");
    document.reread({.arguments = {{"n", "3"}}});
    EXPECT_EQ(linkName(), "l2");
    EXPECT_EQ(failureOf([&] { document.reread({.arguments = {{"n", "0"}}}); }).where.line, 2);
    EXPECT_EQ(document.options().arguments.at("n"), "3");
    EXPECT_EQ(linkName(), "l2");
}

using DocumentPaths = SmallDocumentTest;

TEST_F(DocumentPaths, TheMainFileOfAProjectIsItsModelAndNotTheWorldAroundIt) {
    scratch.write("w.sdf", worldOf(""));
    const fs::path project = scratch.write("p.rigsight.yaml", "version: 1\nmodel: m.sdf\nworld: w.sdf\n");
    const Document opened(project, {}, nullptr);
    EXPECT_EQ(opened.entryFile(), project);
    EXPECT_EQ(opened.sources().file(opened.mainFile()).path().filename(), "m.sdf");
    EXPECT_EQ(opened.editedPath().filename(), "m.sdf");
}

TEST_F(DocumentPaths, ALinkIsFollowedOnlyIntoAnotherFolderOfTheUsers) {
    const auto editedThrough = [&](const std::string& link, const fs::path& target) {
        fs::create_symlink(target, scratch / link);
        return Document(scratch / link, {}, nullptr).editedPath();
    };
    const fs::path own = scratch.write("src/own.sdf", modelWithLink("a"));
    const fs::path installed = scratch.write("share/pkg/theirs.sdf", modelWithLink("a"));
    createFolder(scratch / "share/ament_index");
    EXPECT_EQ(editedThrough("to_own.sdf", own), canonicalPath(own));
    EXPECT_EQ(editedThrough("to_installed.sdf", installed), scratch / "to_installed.sdf");
    EXPECT_EQ(editedThrough("to_sibling.sdf", scratch / "m.sdf"), scratch / "to_sibling.sdf");
}

class DocumentPolling : public SmallDocumentTest {
protected:
    /// Writes the file with a later time than before, however coarse the file system's clock is.
    void saveElsewhere(const std::string& newText) {
        const fs::file_time_type before = fs::last_write_time(scratch / "m.sdf");
        fs::last_write_time(scratch.write("m.sdf", newText), before + std::chrono::seconds(1));
    }

    DocumentWatcher watcher{document};
    Diagnostics problems;
};

TEST_F(DocumentPolling, AFileIsReloadedOnceAfterItHasStoppedChanging) {
    EXPECT_EQ(watcher.look(problems), nullptr);
    saveElsewhere(modelWithLink("b"));
    EXPECT_EQ(watcher.look(problems), nullptr);
    saveElsewhere(modelWithLink("c"));
    EXPECT_EQ(watcher.look(problems), nullptr);
    const Document* reloaded = watcher.look(problems);
    ASSERT_NE(reloaded, nullptr);
    EXPECT_EQ(reloaded->world().links.at(0).name, "c");
    EXPECT_EQ(watcher.look(problems), nullptr);
    EXPECT_TRUE(problems.empty());
}

TEST_F(DocumentPolling, AVersionWithAnErrorIsReportedOnceAndNotLoaded) {
    for (const std::string& bad : {std::string("<sdf version='1.9'><model></sdf>"),
                                   replaceAll(modelWithLink("a"), "/>", "><pose>x</pose></link>")}) {
        saveElsewhere(bad);
        Diagnostics first;
        EXPECT_EQ(watcher.look(first), nullptr);
        EXPECT_EQ(watcher.look(first), nullptr);
        EXPECT_TRUE(first.hasErrors());
        EXPECT_EQ(watcher.look(problems), nullptr);
        EXPECT_TRUE(problems.empty());
    }
}

} // namespace
} // namespace rigsight
