#include "widgets/targets/problems_panel.h"

#include "core/base/text.h"
#include "core/document/fixes.h"
#include "core/document/migration.h"
#include "widgets/controls.h"
#include "widgets/latest_job.h"
#include "widgets/prompts.h"
#include "widgets/session/workspace.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QListWidget>
#include <QScrollBar>
#include <QToolBar>
#include <QVBoxLayout>

namespace rigsight {

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : workspace_(workspace),
      list_(new QListWidget),
      checker_(new LatestJob([this](const Diagnostic& reason) { listRefusal(reason); }, this)) {
    list_->setObjectName("problems");
    list_->setWordWrap(true);
    list_->setIconSize({16, 16});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    QToolBar* bar = newPanelBar();
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fix_ = addCommand(bar, "fix", "Fix", {}, [this] {
        editOrTell(window(), workspace_,
                   [problem = *current(), &target = workspace_.target()](const Document& document,
                                                                         EditConsent consent) {
                       return applyFix(document, target, problem, consent);
                   });
    });
    addStretch(*bar);
    fixAll_ = addCommand(
        bar, "fix all", "Fix all", {}, [this] { fixAllThatCan(); },
        "Those that have a safe fix, as one step of undo");
    stackIn(this, {bar, list_});

    connect(&workspace, &Workspace::changed, this, [this] { check(false); });
    connect(&workspace, &Workspace::targetChanged, this, [this] { check(false); });
    connect(&workspace, &Workspace::opened, this, [this] { check(true); });
    connect(&workspace, &Workspace::refused, this, [this](const Diagnostic& reason) {
        listRefusal(reason);
        Q_EMIT needsAttention();
    });
    connect(&workspace.opener(), &Opener::refused, this, &ProblemsPanel::listRefusal);
    connect(list_, &QListWidget::currentRowChanged, this, &ProblemsPanel::offerFixes);
    connect(list_, &QListWidget::clicked, this, &ProblemsPanel::goToCurrent);
    connect(list_, &QListWidget::activated, this, [this] {
        if (current())
            Q_EMIT workspace_.sourceWanted(workspace_.texts().spanOfLine(current()->where));
    });
    offerFixes();
}

ProblemsPanel::~ProblemsPanel() = default;

void ProblemsPanel::check(bool newlyOpened) {
    if (!workspace_.document())
        return;
    fresh_ = false;
    offerFixes();
    checker_->request(
        [this, newlyOpened, document = *workspace_.document(),
         &target = workspace_.target()]() -> LatestJob::Delivery {
            return [this, newlyOpened, problems = problemsOf(document, target)] {
                fresh_ = true;
                list(problems);
                if (newlyOpened && std::ranges::count(problems, Severity::Error, &Problem::severity) > 0)
                    Q_EMIT needsAttention();
            };
        },
        newlyOpened ? 0 : 400);
}

void ProblemsPanel::listRefusal(const Diagnostic& reason) {
    std::vector<Problem> problems = problems_;
    problems.insert(problems.begin(), {reason});
    list(std::move(problems));
}

void ProblemsPanel::list(std::vector<Problem> problems) {
    const int scrolled = list_->verticalScrollBar()->value();
    list_->clear();
    problems_ = std::move(problems);
    std::ranges::stable_sort(problems_, std::greater{}, &Problem::severity);
    for (const Problem& problem : problems_) {
        QString place = qt(fs::path(problem.where.file).filename().string());
        if (problem.where.line > 0)
            place += QString(":%1").arg(problem.where.line);
        auto* row =
            new QListWidgetItem(theme::icon(problem.severity), place + "   " + qt(problem.message), list_);
        row->setToolTip(
            tooltipOf(problem.text() + (problem.fix.title.empty() ? "" : "\nFix: " + problem.fix.title)));
    }
    if (problems_.empty())
        (new QListWidgetItem("  Nothing is wrong for " + qt(workspace_.target().title) + ".", list_))
            ->setFlags({});
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    offerFixes();
    Q_EMIT listed(static_cast<int>(problems_.size()),
                  static_cast<int>(std::ranges::count_if(
                      problems_, [](const Problem& problem) { return problem.severity != Severity::Note; })));
}

const Problem* ProblemsPanel::current() const {
    const auto row = static_cast<size_t>(list_->currentRow());
    return row < problems_.size() ? &problems_[row] : nullptr;
}

void ProblemsPanel::goToCurrent() {
    if (!current())
        return;
    const Problem problem = *current();
    if (problem.subject.kind == Entity::Kind::Nothing) {
        if (problem.where.line > 0)
            Q_EMIT workspace_.sourceWanted(workspace_.texts().spanOfLine(problem.where));
        return;
    }
    workspace_.select(problem.subject);
    Q_EMIT workspace_.fieldWanted(qt(problem.field));
}

void ProblemsPanel::offerFixes() {
    const std::string title = current() ? current()->fix.title : "";
    const auto fixable =
        std::ranges::count_if(problems_, [](const Problem& problem) { return !problem.fix.title.empty(); });
    fix_->setEnabled(fresh_ && !title.empty());
    fix_->setIconText(title.empty()
                          ? QString(current() ? "This has no safe fix" : "Select a problem to fix it")
                          : qt("Fix: " + title).replace("&", "&&"));
    fixAll_->setEnabled(fresh_ && fixable > 0);
    fixAll_->setIconText(fixable > 0 ? QString("Fix all %1").arg(fixable) : "Fix all");
}

void ProblemsPanel::fixAllThatCan() {
    editOrTell(
        window(), workspace_, [&target = workspace_.target()](const Document& document, EditConsent consent) {
            Diagnostics told;
            Edit edit = fixAllAndBridge(document, target, [](const Problem&) { return true; }, consent, told);
            if (const auto left = std::count_if(told.begin(), told.end(), [](const Diagnostic& line) {
                    return line.severity == Severity::Warning;
                }))
                edit.remarks.push_back(counted(left, "problem") + " would reach further; fix each by itself");
            return edit;
        });
}

} // namespace rigsight
