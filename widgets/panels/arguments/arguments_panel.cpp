#include "widgets/panels/arguments/arguments_panel.h"

#include "core/base/text.h"
#include "core/document/branches.h"
#include "core/document/document.h"
#include "core/edits/project/project_edits.h"
#include "widgets/common/prompts.h"

#include <QFileDialog>

namespace rigsight {
namespace {

using Surroundings = ReadOptions::Surroundings;

} // namespace

ArgumentsPanel::ArgumentsPanel(Workspace& workspace) : workspace_(workspace) {
    setObjectName("arguments");
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, &ArgumentsPanel::refresh);
    connect(&workspace, &Workspace::changed, this, &ArgumentsPanel::refresh);
    connect(&workspace, &Workspace::changed, this, &ArgumentsPanel::offerHiddenSensors);
    connect(&workspace, &Workspace::opened, this, &ArgumentsPanel::offerHiddenSensors);
    refresh();
}

void ArgumentsPanel::offerHiddenSensors() {
    if (!workspace_.document() || workspace_.world().needs.arguments.empty())
        return finder_.cancel();
    finder_.request(400, [this, document = *workspace_.document()] {
        return [this, hidden = hiddenSensorsOf(document)] {
            for (QWidget* old : hidden_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
                old->hide();
                old->deleteLater();
            }
            for (const HiddenSensors& each : hidden) {
                hidden_->layout()->addWidget(wrappedLabel("Hidden: " + qt(each.text()), "muted"));
                hidden_->layout()->addWidget(
                    newButton("show hidden sensors", "Show " + qt(counted(each.names.size(), "more sensor")),
                              [this, each] {
                                  change([&](ReadOptions& options) {
                                      for (const auto& [input, value] : each.changes)
                                          options.arguments[input] = value;
                                  });
                              }));
            }
        };
    });
}

void ArgumentsPanel::refresh() {
    if (workspace_.isOpening())
        return;
    const DocumentLoader::Attempt* failed = workspace_.opener().failed();
    const ReadOptions given = workspace_.lastOptions();
    const ReadOptions inForce =
        failed || !workspace_.document() ? given : optionsInForce(*workspace_.document());
    XacroNeeds needs = failed ? failed->needs : workspace_.world().needs;
    if (failed && failed->sameFile) // the failed read may have stopped before it met every argument
        for (const XacroNeeds::Parameter& argument : workspace_.world().needs.arguments)
            needs.noteArgument(argument);
    for (const auto& entry : inForce.arguments)
        needs.noteArgument({entry.first});
    QStringList names;
    for (const XacroNeeds::Parameter& argument : needs.arguments)
        names << qt(argument.name);

    if (const QStringList wanted = names + QStringList(qt(workspace_.lastFile()));
        std::exchange(shown_, wanted) != wanted) {
        QVBoxLayout* page = newPageIn(*this);
        page->addWidget(wrappedLabel(qt(fs::path(workspace_.lastFile()).filename().string()), "title"));
        page->addWidget(wrappedLabel("These are remembered for this file, and do not change it.", "muted"));
        page->addWidget(hidden_ = new QWidget);
        stackIn(hidden_, {}, -1);
        addArguments(*page, names);
        addPaths(*page);
        addWorld(*page);
        page->addStretch();
    }
    for (const auto& [name, fallback] : needs.arguments) {
        QLineEdit* field = fields_.at(name);
        const QString unset = qt(inForce.arguments.contains(name) ? inForce.arguments.at(name) : fallback);
        field->setPlaceholderText(unset.isEmpty() ? "empty" : unset);
        if (!field->isModified())
            field->setText(given.arguments.contains(name) ? qt(given.arguments.at(name)) : "");
    }
    paths_->clear();
    for (const fs::path& folder : inForce.searchPaths) {
        auto* row = new QListWidgetItem(qt(folder.string()), paths_);
        const bool own = std::ranges::count(given.searchPaths, folder) > 0;
        row->setToolTip(tooltipOf(folder.string() + (own ? "" : "\nFrom the project file")));
        row->setFlags(own ? row->flags() : Qt::ItemFlags());
    }
    paths_->setVisible(paths_->count() > 0);
    paths_->setFixedHeight(std::min(paths_->count(), 6) * (fontMetrics().height() + 8) + 2);
    world_->setItemText(2, inForce.surroundings == Surroundings::WorldFile
                               ? qt(inForce.worldFile.filename().string())
                               : "A world file…");
    world_->setCurrentIndex(world_->findData(static_cast<int>(inForce.surroundings)));
    world_->setEnabled(failed || !workspace_.world().declared ||
                       inForce.surroundings == Surroundings::WorldFile);
    keep_->setEnabled(!failed && workspace_.document());
}

void ArgumentsPanel::addArguments(QVBoxLayout& page, const QStringList& names) {
    auto* section = new Section("xacro arguments and $VARIABLES");
    page.addWidget(section);
    fields_.clear();
    if (names.isEmpty())
        section->addRow("", wrappedLabel("This file has no xacro arguments.", "muted"));
    for (const QString& name : names) {
        QLineEdit* field = fields_[name.toStdString()] = newTextBox("argument " + name);
        // Argument names are often long and similar, so each gets a full row.
        section->addRow("", new ElidedLabel(name, ""));
        section->addRow("", field);
        onEdited(field, [this, field, key = name.toStdString()] {
            change([&](ReadOptions& options) {
                options.arguments.erase(key);
                if (!field->text().isEmpty())
                    options.arguments[key] = field->text().toStdString();
            });
        });
    }
}

void ArgumentsPanel::addPaths(QVBoxLayout& page) {
    auto* section = new Section("Search paths");
    page.addWidget(section);
    section->addRow("", wrappedLabel("Folders that hold packages and models.", "muted"));
    section->addRow("", paths_ = withName("paths", new QListWidget));
    paths_->setTextElideMode(Qt::ElideLeft);
    paths_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* add = newButton("add path", "Add…", [this] {
        const QString folder = QFileDialog::getExistingDirectory(
            window(), "Add a search path", qt(fs::path(workspace_.lastFile()).parent_path().string()));
        if (!folder.isEmpty())
            change([&](ReadOptions& options) { options.searchPaths.emplace_back(folder.toStdString()); });
    });
    QPushButton* remove = newButton("remove path", "Remove", [this] {
        const fs::path folder = paths_->currentItem()->text().toStdString();
        change([&](ReadOptions& options) { std::erase(options.searchPaths, folder); });
    });
    remove->setEnabled(false);
    connect(paths_, &QListWidget::currentRowChanged, remove,
            [remove](int row) { remove->setEnabled(row >= 0); });
    auto* buttons = new QWidget;
    rowIn(buttons, {add, remove})->addStretch();
    section->addRow("", buttons);
}

void ArgumentsPanel::addWorld(QVBoxLayout& page) {
    auto* section = new Section("World");
    page.addWidget(section);
    world_ = newChoice("world", "The world in which a standalone model is placed",
                       {{"The bundled stage", static_cast<int>(Surroundings::Stage)},
                        {"Nothing", static_cast<int>(Surroundings::Nothing)},
                        {"", static_cast<int>(Surroundings::WorldFile)}});
    world_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    section->addRow("World", world_);
    connect(world_, &QComboBox::activated, this, [this] {
        const auto chosen = static_cast<Surroundings>(world_->currentData().toInt());
        if (chosen == Surroundings::WorldFile)
            return chooseWorld();
        change([chosen](ReadOptions& options) {
            options.surroundings = chosen;
            options.worldFile.clear();
        });
    });
    keep_ = newButton("keep in project", "Keep in a project file", [this] {
        editOrShowError(window(), workspace_,
                        [](const Document& document, EditConsent) { return keepOptionsInProject(document); });
    });
    keep_->setToolTip(tooltipOf("The command line and your colleagues then get the same settings."));
    page.addSpacing(14);
    page.addWidget(keep_, 0, Qt::AlignLeft);
}

void ArgumentsPanel::chooseWorld() {
    const QString file = QFileDialog::getOpenFileName(
        window(), "Place the model in a world", qt(fs::path(workspace_.lastFile()).parent_path().string()),
        "Worlds (*.sdf *.world *.xacro *.road.yaml);;All files (*)");
    if (file.isEmpty())
        return refresh();
    change([&](ReadOptions& options) {
        options.surroundings = Surroundings::WorldFile;
        options.worldFile = file.toStdString();
    });
}

void ArgumentsPanel::change(const std::function<void(ReadOptions&)>& alter) {
    ReadOptions options = workspace_.lastOptions();
    alter(options);
    if (!workspace_.lastFile().empty())
        retryOrAsk(window(), workspace_, options);
}

} // namespace rigsight
