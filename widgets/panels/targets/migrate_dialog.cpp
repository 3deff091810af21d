#include "widgets/panels/targets/migrate_dialog.h"

#include "core/edits/migration/migration.h"
#include "core/text/diff.h"
#include "widgets/common/controls.h"
#include "widgets/common/latest_job.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/panels/source/code_view.h"
#include "widgets/panels/targets/target_choices.h"
#include "widgets/session/workspace.h"

#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

namespace rigsight {

MigrateDialog::MigrateDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      target_(newTargetBox("migrate target", "The release of Gazebo and ROS to migrate to")),
      diff_(new CodeView(false)),
      notes_(new QListWidget),
      apply_(new QPushButton("Migrate")),
      migrator_(
          new LatestJob([this](const Diagnostic& reason) { diff_->setPlainText(qt(reason.text())); }, this)) {
    setWindowTitle("Migrate");
    resize(900, 640);
    diff_->setObjectName("diff");
    diff_->setReadOnly(true);
    notes_->setObjectName("paths");
    notes_->setWordWrap(true);
    notes_->setIconSize({16, 16});
    notes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    apply_->setObjectName("apply migration");
    const std::string& own = workspace.world().target;
    target_->setCurrentIndex(
        target_->findData(qt(workspace.target().name == own ? "harmonic" : workspace.target().name)));
    auto* cancel = new QPushButton("Cancel");
    auto* choice = new QHBoxLayout;
    choice->addWidget(plainLabel(QString("From %1 to").arg(qt(findTarget(own)->title))));
    choice->addWidget(target_);
    choice->addStretch();
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(plainLabel("Nothing is written until you save.", "muted"), 1);
    buttons->addWidget(cancel);
    buttons->addWidget(apply_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(choice);
    column->addWidget(diff_, 3);
    column->addWidget(notes_, 1);
    column->addLayout(buttons);
    apply_->setDefault(true);
    connect(target_, &QComboBox::currentIndexChanged, this, &MigrateDialog::preview);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(apply_, &QPushButton::clicked, this, &MigrateDialog::apply);
    preview();
}

void MigrateDialog::preview() {
    apply_->setEnabled(false);
    notes_->clear();
    migrator_->request(
        [this, &target = *targetIn(*target_), before = *workspace_.document()]() -> LatestJob::Delivery {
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
                    new QListWidgetItem(
                        theme::icon(note.severity),
                        qt(fs::path(note.where.file).filename().string() + "   " + note.message), notes_);
                notes_->setVisible(!notes.empty());
                apply_->setEnabled(!diff.empty());
            };
        },
        0);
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
