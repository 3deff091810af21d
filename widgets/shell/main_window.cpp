#include "widgets/shell/main_window.h"

#include "core/base/installation.h"
#include "core/document/document.h"
#include "core/model/recording/dataset_config.h"
#include "core/model/recording/dataset_config_table.h"
#include "widgets/common/controls.h"
#include "widgets/common/notice_bar.h"
#include "widgets/common/preferences.h"
#include "widgets/common/prompts.h"
#include "widgets/common/theme.h"
#include "widgets/panels/analysis/analysis_actions.h"
#include "widgets/panels/analysis/coverage_panel.h"
#include "widgets/panels/analysis/detect_panel.h"
#include "widgets/panels/arguments/arguments_panel.h"
#include "widgets/panels/cloud/cloud_panel.h"
#include "widgets/panels/datasets/dataset_actions.h"
#include "widgets/panels/datasets/dataset_panel.h"
#include "widgets/panels/inspector/inspector.h"
#include "widgets/panels/library/library_panel.h"
#include "widgets/panels/model_tree/model_tree.h"
#include "widgets/panels/motion/joints_panel.h"
#include "widgets/panels/motion/timeline_bar.h"
#include "widgets/panels/preview/preview_panel.h"
#include "widgets/panels/roads/road_panel.h"
#include "widgets/panels/scene/scene_panel.h"
#include "widgets/panels/source/source_panel.h"
#include "widgets/panels/targets/export_panel.h"
#include "widgets/panels/targets/problems_panel.h"
#include "widgets/panels/targets/target_choices.h"
#include "widgets/panels/topics/plugin_prompt.h"
#include "widgets/panels/topics/publishing.h"
#include "widgets/panels/topics/topics_panel.h"
#include "widgets/session/disk_watcher.h"
#include "widgets/session/workspace.h"
#include "widgets/shell/command_palette.h"
#include "widgets/shell/edit_actions.h"
#include "widgets/shell/file_actions.h"
#include "widgets/shell/manual_window.h"
#include "widgets/shell/panel_layout.h"
#include "widgets/shell/start_page.h"
#include "widgets/shell/status_strip.h"

#include "widgets/panels/library/object_additions.h"
#include "widgets/panels/requirements/requirements_panel.h"
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

namespace rigsight {
namespace {

constexpr QSize firstSize(1920, 1080);

/// The main toolbar. When space is short, buttons become icon-only from the left, so that none is hidden.
class FittingToolBar : public QToolBar {
public:
    FittingToolBar() {
        setObjectName("main toolbar");
        setMovable(false);
        setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        setIconSize({18, 18});
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QList<QToolButton*> buttons;
        for (QAction* action : actions())
            if (auto* button = qobject_cast<QToolButton*>(widgetForAction(action)))
                buttons << button;
        for (QToolButton* button : buttons)
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        for (qsizetype i = 0; i < buttons.size(); ++i) {
            layout()->invalidate();
            // Buttons change in pairs, so that Open and Save, or Undo and Redo, look alike.
            if (i % 2 == 0 && sizeHint().width() <= width())
                break;
            buttons[i]->setToolButtonStyle(Qt::ToolButtonIconOnly);
        }
        QToolBar::resizeEvent(event);
    }
};

} // namespace

MainWindow::MainWindow(Workspace& workspace, const ReadOptions& options)
    : workspace_(workspace),
      files_(new FileActions(workspace, options, *menuBar()->addMenu("&File"))),
      edits_(new EditActions(workspace, this)),
      pages_(new QStackedWidget) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    QMenu* edit = withName("edit menu", menuBar()->addMenu("&Edit"));
    edit->addActions(edits_->undoAndRedo());
    edit->addSeparator();
    edit->addActions(edits_->actions());
    QAction* intoWorld = addToggle(edit,
                                   {"add into world",
                                    "Add &into the world's own file",
                                    {},
                                    "By default, additions to someone else's world go into an overlay"},
                                   [this](bool on) { workspace_.setAddsIntoWorldFile(on); });
    connect(&workspace, &Workspace::opened, intoWorld, [intoWorld](bool anotherFile) {
        if (anotherFile && intoWorld->isChecked())
            intoWorld->trigger();
    });
    edit->addSeparator();
    datasets_ = new DatasetActions(workspace, *menuBar()->addMenu("&Dataset"));
    QMenu* tools = menuBar()->addMenu("&Tools");
    const auto* analysis = new AnalysisActions(workspace, *tools);
    tools->addSeparator();
    publishing_ = new Publishing(workspace, *tools);
    addCommand(
        tools,
        {"new plugin", "New &sensor plugin…", {}, "Create a working plugin project to build and change"},
        [this] { createSensorPlugin(this); });
    addToolbar();

    auto* start = new StartPage(files_->newAndOpenActions() << datasets_->newDataset());
    connect(start, &StartPage::chosen, files_, &FileActions::open);
    connect(start, &StartPage::sampleChosen, files_, &FileActions::openSample);
    pages_->addWidget(start);
    auto* notices = new NoticeBar(workspace);
    addPanels(*notices, *analysis);
    setCentralWidget(new QWidget);
    stackIn(centralWidget(), {notices, pages_})->setStretch(1, 1);
    addViewMenu();
    addHelpMenu();
    if (!restoreGeometry(preference("geometry").toByteArray()))
        takeFirstSize();
    panels_->restore();

    new DiskWatcher(workspace, this);
    connect(files_, &FileActions::datasetWanted, this, &MainWindow::openDataset);
    connect(datasets_, &DatasetActions::datasetWanted, this, &MainWindow::openDataset);
    connect(&workspace, &Workspace::textChanged, this, &MainWindow::showState);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, &MainWindow::showState);
    showState();
}

MainWindow::~MainWindow() = default;

void MainWindow::takeFirstSize() {
    const QSize room = screen()->availableSize();
    resize(firstSize.boundedTo(room));
    // Maximise on a small screen, or the title bar, whose height is not known yet, would push the bottom edge
    // off it.
    if (room.height() < firstSize.height() + 100 || room.width() <= firstSize.width())
        setWindowState(Qt::WindowMaximized);
}

// The dataset player fills the whole window, and needs no open model.
void MainWindow::openDataset(const QString& path) {
    if (!dataset_) {
        pages_->addWidget(dataset_ = new DatasetPanel(datasets_->openers()));
        const auto leave = [this] {
            playsDataset_ = false;
            showState();
        };
        connect(dataset_, &DatasetPanel::closed, this, leave);
        connect(&workspace_.opener(), &DocumentLoader::refused, this, leave);
        connect(files_, &FileActions::exportWanted, this, leave);
        connect(&workspace_, &Workspace::changed, this, leave);
    }
    playsDataset_ = true;
    showState();
    dataset_->open(path);
    dataset_->setFocus();
}

void MainWindow::addToolbar() {
    addToolBar(toolbar_ = new FittingToolBar);
    for (const QList<QAction*>& group : {files_->openAndSave(),
                                         edits_->undoAndRedo(),
                                         {edits_->addDeviceAction(), edits_->addSensorAction()},
                                         files_->outputs() << datasets_->record() << publishing_->toggle()}) {
        if (!toolbar_->actions().isEmpty())
            toolbar_->addSeparator();
        toolbar_->addActions(group);
    }
    qobject_cast<QToolButton*>(toolbar_->widgetForAction(edits_->addSensorAction()))
        ->setPopupMode(QToolButton::InstantPopup);

    addTargetChoices(*toolbar_, workspace_);
}

void MainWindow::addPanels(NoticeBar& notices, const AnalysisActions& tools) {
    using Spec = PanelLayout::Spec;
    constexpr auto left = Qt::LeftDockWidgetArea;
    constexpr auto top = Qt::TopDockWidgetArea;
    constexpr auto right = Qt::RightDockWidgetArea;
    const auto add = [this](const Spec& spec, QWidget* panel) { return panels_->addPanel(spec, panel); };
    auto* middle = withName("Previews", new QWidget);
    auto* previews = new PreviewPanel(workspace_);
    stackIn(middle, {previews, new TimelineBar(workspace_)})->setStretch(0, 1);
    pages_->addWidget(panels_ = new PanelLayout(middle, {"Ctrl+4"}));
    middle->setFocusProxy(previews);
    auto* scene = new ScenePanel(workspace_);
    auto* tree = new ModelTree(workspace_, edits_->actions() << scene->visibilityActions());
    auto* cloud = new CloudPanel(workspace_);
    auto* arguments = new ArgumentsPanel(workspace_);
    auto* problems = new ProblemsPanel(workspace_);
    auto* status = new StatusStrip(workspace_);
    setStatusBar(status);

    auto* exports = new ExportPanel(workspace_);
    auto* coverage = new CoveragePanel(workspace_);
    QDockWidget* treeDock = add({"Models", left, {"Ctrl+1"}}, tree);
    add({"Library", left, {"Ctrl+2"}}, new LibraryPanel(workspace_));
    add({"Scene", top, {"Ctrl+3"}}, scene);
    QDockWidget* problemsDock = add({"Problems", top, {"Ctrl+9"}}, problems);
    QDockWidget* sourceDock = add({"Source", top, {"Ctrl+5"}}, new SourcePanel(workspace_));
    QDockWidget* coverageDock = add({"Coverage", top, {"Ctrl+Alt+2"}}, coverage);
    QDockWidget* exportDock = add({"Export", top, {"Ctrl+0"}, false}, exports);
    QDockWidget* detectDock =
        add({"Detect", top, {"Ctrl+Alt+1"}, false}, new DetectPanel(workspace_, tools.markerTools()));
    QDockWidget* roadDock =
        add({"Road", top, {"Ctrl+Alt+3"}, false}, new RoadPanel(workspace_, files_->newRoad()));
    QDockWidget* topicsDock = add({"Topics", top, {"Ctrl+Alt+4"}, false}, new TopicsPanel(*publishing_));
    QDockWidget* cloudDock = add({"Cloud", top, {"Ctrl+Alt+5"}, false}, cloud);
    QDockWidget* inspectorDock = add({"Inspector", right, {"Ctrl+6"}}, new Inspector(workspace_));
    auto* requirements = new RequirementsPanel(workspace_, scene->coverage());
    connect(add({"Requirements", right, {"Ctrl+Alt+6"}}, requirements), &QDockWidget::visibilityChanged,
            requirements, &RequirementsPanel::setDockVisible);
    QDockWidget* jointsDock = add({"Joints", right, {"Ctrl+7"}}, new JointsPanel(workspace_));
    QDockWidget* argumentsDock = add({"Arguments", right, {"Ctrl+8"}}, arguments);

    connect(&workspace_, &Workspace::opened, this, [=, this](bool anotherFile) {
        const World& world = workspace_.world();
        PanelLayout::setRelevant(jointsDock, std::ranges::any_of(world.joints, &Joint::moves));
        if (!anotherFile)
            return;
        PanelLayout::setRelevant(roadDock, world.road != nullptr);
        PanelLayout::setRelevant(topicsDock, publishing_->toggle()->isChecked());
        if (world.datasetConfig && std::ranges::any_of(configSections(), [&](const ConfigSection& section) {
                return section.path.starts_with("detect") && world.datasetConfig->has(section.path);
            }))
            PanelLayout::setRelevant(detectDock, true);
        if (world.road)
            PanelLayout::reveal(roadDock);
    });
    connect(publishing_->toggle(), &QAction::triggered, this, [topicsDock](bool on) {
        if (on)
            PanelLayout::reveal(topicsDock);
    });
    connect(coverageDock, &QDockWidget::visibilityChanged, coverage, &CoveragePanel::setDockVisible);
    connect(problems, &ProblemsPanel::listed, problemsDock, [problemsDock](int, int serious) {
        problemsDock->setWindowTitle(serious > 0 ? QString("Problems (%1)").arg(serious) : "Problems");
    });
    const auto revealer = [](QDockWidget* dock) { return [dock] { PanelLayout::reveal(dock); }; };
    connect(&workspace_, &Workspace::opened, previews, [previews](bool anotherFile) {
        if (anotherFile)
            previews->setFocus();
    });
    connect(cloudDock, &QDockWidget::visibilityChanged, cloud, &CloudPanel::setDockVisible);
    connect(exportDock, &QDockWidget::visibilityChanged, exports, &ExportPanel::setDockVisible);
    connect(sourceDock, &QDockWidget::visibilityChanged, &notices, &NoticeBar::setSourceSeen);
    connect(files_, &FileActions::exportWanted, this, revealer(exportDock));
    connect(&notices, &NoticeBar::fileWanted, files_, &FileActions::open);
    connect(&workspace_, &Workspace::fieldWanted, this, revealer(inspectorDock));
    connect(&workspace_, &Workspace::sourceWanted, this, revealer(sourceDock));
    connect(&notices, &NoticeBar::argumentsWanted, this, revealer(argumentsDock));
    connect(files_, &FileActions::worldWanted, arguments, &ArgumentsPanel::chooseWorld);
    connect(problems, &ProblemsPanel::needsAttention, this, revealer(problemsDock));
    connect(problems, &ProblemsPanel::listed, status, &StatusStrip::showTally);
    connect(status, &StatusStrip::tallyClicked, this, revealer(problemsDock));
    connect(&workspace_.opener(), &DocumentLoader::refused, this, [this, argumentsDock] {
        if (!workspace_.opener().failed()->needs.arguments.empty())
            PanelLayout::reveal(argumentsDock);
    });
    addCommand(findChild<QMenu*>("edit menu"), {"search", "&Find in the models", {QKeySequence::Find}},
               [tree, treeDock] {
                   PanelLayout::reveal(treeDock);
                   tree->startSearch();
               });
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu("&View");
    view->setToolTipsVisible(true);
    addCommand(view,
               {"command palette",
                "Find a co&mmand…",
                {Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::CTRL | Qt::Key_K},
                "",
                "search"},
               [this] {
                   finishTyping();
                   openDialog(new CommandPalette(*this));
               });
    view->addSeparator();
    panels_->fillMenu(*view);
    view->addSeparator();
    addToggle(view, {"light theme", "&Light theme", {Qt::CTRL | Qt::SHIFT | Qt::Key_L}}, [](bool light) {
        setPreference("theme", light ? "light" : "dark");
        theme::apply(light ? theme::Mode::Light : theme::Mode::Dark);
    })->setChecked(theme::mode() == theme::Mode::Light);
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu("&Help");
    showManual_ = addCommand(help, {"manual", "&Manual", {Qt::Key_F1}}, [this] {
        if (!manual_)
            manual_ = std::make_unique<ManualWindow>();
        manual_->show();
        manual_->raise();
        manual_->activateWindow();
    });
    help->addAction("&About Rigsight", this, [this] {
        QMessageBox::about(this, "About Rigsight",
                           "Rigsight " + qt(programVersion()) +
                               "\nA workbench for the sensors on a robot model.\nApache License 2.0");
    });
}

void MainWindow::showState() {
    const Document* document = workspace_.document();
    // Qt replaces "[*]" with its mark for unsaved edits, so a literal one is doubled.
    setWindowTitle(document
                       ? qt(document->file().filename().string()).replace("[*]", "[*][*]") + "[*] – Rigsight"
                       : "Rigsight[*]");
    setWindowModified(workspace_.isModified());
    const DocumentLoader::Attempt* failed = workspace_.opener().failed();
    const bool working = document || workspace_.isOpening() || (failed && !failed->needs.arguments.empty());
    pages_->setCurrentWidget(playsDataset_ ? dataset_ : pages_->widget(working ? 1 : 0));
    toolbar_->setVisible(working && !playsDataset_);
}

bool MainWindow::event(QEvent* event) {
    // Space plays the motion, unless a button or combo box has the focus.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        (qobject_cast<QAbstractButton*>(focusWidget()) || qobject_cast<QComboBox*>(focusWidget()))) {
        event->accept();
        return true;
    }
    // Makes F1 work in the window's dialogs too.
    if (event->type() == QEvent::ChildPolished && showManual_)
        if (auto* dialog = qobject_cast<QDialog*>(static_cast<QChildEvent*>(event)->child()))
            dialog->addAction(showManual_);
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayLeaveDocument(this, workspace_));
    setPreference("geometry", saveGeometry());
    panels_->remember();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() && event->mimeData()->urls().front().isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Opening is deferred, or a question about unsaved edits would block the program that the file was
    // dragged from.
    QMetaObject::invokeMethod(
        this,
        [this, file = event->mimeData()->urls().front().toLocalFile(),
         isMesh = !draggedMeshIn(*event->mimeData()).isEmpty()] {
            if (isMesh && workspace_.isReady())
                importMeshFile(this, workspace_, file, std::nullopt);
            else
                files_->open(file);
        },
        Qt::QueuedConnection);
}

} // namespace rigsight
