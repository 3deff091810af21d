#include "widgets/panels/targets/migrate_dialog.h"

#include "core/edits/migration/migration.h"
#include "core/text/diff.h"
#include "widgets/common/prompts.h"
#include "widgets/common/theme.h"
#include "widgets/panels/targets/target_choices.h"

namespace rigsight {

MigrateDialog::MigrateDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      target_(newTargetBox("migrate target", "The release of Gazebo and ROS to migrate to")),
      apply_(newButton("apply migration", "Migrate", [this] { apply(); })),
      migrator_([this](const Diagnostic& reason) { diff_->setPlainText(qt(reason.text())); }) {
    setWindowTitle("Migrate");
    resize(900, 640);
    diff_->setReadOnly(true);
    notes_->setWordWrap(true);
    notes_->setIconSize({16, 16});
    notes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const std::string& own = workspace.world().target;
    target_->setCurrentIndex(
        target_->findData(qt(workspace.target().name == own ? "harmonic" : workspace.target().name)));
    QHBoxLayout* choice = rowIn(nullptr, {plainLabel("From " + qt(findTarget(own)->title) + " to"), target_});
    choice->addStretch();
    QHBoxLayout* buttons = rowIn(nullptr, {newButton("", "Cancel", [this] { reject(); }), apply_});
    buttons->insertWidget(0, plainLabel("Nothing is written until you save.", "muted"), 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(choice);
    column->addWidget(diff_, 3);
    column->addWidget(notes_, 1);
    column->addLayout(buttons);
    apply_->setDefault(true);
    connect(target_, &QComboBox::currentIndexChanged, this, &MigrateDialog::preview);
    preview();
}

void MigrateDialog::preview() {
    apply_->setEnabled(false);
    notes_->clear();
    migrator_.request(0, [this, &target = *targetIn(*target_), before = *workspace_.document()] {
        Diagnostics notes;
        Document after = before.textOnly();
        after.apply(migrate(after, target, notes));
        std::string diff;
        for (const FileId id : after.sources().modifiedFiles())
            diff += unifiedDiff(after.sources().file(id).path().filename().string(),
                                id < before.sources().size() ? before.sources().file(id).text() : "",
                                after.sources().file(id).text());
        return [this, notes, diff] {
            diff_->setCode(diff.empty() ? "Nothing needs to change." : codeOf(diff),
                           Highlighter::Language::Diff);
            for (const Diagnostic& note : notes)
                new QListWidgetItem(theme::icon(note.severity),
                                    qt(fs::path(note.where.file).filename().string() + "   " + note.message),
                                    notes_);
            notes_->setVisible(!notes.empty());
            apply_->setEnabled(!diff.empty());
        };
    });
}

void MigrateDialog::apply() {
    const Target& target = *targetIn(*target_);
    const auto refusal = workspace_.edit([&target](const Document& document, EditConsent) {
        Diagnostics shownAlready;
        return migrate(document, target, shownAlready);
    });
    if (refusal)
        return tell(this, *refusal);
    workspace_.chooseTarget(target);
    accept();
}

} // namespace rigsight
