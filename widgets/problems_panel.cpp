#include "widgets/problems_panel.h"

#include "core/document/document.h"
#include "core/source/element.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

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
    for (const auto failed : {&Workspace::openFailed, &Workspace::refused})
        connect(&workspace, failed, this, [listAndCall](const Diagnostic& reason) { listAndCall(&reason); });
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
    return serious;
}

void ProblemsPanel::selectSensorAt(int row) {
    const int line = item(row)->data(lineRole).toInt();
    for (const Sensor& sensor : workspace_.world().sensors) {
        const Span& span = sensor.element->span;
        const int lastLine = workspace_.document()->sources().file(span.file).lineAt(span.range.end);
        if (qt(sensor.where.file) == item(row)->data(fileRole) && line >= sensor.where.line &&
            line <= lastLine) {
            workspace_.select({Selection::Kind::Sensor, sensor.id});
            return;
        }
    }
}

} // namespace rigsight
