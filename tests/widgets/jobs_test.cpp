// Background jobs, the progress dialog, the prompts that report failures, and the saved preferences.

#include "core/base/threads/parallel.h"
#include "core/document/missing_folders.h"
#include "tests/widgets/panel_fixture.h"
#include "widgets/common/job_pool.h"
#include "widgets/common/latest_job.h"
#include "widgets/common/long_job.h"
#include "widgets/common/preferences.h"
#include "widgets/common/prompts.h"

#include <QProgressBar>
#include <QThread>
#include <QThreadPool>
#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

/// Returns only by throwing `Cancelled`.
void workUntilCancelled() {
    while (true) {
        throwIfCancelled();
        QThread::msleep(1);
    }
}

class WidgetLatestJob : public testing::Test {
protected:
    LatestJob::Work delivering(const std::string& word) {
        return [this, word] { return [this, word] { log.push_back(word); }; };
    }

    bool startEndlessWork() {
        const auto started = std::make_shared<std::atomic<bool>>(false);
        job.request(0, [started] {
            *started = true;
            workUntilCancelled();
            return LatestJob::Delivery();
        });
        return eventually([&] { return started->load(); });
    }

    std::vector<std::string> log;
    LatestJob job{[this](const Diagnostic& problem) { log.push_back("failed: " + problem.code); }};
};

TEST_F(WidgetLatestJob, WorksOffTheUiThreadAndDeliversOnIt) {
    const auto where = [] { return QThread::currentThread() == qApp->thread() ? "ui" : "worker"; };
    job.request(0, [&] { return [&, worked = where()] { log = {worked, where()}; }; });
    ASSERT_TRUE(eventually([&] { return !log.empty(); }));
    EXPECT_THAT(log, ElementsAre("worker", "ui"));
}

TEST_F(WidgetLatestJob, ARequestReplacesOneThatHasNotStarted) {
    job.request(0, delivering("first"));
    job.request(0, delivering("second"));
    ASSERT_TRUE(eventually([&] { return !log.empty(); }));
    EXPECT_THAT(log, ElementsAre("second"));
}

TEST_F(WidgetLatestJob, ARequestCancelsARunningOneWithoutReportingIt) {
    ASSERT_TRUE(startEndlessWork());
    job.request(0, delivering("second"));
    jobPool()->waitForDone();
    ASSERT_TRUE(eventually([&] { return !log.empty(); }));
    EXPECT_THAT(log, ElementsAre("second"));
}

TEST_F(WidgetLatestJob, LeavesTheGlobalPoolToTheSceneView) {
    ASSERT_TRUE(startEndlessWork());
    EXPECT_EQ(QThreadPool::globalInstance()->activeThreadCount(), 0);
}

TEST_F(WidgetLatestJob, AFailureGoesToTheHandler) {
    job.request(0, []() -> LatestJob::Delivery { throw Failure({}, "too-hard", "no"); });
    ASSERT_TRUE(eventually([&] { return !log.empty(); }));
    EXPECT_THAT(log, ElementsAre("failed: too-hard"));
}

TEST(WidgetLongJob, ReturnsTheFailureWithItsPlace) {
    EXPECT_FALSE(runLongJob("Working", [] {}));
    const Diagnostic problem{.code = "bad", .where = {"a.sdf", 7}, .message = "it is bad"};
    EXPECT_EQ(runLongJob("Working", [&] { throw Failure(problem); }), problem);
}

TEST(WidgetLongJob, WorkThatEndsAfterACancellationCountsAsCancelled) {
    Job job;
    const auto outcome = attemptJob(job, [&] { job.cancelled = true; });
    ASSERT_TRUE(outcome);
    EXPECT_EQ(outcome->code, "cancelled");
    EXPECT_EQ(outcome->severity, Severity::Note);
}

TEST(WidgetLongJob, CancelInTheProgressDialogStopsTheWorkAndShowsNoError) {
    std::string shown;
    QTimer user;
    user.callOnTimeout([&] {
        if (const QWidget* dialog = QApplication::activeModalWidget()) {
            shown = labelsIn(*dialog);
            childOf<QPushButton>(*dialog).click();
        }
    });
    user.start(5);
    EXPECT_FALSE(runOrShowError(nullptr, "Scoring", workUntilCancelled));
    EXPECT_EQ(shown, "Scoring…");
}

TEST(WidgetLongJob, ProgressIsBusyUnlessSomeButNotAllStepsAreDone) {
    QProgressBar bar;
    Job job;
    job.total = 8;
    for (const auto& [done, maximum] : {std::pair{0, 0}, {8, 0}, {1, 100}, {6, 100}}) {
        job.done = done;
        showProgress(bar, job);
        EXPECT_EQ(bar.maximum(), maximum) << done;
    }
    EXPECT_EQ(bar.value(), 75);
}

TEST(WidgetPrompts, AnErrorNamesItsFileAndLine) {
    for (const auto& [where, expected] : {std::pair{SourceLocation{"a.sdf", 3}, "a.sdf, line 3: no link."},
                                          {{"a.sdf"}, "a.sdf: no link."},
                                          {{}, "no link."}}) {
        std::string shown;
        answerNextBox(QMessageBox::Ok, shown);
        tell(nullptr, {.where = where, .message = "no link"});
        EXPECT_EQ(shown, expected);
    }
}

TEST(WidgetPrompts, AnExistingFileIsReplacedOnlyAfterAYes) {
    std::vector<bool> attempts;
    const auto write = [&](bool overwrite) {
        attempts.push_back(overwrite);
        if (!overwrite)
            throw Failure({"out.txt"}, "file-exists", "the file exists");
    };
    std::string shown;
    answerNextBox(QMessageBox::Cancel, shown);
    EXPECT_FALSE(createOrAsk(nullptr, "Saving", write));
    EXPECT_EQ(shown, "out.txt: the file exists.\n\nReplace it?");
    EXPECT_THAT(attempts, ElementsAre(false));
    answerNextBox(QMessageBox::Yes, shown);
    EXPECT_TRUE(createOrAsk(nullptr, "Saving", write));
    EXPECT_THAT(attempts, ElementsAre(false, false, true));
}

TEST(WidgetPrompts, AnyOtherFailureToWriteIsShownAndNotRetried) {
    std::string shown;
    answerNextBox(QMessageBox::Ok, shown);
    EXPECT_FALSE(createOrAsk(nullptr, "Saving", [](bool) { throw Failure({}, "disk-full", "no room"); }));
    EXPECT_EQ(shown, "no room.");
}

class WidgetPreferences : public WorkspaceTest {};

TEST_F(WidgetPreferences, RecentFilesAreTheTenNewestThatStillExist) {
    const auto nameOf = [](int number) { return std::to_string(number) + ".sdf"; };
    for (int number = 0; number < 12; ++number)
        noteRecentFile(scratch.write(nameOf(number), ""));
    noteRecentFile(scratch / "./5.sdf");
    fs::remove(scratch / "11.sdf");
    QStringList expected;
    for (const int number : {5, 10, 9, 8, 7, 6, 4, 3, 2})
        expected << QString::fromStdString(scratch / nameOf(number));
    EXPECT_EQ(recentFiles(), expected);
}

TEST_F(WidgetPreferences, GivenOptionsWinOverThoseRememberedForTheFile) {
    rememberOptions(scratch / "a.xacro", {.searchPaths = {scratch / "one", scratch / "two"},
                                          .arguments = {{"arm", "left"}, {"tool", "drill"}},
                                          .macro = "old"});
    const ReadOptions merged = withRemembered(
        scratch / "a.xacro", {.searchPaths = {scratch / "two"}, .arguments = {{"arm", "right"}}});
    EXPECT_THAT(merged.arguments, ElementsAre(testing::Pair("arm", "right"), testing::Pair("tool", "drill")));
    EXPECT_THAT(merged.searchPaths, ElementsAre(scratch / "two", scratch / "one"));
    EXPECT_EQ(merged.macro, "old");
    EXPECT_EQ(withRemembered(scratch / "a.xacro", {.macro = "new"}).macro, "new");
    EXPECT_TRUE(withRemembered(scratch / "b.xacro", {}).arguments.empty());
}

TEST_F(WidgetPreferences, ARememberedWorldIsDroppedOnceItsFileIsGone) {
    using Surroundings = ReadOptions::Surroundings;
    const fs::path world = scratch.write("room.sdf", "");
    rememberOptions(scratch / "a.sdf", {.surroundings = Surroundings::WorldFile, .worldFile = world});
    EXPECT_EQ(withRemembered(scratch / "a.sdf", {}).worldFile, world);
    EXPECT_EQ(withRemembered(scratch / "a.sdf", {.surroundings = Surroundings::Nothing}).surroundings,
              Surroundings::Nothing);
    fs::remove(world);
    EXPECT_EQ(withRemembered(scratch / "a.sdf", {}).surroundings, Surroundings::Stage);
}

TEST_F(WidgetPreferences, APackageIsRememberedForEveryFileAndAFolderForOne) {
    using testing::Pair;
    rememberFolder(scratch / "a.sdf", {.name = "pkg", .isPackage = true}, "/old");
    rememberFolder(scratch / "a.sdf", {.name = "pkg", .isPackage = true}, "/new");
    rememberFolder(scratch / "a.sdf", {.name = "meshes"}, "/meshes");
    EXPECT_THAT(withRemembered(scratch / "a.sdf", {}).rememberedFolders,
                ElementsAre(Pair("meshes", "/meshes"), Pair("pkg", "/new")));
    EXPECT_THAT(withRemembered(scratch / "b.sdf", {}).rememberedFolders, ElementsAre(Pair("pkg", "/new")));
}

} // namespace
} // namespace rigsight
