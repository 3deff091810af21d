#include "widgets/problems_panel.h"

#include "core/document/document.h"
#include "core/source/element.h"
#include "widgets/session/workspace.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigsight {
namespace {

constexpr int fileRole = Qt::UserRole;
constexpr int lineRole = Qt::UserRole + 1;

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace) : workspace_(workspace) {
    setObjectName("problems");
    setWordWrap(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto listAndCall = [this](const Diagnostic* latest) {
        if (list(latest) > 0)
            Q_EMIT needsAttention();
    };
    connect(&workspace, &Workspace::changed, this, [this] { list(nullptr); });
    connect(&workspace, &Workspace::opened, this, [listAndCall] { listAndCall(nullptr); });
    connect(&workspace, &Workspace::refused, this,
            [listAndCall](const Diagnostic& reason) { listAndCall(&reason); });
    connect(&workspace.opener(), &Opener::refused, this, [this](const Diagnostic& reason) { list(&reason); });
    connect(this, &QListWidget::itemActivated, this, [this](const QListWidgetItem* row) {
        Q_EMIT workspace_.sourceWanted(workspace_.texts().spanOfLine(
            {row->data(fileRole).toString().toStdString(), row->data(lineRole).toInt()}));
    });
    connect(this, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { selectSensorAt(index.row()); });
}

int ProblemsPanel::list(const Diagnostic* latest) {
    std::vector<Diagnostic> problems;
    if (latest)
        problems.push_back(*latest);
    if (const Document* document = workspace_.document())
        problems.insert(problems.end(), document->snapshot().problems.begin(),
                        document->snapshot().problems.end());
    std::ranges::stable_sort(problems, std::greater{}, &Diagnostic::severity);

    clear();
    for (const Diagnostic& problem : problems) {
        QString place = qt(fs::path(problem.where.file).filename().string());
        if (problem.where.line > 0)
            place += QString(":%1").arg(problem.where.line);
        auto* row =
            new QListWidgetItem(theme::icon(problem.severity), place + "   " + qt(problem.message), this);
        row->setToolTip(tooltipOf(problem.text()));
        row->setData(fileRole, qt(problem.where.file));
        row->setData(lineRole, problem.where.line);
    }
    const auto serious = static_cast<int>(
        std::ranges::count_if(problems, [](const Diagnostic& d) { return d.severity != Severity::Note; }));
    Q_EMIT listed(count(), serious);
    if (problems.empty())
        (new QListWidgetItem("  Nothing is wrong with these files.", this))->setFlags({});
    return serious;
}

void ProblemsPanel::selectSensorAt(int row) {
    const int line = item(row)->data(lineRole).toInt();
    for (const Sensor& sensor : workspace_.world().sensors) {
        const Span& span = sensor.element->span;
        if (span.file == noFile)
            continue;
        const int lastLine = workspace_.document()->sources().file(span.file).lineAt(span.range.end);
        if (qt(sensor.where.file) == item(row)->data(fileRole) && line >= sensor.where.line &&
            line <= lastLine) {
            workspace_.select({Entity::Kind::Sensor, sensor.id});
            return;
        }
    }
}

} // namespace rigsight
