#include "widgets/panels/targets/problems_panel.h"

#include "core/base/text.h"
#include "core/edits/migration/fixes.h"
#include "core/edits/migration/migration.h"
#include "widgets/common/prompts.h"
#include "widgets/common/theme.h"

#include <QScrollBar>

namespace rigsight {

namespace {

constexpr size_t mostRows = 200;

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : workspace_(workspace), checker_([this](const Diagnostic& reason) { listRefusal(reason); }) {
    showIn(list_, nullptr, Qt::ScrollBarAsNeeded);
    QToolBar* bar = newPanelBar(Qt::ToolButtonTextBesideIcon);
    addStretch(*bar);
    fixAll_ = addCommand(bar, {"fix all", "Fix all", {}, "Apply every safe fix, as one undo step"},
                         [this] { fixAllThatCan(); });
    stackIn(this, {bar, list_});

    connect(&workspace, &Workspace::changed, this, [this] { check(false); });
    connect(&workspace, &Workspace::targetChanged, this, [this] { check(false); });
    connect(&workspace, &Workspace::opened, this, [this] { check(true); });
    connect(&workspace, &Workspace::refused, this, [this](const Diagnostic& reason) {
        listRefusal(reason);
        Q_EMIT needsAttention();
    });
    connect(&workspace.opener(), &DocumentLoader::refused, this, &ProblemsPanel::listRefusal);
    offerFixes();
}

ProblemsPanel::~ProblemsPanel() = default;

void ProblemsPanel::check(bool newlyOpened) {
    if (!workspace_.document())
        return;
    fresh_ = false;
    offerFixes();
    checker_.request(newlyOpened ? 0 : 400,
                     [this, document = *workspace_.document(), &target = workspace_.target()] {
                         return [this, problems = problemsOf(document, target)] {
                             fresh_ = true;
                             list(problems);
                         };
                     });
}

void ProblemsPanel::listRefusal(const Diagnostic& reason) {
    std::vector<Problem> problems = problems_;
    problems.insert(problems.begin(), {reason});
    list(std::move(problems));
}

void ProblemsPanel::list(std::vector<Problem> problems) {
    const int scrolled = list_->verticalScrollBar()->value();
    problems_ = std::move(problems);
    std::ranges::stable_sort(problems_, std::greater{}, &Problem::severity);
    // The group with the most severe problem comes first.
    std::vector<std::pair<std::string, std::vector<const Problem*>>> groups;
    for (const Problem& problem : std::span(problems_).first(std::min(problems_.size(), mostRows))) {
        const std::string id = problem.subject.kind == Entity::Kind::Sensor ? problem.subject.id : "";
        const auto group = std::ranges::find(groups, id, &decltype(groups)::value_type::first);
        (group == groups.end() ? groups.emplace_back(id, std::vector<const Problem*>()) : *group)
            .second.push_back(&problem);
    }

    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(8, 2, 8, 6);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    fixButtons_.clear();
    const auto addLine = [&](QWidget* label) { grid->addWidget(label, grid->rowCount(), 0, 1, -1); };
    for (const auto& [id, members] : groups) {
        const Sensor* sensor = workspace_.world().findSensor(id);
        QLabel* heading = plainLabel(sensor ? qt(workspace_.world().shortName(*sensor)) : "Model and world");
        heading->setStyleSheet("font-weight: bold");
        addLine(heading);
        for (const Problem* problem : members)
            addRow(*grid, *problem);
    }
    if (problems_.empty())
        addLine(plainLabel("Nothing is wrong for " + qt(workspace_.target().title) + ".", "muted"));
    if (problems_.size() > mostRows)
        addLine(plainLabel(qt(counted(problems_.size() - mostRows, "more problem")) +
                               "; 'rigsight check' lists all.",
                           "muted"));
    grid->setRowStretch(grid->rowCount(), 1);
    if (QWidget* old = list_->takeWidget()) // one of its buttons may be the caller
        old->deleteLater();
    list_->setWidget(page);
    list_->verticalScrollBar()->setValue(scrolled);
    offerFixes();
    Q_EMIT listed(static_cast<int>(problems_.size()),
                  static_cast<int>(std::ranges::count_if(
                      problems_, [](const Problem& problem) { return problem.severity != Severity::Note; })));
}

void ProblemsPanel::addRow(QGridLayout& grid, const Problem& problem) {
    const int row = grid.rowCount();
    const auto addLink = [&](int column, const QString& text, const std::function<void()>& follow) {
        auto* link = new QToolButton;
        link->setAutoRaise(true);
        link->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        link->setText(QString(text).replace("&", "&&"));
        connect(link, &QToolButton::clicked, this, follow);
        grid.addWidget(link, row, column, Qt::AlignLeft);
        return link;
    };
    QToolButton* title = addLink(0, qt(titleOf(problem)), [this, problem] { goTo(problem); });
    title->setObjectName("problem " + qt(problem.code));
    title->setIcon(theme::icon(problem.severity));
    title->setToolTip(tooltipOf(problem.text()));

    const Sensor* sensor = workspace_.world().findSensor(problem.subject.id);
    const auto readable = [&](std::string text) {
        if (const std::string name = sensor ? workspace_.world().shortName(*sensor) + ": " : "";
            text.starts_with(name))
            text.erase(0, name.size());
        QString shown = qt(sensor ? withFieldLabels(text, *sensor) : text);
        return shown.left(1).toUpper() + shown.mid(1);
    };
    grid.addWidget(
        wrappedLabel(readable(problem.message) + "." +
                     (problem.fix.title.empty() ? "" : " Fix: " + readable(problem.fix.title) + ".")),
        row, 1);
    const bool inOneFile = std::ranges::all_of(problems_, [&](const Problem& other) {
        return other.where.line <= 0 || other.where.file == problem.where.file;
    });
    const QString file = fontMetrics().elidedText(qt(fs::path(problem.where.file).filename().string()),
                                                  Qt::ElideMiddle, fontMetrics().averageCharWidth() * 22);
    if (problem.where.line > 0)
        addLink(2, (inOneFile ? "Line " : file + ":") + QString::number(problem.where.line),
                [this, where = problem.where] {
                    Q_EMIT workspace_.sourceWanted(workspace_.texts().spanOfLine(where));
                })
            ->setToolTip(tooltipOf(problem.where.file));
    if (problem.fix.title.empty())
        return;
    const auto fix = [this, problem] {
        editOrShowError(
            window(), workspace_,
            [problem, &target = workspace_.target()](const Document& document, EditConsent consent) {
                return applyFix(document, target, problem, consent);
            });
    };
    fixButtons_.push_back(newButton("fix " + qt(problem.code), "Fix", fix));
    grid.addWidget(fixButtons_.back(), row, 3);
}

void ProblemsPanel::goTo(const Problem& problem) {
    if (problem.subject.kind == Entity::Kind::Nothing) {
        if (problem.where.line > 0)
            Q_EMIT workspace_.sourceWanted(workspace_.texts().spanOfLine(problem.where));
        return;
    }
    if (problem.subject.kind == Entity::Kind::Sensor)
        workspace_.selectStream(problem.subject.id);
    else
        workspace_.select(problem.subject);
    Q_EMIT workspace_.fieldWanted(qt(problem.field));
}

void ProblemsPanel::offerFixes() {

    const auto fixable =
        std::ranges::count_if(problems_, [](const Problem& problem) { return !problem.fix.title.empty(); });
    for (QPushButton* fix : fixButtons_)
        fix->setEnabled(fresh_);
    fixAll_->setEnabled(fresh_ && fixable > 0);
    fixAll_->setIconText(fixable > 0 ? QString("Fix all %1").arg(fixable) : "Fix all");
}

void ProblemsPanel::fixAllThatCan() {
    editOrShowError(
        window(), workspace_, [&target = workspace_.target()](const Document& document, EditConsent consent) {
            Diagnostics told;
            Edit edit = fixAllAndBridge(document, target, [](const Problem&) { return true; }, consent, told);
            if (const auto left = std::count_if(told.begin(), told.end(), [](const Diagnostic& line) {
                    return line.severity == Severity::Warning;
                }))
                edit.remarks.push_back("confirmation is needed for " + counted(left, "problem") +
                                       "; use each one's own Fix button");
            return edit;
        });
}

} // namespace rigsight
