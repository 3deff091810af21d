#include "widgets/panels/library/library_panel.h"

#include "core/document/document.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/scene/library.h"
#include "widgets/common/theme.h"
#include "widgets/session/workspace.h"

namespace rigsight {
namespace {

constexpr int additionRole = Qt::UserRole;
constexpr int onLinkRole = Qt::UserRole + 1;

std::vector<Addition> additionsOf(const std::vector<LibraryItem>& items, bool lights) {
    std::vector<Addition> additions;
    for (const LibraryItem& item : items)
        if (item.isLight == lights)
            additions.push_back(additionOf(item));
    return additions;
}

} // namespace

LibraryPanel::LibraryPanel(Workspace& workspace) : workspace_(workspace) {
    list_->setHeaderHidden(true);
    list_->setIndentation(14);
    add_->setToolTip("Or double-click it");
    QHBoxLayout* footer = rowIn(nullptr, {add_});
    footer->addWidget(target_, 1);
    stackIn(this, {search_, list_}, 4, {6, 6, 4, 6})->addLayout(footer);
    connect(list_, &QTreeWidget::itemActivated, this, &LibraryPanel::addCurrent, Qt::QueuedConnection);
    connect(add_, &QPushButton::clicked, this, &LibraryPanel::addCurrent);
    connect(list_, &QTreeWidget::currentItemChanged, this, &LibraryPanel::showTarget);
    connect(search_, &QLineEdit::textChanged, this, [this] {
        for (QTreeWidgetItemIterator row(list_, QTreeWidgetItemIterator::NotHidden); *row; ++row)
            if ((*row)->parent() && (*row)->data(0, matchRole).toBool())
                return list_->setCurrentItem(*row);
        list_->setCurrentItem(nullptr);
        showTarget();
    });
    connect(search_, &QLineEdit::returnPressed, add_, &QPushButton::click);
    connect(&workspace, &Workspace::selectionChanged, this, &LibraryPanel::showTarget);
    connect(&workspace, &Workspace::opened, this, &LibraryPanel::relist);
    connect(&workspace, &Workspace::targetChanged, this, &LibraryPanel::relist);
    setFocusProxy(search_);
    connect(&workspace, &Workspace::presetsChanged, this, &LibraryPanel::relist);
    showTarget();
}

QTreeWidgetItem* LibraryPanel::addGroup(const QString& title, bool onLink,
                                        const std::vector<Addition>& additions) {
    auto* group = new QTreeWidgetItem(list_, {title});
    group->setFlags(Qt::ItemIsEnabled);
    for (const Addition& addition : additions) {
        auto* row = new QTreeWidgetItem(group, {addition.title});
        row->setIcon(0, theme::icon(addition.icon));
        row->setToolTip(0, addition.help);
        row->setData(0, additionRole, static_cast<int>(additions_.size()));
        row->setData(0, onLinkRole, onLink);
        additions_.push_back(addition);
    }
    filterTree(*list_, search_->text());
    return group;
}

void LibraryPanel::relist() {
    if (!workspace_.document())
        return;
    list_->clear();
    additions_.clear();
    // Users open a robot for its sensors and a world mostly for its props, so those groups start expanded.
    const bool inWorld = workspace_.world().declared;
    addGroup("Device presets", true, deviceAdditions(false))->setExpanded(!inWorld);
    addGroup("Generic sensors", true, sensorAdditions(workspace_, true));
    addGroup("Plugins", true, pluginAdditions(workspace_));
    addGroup("Markers", false, patternAdditions());
    addGroup("Props", false, additionsOf(bundledProps(), false))->setExpanded(inWorld);
    addGroup("Lights", false, additionsOf(bundledProps(), true))->setExpanded(inWorld);
    finder_.request(0, [this, options = optionsInForce(*workspace_.document())] {
        return [this, models = modelsOnSearchPaths(options)] {
            QTreeWidgetItem* group = addGroup("On the search paths", false, additionsOf(models, false));
            if (group->childCount() == 0)
                (new QTreeWidgetItem(group, {"None; see Arguments"}))->setFlags({});
        };
    });
}

void LibraryPanel::addCurrent() {
    if (!add_->isEnabled() || !workspace_.isReady())
        return;
    const Addition addition = additions_.at(list_->currentItem()->data(0, additionRole).toInt());
    addition.add(window(), workspace_);
}

void LibraryPanel::showTarget() {
    const QTreeWidgetItem* row = list_->currentItem();
    const bool chosen = row && row->data(0, additionRole).isValid();
    const auto link = enclosingEntitiesOf(workspace_.world(), workspace_.selection()).link;
    add_->setEnabled(chosen);
    if (!chosen)
        target_->setText(search_->text().isEmpty() ? "" : "Nothing matches");
    else if (!row->data(0, onLinkRole).toBool())
        target_->setText("to the world");
    else
        target_->setText(link ? "to " + qt(ownNameOf(workspace_.world(), *link)) : "Select a link first");
}

} // namespace rigsight
