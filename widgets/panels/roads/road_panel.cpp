#include "widgets/panels/roads/road_panel.h"

#include "core/document/document.h"
#include "core/edits/project/motion_edits.h"
#include "core/model/kinematics/placement.h"
#include "core/roads/road_reader.h"
#include "core/roads/section_builder.h"
#include "widgets/common/prompts.h"

#include <QFileDialog>
#include <QRandomGenerator>

namespace rigsight {

RoadPanel::RoadPanel(Workspace& workspace, QAction* newRoad) : workspace_(workspace) {
    auto* empty = new QWidget;
    QPushButton* create = newButton("", newRoad->text().remove('&'), [newRoad] { newRoad->trigger(); });
    stackIn(empty, {plainLabel("This world is not made from a road file.", "muted"), create}, 10)
        ->setAlignment(Qt::AlignCenter);
    pages_->addWidget(empty);

    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setUniformItemSizes(true);
    QSplitter* parts = newSplitter({list_, form_, view_}, {210, 280, 600});
    parts->setStretchFactor(2, 1);
    auto* page = new QWidget;
    stackIn(page, {newBar(), parts, fault_})->setStretch(1, 1);
    pages_->addWidget(page);
    stackIn(this, {pages_});

    connect(&workspace, &Workspace::changed, this, &RoadPanel::showRoad);
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (!anotherFile)
            return;
        list_->setCurrentRow(0);
        view_->fit();
    });
    connect(&workspace.live(), &LiveView::moved, this, &RoadPanel::showRobots);
    connect(list_, &QListWidget::currentRowChanged, this, &RoadPanel::showChosen);
    connect(view_, &RoadTopView::chosen, this, [this](int section) { list_->setCurrentRow(section + 1); });
}

QWidget* RoadPanel::newBar() {
    using enum RoadChange::Kind;
    QToolBar* bar = newPanelBar(Qt::ToolButtonTextBesideIcon);
    QMenu* kinds = addMenuButton(*bar, "add", "Add section");
    for (const SectionKind& kind : sectionKinds())
        addCommand(kinds, {"add " + qt(kind.type), qt(kind.title)}, [this, &kind] {
            const int place = chosen() < 0 ? editable() : std::min(chosen() + 1, editable());
            change({{Add, {"sections", static_cast<size_t>(place)}, kind.exampleText()}}, place);
        });
    remove_ = addCommand(bar, {.name = "remove section", .text = "Remove", .icon = "delete"}, [this] {
        change({{Remove, {"sections", static_cast<size_t>(chosen())}}}, std::min(chosen(), editable() - 2));
    });
    up_ = addCommand(bar, {"earlier", "Earlier"}, [this] { moveBy(-1); });
    down_ = addCommand(bar, {"later", "Later"}, [this] { moveBy(1); });
    bar->addSeparator();
    addCommand(bar, {"random", "Random road", {}, "Replaces all the sections"}, [this] {
        change({{Set, {"random", "seed"}, std::to_string(QRandomGenerator::global()->bounded(100'000))}}, -1);
    });
    QMenu* robots = addMenuButton(*bar, "model", "Put a robot on it");
    robot_ = bar->actions().back();
    addCommand(robots, {"sample car", "The sample car"}, [this] {
        editOrShowError(this, workspace_,
                        [](const Document& document, EditConsent) { return putSampleCarOnRoad(document); });
        list_->setFocus();
    });
    addCommand(robots, {"own robot", "Choose a file…"}, [this] { chooseRobot(); });
    return bar;
}

int RoadPanel::editable() const {
    return static_cast<int>(sectionsOf(roadEntryIn(*workspace_.document())).size());
}

void RoadPanel::showRoad() {
    const std::shared_ptr<const Road>& road = workspace_.world().road;
    pages_->setCurrentIndex(road ? 1 : 0);
    view_->setRoad(road);
    if (!road)
        return;
    const QSignalBlocker quiet(list_);
    const int rows = static_cast<int>(road->sections.size()) + 1;
    while (list_->count() > rows)
        delete list_->takeItem(rows);
    while (list_->count() < rows)
        list_->addItem("");
    list_->item(0)->setText(QString("Whole road   %1 m").arg(road->length(), 0, 'f', 1));
    for (int i = 0, own = editable(); const RoadSection& section : road->sections) {
        const QString title =
            i < own ? qt(std::ranges::find(sectionKinds(), section.type, &SectionKind::type)->title)
                    : "Closes the loop";
        list_->item(i + 1)->setText(
            QString("%1   %2   %3 m").arg(i).arg(title).arg(section.middle.length(), 0, 'f', 2));
        ++i;
    }
    list_->setCurrentRow(chosen() + 1);
    showChosen();
    showRobots();
}

void RoadPanel::showChosen() {
    if (!workspace_.world().road)
        return;
    const Document& document = *workspace_.document();
    const RoadEntry top = roadEntryIn(document);
    const std::vector<Yaml> sections = sectionsOf(top);
    const int section = chosen();
    const bool own = section >= 0 && std::cmp_less(section, sections.size());
    const bool alone = isRoadFile(document.sources().file(document.mainFile()).path());
    const auto changer = [this](const RoadChange& one) { return change({one}, chosen()); };
    std::vector<RoadForm::Part> parts;
    if (own) {
        const SectionKind& kind = kindOfSection(sections[section]);
        parts.push_back({qt(kind.title),
                         {"sections", static_cast<size_t>(section)},
                         sections[section],
                         kind.allFields(),
                         changer});
    } else {
        if (!alone)
            parts.push_back({"Drive the lane",
                             {"drive"},
                             driveIn(document),
                             driveFields(),
                             [this](const RoadChange& one) { return changeDriving(one); }});
        parts.push_back({"Road", {}, top.yaml(), roadFields(), changer});
        parts.push_back({"Along the whole road", {}, top.yaml(), objectFields(), changer});
    }
    form_->setParts(parts);
    view_->setChosen(section);
    remove_->setEnabled(own && sections.size() > 1);
    up_->setEnabled(own && section > 0);
    down_->setEnabled(own && std::cmp_less(section + 1, sections.size()));
    robot_->setVisible(alone);
    const Diagnostics& problems = document.snapshot().problems;
    const auto crossing = std::ranges::find(problems, "road-crosses", &Diagnostic::code);
    showFault(crossing == problems.end() ? "" : sentenceFrom(crossing->message));
}

void RoadPanel::showRobots() {
    const World& world = workspace_.world();
    if (!world.road)
        return;
    const Placement placement = place(world, workspace_.live().baseOverrides());
    std::vector<QTransform> robots;
    for (size_t i = 0; i < world.models.size(); ++i)
        if (const auto pose = xyzRpyOf(placement.worldFromModel[i]);
            world.models[i].tree > 0 && world.models[i].parent == none)
            robots.push_back(QTransform().translate(pose[0], pose[1]).rotateRadians(pose[5]));
    view_->setRobots(std::move(robots));
}

void RoadPanel::showFault(const QString& text) {
    fault_->setText(text);
    fault_->setVisible(!text.isEmpty());
}

bool RoadPanel::edit(const EditMaker& make) {
    const auto refusal = workspace_.edit(make);
    if (refusal)
        showFault(sentenceFrom(refusal->message));
    return !refusal;
}

bool RoadPanel::change(const std::vector<RoadChange>& changes, int section) {
    if (!edit([changes](const Document& document, EditConsent) { return changeRoad(document, changes); }))
        return false;
    list_->setCurrentRow(section + 1);
    return true;
}

bool RoadPanel::changeDriving(const RoadChange& change) {
    const std::pair assignment(std::get<std::string>(change.path.back()), change.kind == RoadChange::Kind::Set
                                                                              ? std::optional(change.value)
                                                                              : std::nullopt);
    return edit([=](const Document& document, EditConsent) { return changeDrive(document, {assignment}); });
}

void RoadPanel::moveBy(int step) {
    change({{RoadChange::Kind::Move,
             {"sections", static_cast<size_t>(chosen())},
             std::to_string(chosen() + step)}},
           chosen() + step);
}

void RoadPanel::chooseRobot() {
    const QString folder = qt(workspace_.document()->file().parent_path().string());
    const QString file = QFileDialog::getOpenFileName(this, "Choose a robot", folder,
                                                      "Robots (*.sdf *.urdf *.xacro);;All files (*)");
    if (!file.isEmpty())
        editOrShowError(this, workspace_,
                        [robot = file.toStdString()](const Document& document, EditConsent) {
                            return putRobotOnRoad(document, robot);
                        });
    list_->setFocus(); // where Space starts the drive
}

} // namespace rigsight
