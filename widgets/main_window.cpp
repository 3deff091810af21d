#include "widgets/main_window.h"

#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "widgets/export_dialog.h"
#include "widgets/inspector/inspector.h"
#include "widgets/model_tree.h"
#include "widgets/preview/preview_panel.h"
#include "widgets/problems_panel.h"
#include "widgets/prompts.h"
#include "widgets/record_dialog.h"
#include "widgets/scene/scene_panel.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace rigsight {
namespace {

template <typename Slot>
QAction* addCommand(QMenu* menu, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                    Slot slot) {
    QAction* action = menu->addAction(theme::icon(name), text);
    action->setObjectName(name);
    action->setShortcuts(keys);
    action->setIconText(action->iconText().remove("…")); // the toolbar's word stays when the menu's changes
    action->setToolTip(action->iconText() + " (" + keys.front().toString(QKeySequence::NativeText) + ")");
    QObject::connect(action, &QAction::triggered, menu, slot);
    return action;
}

void showDialog(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, const ReadOptions& options)
    : workspace_(workspace), options_(std::make_shared<const ReadOptions>(options)) {
    setAcceptDrops(true);
    addActions();
    addPanels();
    resize(QSize(1560, 940).boundedTo(screen()->availableSize()));

    for (const auto signal : {&Workspace::changed, &Workspace::saved, &Workspace::selectionChanged})
        connect(&workspace, signal, this, &MainWindow::showState);
    connect(&workspace, &Workspace::openStarted, this, [this](const QString& file) {
        statusBar()->showMessage("Opening " + file + "…");
        showState();
    });
    connect(&workspace, &Workspace::opened, statusBar(), &QStatusBar::clearMessage);
    connect(&workspace, &Workspace::openFailed, this, [this](const Diagnostic& reason) {
        statusBar()->showMessage(qt(reason.text()));
        showState();
    });
    connect(&workspace, &Workspace::saved, this, [this] { statusBar()->showMessage("Saved.", 3000); });
    showState();
}

void MainWindow::addActions() {
    QMenu* file = menuBar()->addMenu("&File");
    QAction* openFile = addCommand(file, "open", "&Open…", {QKeySequence::Open}, [this] { chooseFile(); });
    file->addAction("Open the sample &rover", this, [this] { open(qt(sampleRover().string())); });
    save_ = addCommand(file, "save", "&Save", {QKeySequence::Save}, [this] { saveOrAsk(this, workspace_); });
    file->addSeparator();
    export_ = addCommand(file, "export", "&Export…", {Qt::CTRL | Qt::Key_E}, [this] {
        finishTyping();
        showDialog(new ExportDialog(workspace_, this));
    });
    record_ = addCommand(file, "record", "Re&cord…", {Qt::CTRL | Qt::Key_R}, [this] {
        finishTyping();
        showDialog(new RecordDialog(*workspace_.document(), this));
    });
    file->addSeparator();
    file->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu("&Edit");
    undo_ = addCommand(edit, "undo", "Undo", {QKeySequence::Undo}, [this] { workspace_.undo(); });
    redo_ = addCommand(edit, "redo", "Redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                       [this] { workspace_.redo(); });
    viewMenu_ = menuBar()->addMenu("&View");
    menuBar()->addMenu("&Help")->addAction("&About Rigsight", this, [this] {
        QMessageBox::about(this, "About Rigsight",
                           "Rigsight " + qt(programVersion()) +
                               "\nA workbench for the sensors on a robot model.\nApache License 2.0");
    });

    QToolBar* bar = addToolBar("Toolbar");
    bar->setMovable(false);
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize({18, 18});
    for (const QList<QAction*>& group : {QList{openFile, save_}, {undo_, redo_}, {export_, record_}}) {
        if (!bar->actions().isEmpty())
            bar->addSeparator();
        bar->addActions(group);
    }
    viewMenu_->addAction(bar->toggleViewAction());
}

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    viewMenu_->addAction(dock->toggleViewAction());
    return dock;
}

void MainWindow::addPanels() {
    auto* scene = new ScenePanel(workspace_);
    auto* middle = new QSplitter(Qt::Vertical);
    middle->addWidget(scene);
    middle->addWidget(new PreviewPanel(workspace_));
    middle->setChildrenCollapsible(false);
    setCentralWidget(middle);

    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addPanel("Models", new ModelTree(workspace_), Qt::LeftDockWidgetArea);
    inspector_ = addPanel("Inspector", new Inspector(workspace_), Qt::RightDockWidgetArea);
    auto* problems = new ProblemsPanel(workspace_);
    QDockWidget* problemsDock = addPanel("Problems", problems, Qt::BottomDockWidgetArea);
    problemsDock->hide();
    auto* tally = new QToolButton;
    tally->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    statusBar()->addPermanentWidget(tally);
    connect(tally, &QToolButton::clicked, problemsDock->toggleViewAction(), &QAction::trigger);
    connect(problems, &ProblemsPanel::needsAttention, problemsDock, &QWidget::show);
    connect(problems, &ProblemsPanel::listed, tally, [tally](int total, int serious) {
        tally->setIcon(serious > 0 ? theme::icon(Severity::Warning) : QIcon());
        tally->setText(total == 0
                           ? "No problems"
                           : qt(counted(serious > 0 ? serious : total, serious > 0 ? "problem" : "note")));
    });

    viewMenu_->addSeparator();
    viewMenu_->addAction("&Frame the selection", Qt::CTRL | Qt::Key_F, scene, &ScenePanel::frameSelection);
}

void MainWindow::showState() {
    const Document* document = workspace_.document();
    // "[*]" is where Qt marks unsaved edits, and is doubled to stand for itself.
    setWindowTitle(document
                       ? qt(document->file().filename().string()).replace("[*]", "[*][*]") + "[*] – Rigsight"
                       : "Rigsight[*]");
    setWindowModified(document && document->isModified());
    // An edit made while another file loads would be lost without a question.
    const bool ready = document && !workspace_.isOpening();
    inspector_->setEnabled(ready);
    const auto offer = [ready](QAction* action, const Edit* step) {
        action->setEnabled(ready && step);
        action->setText(action->iconText() + (step ? " " + qt(step->label).toLower() : ""));
    };
    offer(undo_, document ? document->nextUndo() : nullptr);
    offer(redo_, document ? document->nextRedo() : nullptr);
    save_->setEnabled(ready);
    export_->setEnabled(ready && workspace_.selectedSensor());
    record_->setEnabled(ready && !workspace_.world().sensors.empty());
}

void MainWindow::open(const QString& file) {
    if (!file.isEmpty() && mayLeaveDocument(this, workspace_))
        workspace_.open(file.toStdString(), *options_);
}

void MainWindow::chooseFile() {
    const Document* document = workspace_.document();
    open(QFileDialog::getOpenFileName(
        this, "Open a model or a world", document ? qt(document->file().parent_path().string()) : "",
        "Models and worlds (*.sdf *.world *.urdf *.xacro *.xml *.model);;All files (*)"));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayLeaveDocument(this, workspace_));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() && event->mimeData()->urls().front().isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(event->mimeData()->urls().front().toLocalFile());
}

} // namespace rigsight
