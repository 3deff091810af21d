// How soon a typed value shows in the real window, and what the window costs while it rests.

#include "core/document/document.h"
#include "core/edits/project/requirement_edits.h"
#include "core/edits/scene/drag_edits.h"
#include "core/live/preview/preview.h"
#include "core/model/kinematics/placement.h"
#include "core/perception/detectors.h"
#include "widgets/common/theme.h"
#include "widgets/panels/scene/coverage_overlay.h"
#include "widgets/panels/scene/scene_window.h"
#include "widgets/panels/source/diff_dialog.h"
#include "widgets/session/workspace.h"
#include "widgets/shell/main_window.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>
#include <fmt/core.h>

#include <ctime>

namespace rigsight {
namespace {

void rest(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void enterValue(MainWindow& window, const QString& field, const QString& text) {
    auto* box = window.findChild<QLineEdit*>(field);
    box->setFocus();
    box->selectAll();
    QTest::keyClicks(box, text);
    QTest::keyClick(box, Qt::Key_Return);
}

/// From each key to the end of the window's next paint with a new image, and with the whole image.
void timeEdits(Workspace& workspace, MainWindow& window, const std::string& title, bool commits) {
    auto* box = window.findChild<QLineEdit*>("camera/horizontal_fov");
    box->setFocus();
    std::array<std::vector<double>, 2> times;
    for (size_t edit = 0; edit < 60; ++edit) {
        while (!workspace.live().isSettled())
            rest(10);
        rest(150);
        QElapsedTimer clock;
        QEventLoop loop;
        QObject::connect(&workspace.live(), &LiveView::previewReady, &loop, [&](const Preview& preview) {
            if (preview.sensorId != workspace.selectedSensor()->id)
                return;
            QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
            for (size_t kind = 0; kind < (preview.coarse ? 1U : 2U); ++kind)
                if (times[kind].size() == edit)
                    times[kind].push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
            if (!preview.coarse)
                loop.quit();
        });
        box->setSelection(static_cast<int>(box->text().size()) - 1, 1);
        clock.start();
        if (commits)
            QTest::keyClick(box, edit % 20 < 10 ? Qt::Key_Up : Qt::Key_Down);
        else
            QTest::keyClick(box, static_cast<char>('1' + edit % 9));
        if (times[1].size() == edit)
            loop.exec();
    }
    QTest::keyClick(box, Qt::Key_Escape);
    for (std::vector<double>& each : times)
        std::ranges::sort(each);
    fmt::print("{:<22} first image: median {:.0f} ms, 95th percentile {:.0f} ms; whole image: median "
               "{:.0f} ms\n",
               title, times[0][30], times[0][56], times[1][30]);
}

/// Prints the longest time for which the window handled no events during `work`.
void timeStall(const std::string& title, const std::function<void()>& work) {
    QElapsedTimer clock;
    std::vector<qint64> gaps;
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, [&] { gaps.push_back(clock.restart()); });
    clock.start();
    pulse.start(1);
    work();
    rest(500);
    fmt::print("{:<22} longest stall: {} ms; {} of over 50 ms\n", title, std::ranges::max(gaps),
               std::ranges::count_if(gaps, [](qint64 gap) { return gap > 50; }));
}

/// Saves the edits, and then the files as they were.
void timeSaving(Workspace& workspace, MainWindow& window) {
    setReviewsBeforeSaving(false);
    const auto save = [&] {
        window.findChild<QAction*>("save")->trigger();
        rest(1000);
    };
    rest(2000);
    timeStall("Saving", save);
    for (auto* undo = window.findChild<QAction*>("undo"); undo->isEnabled(); rest(1))
        undo->trigger();
    while (!workspace.live().isSettled())
        rest(10);
    save();
}

/// Whole images with their detections, one after another. `prompt` is called before each.
void timeStream(Workspace& workspace, const std::string& title, const std::function<void(int)>& prompt) {
    constexpr int frames = 100;
    size_t markers = 0;
    QEventLoop loop;
    QObject::connect(&workspace.live(), &LiveView::previewReady, &loop, [&](const Preview& preview) {
        if (preview.sensorId != workspace.selectedSensor()->id || preview.coarse)
            return;
        markers += preview.panes[0].findings ? preview.panes[0].findings->markers.size() : 0;
        loop.quit();
    });
    QElapsedTimer clock;
    clock.start();
    for (int frame = 0; frame < frames; ++frame) {
        prompt(frame);
        loop.exec();
    }
    fmt::print("{:<22} {:.1f} whole images/s, with {:.1f} markers in each\n", title,
               frames * 1e3 / static_cast<double>(clock.elapsed()), static_cast<double>(markers) / frames);
}

bool isSceneViewBehind() {
    return std::ranges::any_of(QGuiApplication::allWindows(), [](const QWindow* window) {
        const auto* scene = dynamic_cast<const SceneWindow*>(window);
        return scene && scene->isBehind();
    });
}

/// From each step of a drag that turns the selected sensor, to the 3D view's new verdict.
void timeVerdicts(Workspace& workspace, MainWindow& window) {
    for (QDockWidget* dock : window.findChildren<QDockWidget*>())
        if (dock->windowTitle() == "Requirements")
            dock->raise();
    const CoverageOverlay& overlay = *window.findChild<CoverageOverlay*>();
    rest(3000);
    const Sensor& sensor = *workspace.selectedSensor();
    const Pose start = place(workspace.world()).worldFromLink[sensor.link] * sensor.linkFromMount;
    std::vector<double> times;
    for (int step = 1; step <= 60; ++step) {
        const CoverageResult* before = overlay.verdict();
        QElapsedTimer clock;
        clock.start();
        workspace.live().tryOverrides(draggedTo(workspace.world(), {}, workspace.selection(),
                                                start * poseAt(Vec3::Zero(), {0, 0, step * 0.005})));
        while (overlay.verdict() == before)
            rest(1);
        QCoreApplication::processEvents(); // the 3D view is given the verdict
        while (isSceneViewBehind())
            rest(1);
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    fmt::print("Dragging, to painted coverage: median {:.0f} ms, 95th percentile {:.0f} ms\n", times[30],
               times[56]);
    workspace.live().endTrial();
    rest(1000);
}

int measureWindow(const std::string& file) {
    theme::apply(theme::Mode::Dark);
    Workspace workspace;
    MainWindow window(workspace, {});
    window.show();
    window.activateWindow();
    workspace.open(file, {});
    if (!QTest::qWaitFor([&] { return workspace.selectedSensor() && workspace.live().isSettled(); }, 60000))
        return 1;
    rest(1500);
    if (!requirementsOf(workspace.world()).empty()) {
        timeVerdicts(workspace, window);
        return 0;
    }
    if (workspace.world().duration() > 0) {
        auto* play = window.findChild<QAction*>("play");
        play->trigger();
        timeStream(workspace, "Playing", [](int) {});
        play->trigger();
        rest(500);
    }
    timeStream(workspace, "Zooming, coarse first", [&](int frame) {
        workspace.live().tryOverrides({.sensorSettings = {{workspace.selectedSensor()->id,
                                                           {{"camera/horizontal_fov", 1 + frame * 1e-3}}}}});
    });
    workspace.live().endTrial();
    enterValue(window, "camera/horizontal_fov", "60");
    timeEdits(workspace, window, "Typing a digit", false);
    timeStall("Nudging", [&] { timeEdits(workspace, window, "Nudging, which edits", true); });
    enterValue(window, "camera/image/width", "1920");
    enterValue(window, "camera/image/height", "1080");
    timeEdits(workspace, window, "Typing, at 1920x1080", false);

    timeSaving(workspace, window);

    rest(3000);
    const std::clock_t before = std::clock();
    rest(20000);
    fmt::print("At rest: {:.2f}% of a core\n",
               100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / 20);
    return 0;
}

} // namespace
} // namespace rigsight

int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    const QApplication application(argc, argv);
    if (argc == 2)
        return rigsight::measureWindow(argv[1]);
    fmt::print(
        stderr,
        "Usage: window_bench FILE, whose first sensor is a camera. It is edited, saved and restored.\n");
    return 2;
}
