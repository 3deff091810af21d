#include "widgets/inspector/sensor_form.h"

#include "core/document/sensor_edits.h"
#include "core/sensors/kinds.h"
#include "widgets/inspector/field_editor.h"
#include "widgets/prompts.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QGridLayout>
#include <QToolButton>

namespace rigsight {
namespace {

QString groupTitleOf(const Field& field, const Sensor& sensor) {
    const bool repeated =
        sensor.repeats > 1 && kindOf(sensor).inRepeat(field.param->key, 1) != field.param->key;
    return qt(field.param->group) +
           (repeated ? QString(" · %1 %2").arg(qt(kindOf(sensor).repeated)).arg(field.repeat + 1) : "");
}

} // namespace

SensorForm::SensorForm(Workspace& workspace, const Sensor& sensor)
    : workspace_(workspace), sensorId_(sensor.id) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, 20);

    const std::vector<Field> fields = fieldsOf(kindOf(sensor), sensor.repeats);
    QStringList groups;
    for (const Field& field : fields)
        groups << groupTitleOf(field, sensor);
    groups.removeDuplicates();
    for (const QString& group : groups) {
        grid->addWidget(plainLabel(group.toUpper(), "group"), grid->rowCount(), 0, 1, 3);
        for (const Field& field : fields)
            if (groupTitleOf(field, sensor) == group)
                addRow(*grid, field);
    }
    connect(&workspace, &Workspace::changed, this, &SensorForm::refresh);
    refresh();
}

void SensorForm::addRow(QGridLayout& grid, const Field& field) {
    const Param& param = *field.param;
    const Row row{field.key,
                  param.key,
                  field.repeat,
                  plainLabel(qt(param.label)),
                  new FieldEditor(param, qt(field.key)),
                  new QToolButton,
                  wrappedLabel("", "error")};
    row.label->setToolTip(tooltipOf(param.help + "\n" + field.key));
    row.editor->setToolTip(row.label->toolTip());
    row.reset->setObjectName(qt(field.key) + " reset");
    row.reset->setProperty("role", "reset");
    row.reset->setIcon(theme::icon("reset"));
    row.reset->setFocusPolicy(Qt::NoFocus);
    row.reset->setToolTip(tooltipOf("Remove this from the file. The default is " +
                                    (param.type == ParamType::Text ? "none" : formatSetting(param.initial)) +
                                    "."));
    row.error->setObjectName(qt(field.key) + " error");

    const int line = grid.rowCount();
    grid.addWidget(row.label, line, 0);
    grid.addWidget(row.reset, line, 2);
    if (param.type == ParamType::Pose) // six numbers need the whole width
        grid.addWidget(row.editor, line + 1, 0, 1, 2);
    else
        grid.addWidget(row.editor, line, 1);
    grid.addWidget(row.error, grid.rowCount(), 0, 1, 3);

    const size_t index = rows_.size();
    connect(row.editor, &FieldEditor::tried, this, [this, index](const QString& text) {
        workspace_.tryValues(sensorId_, {{rows_[index].key, text.toStdString()}});
    });
    connect(row.editor, &FieldEditor::committed, this, [this, index](const QString& text) {
        commit(index, text.trimmed().isEmpty() ? std::nullopt : std::optional(text.toStdString()));
    });
    connect(row.editor, &FieldEditor::abandoned, &workspace_, &Workspace::endTrial);
    connect(row.reset, &QToolButton::clicked, this, [this, index] { commit(index, std::nullopt); });
    rows_.push_back(row);
}

void SensorForm::commit(size_t row, std::optional<std::string> text) {
    const auto refusal = setOrAsk(window(), workspace_, sensorId_, {{rows_[row].key, std::move(text)}});
    refresh();
    if (refusal) {
        rows_[row].error->setText(qt(refusal->message).replace(qt(rows_[row].key), rows_[row].label->text()));
        rows_[row].error->show();
    }
}

void SensorForm::refresh() {
    const Sensor* sensor = workspace_.world().findSensor(sensorId_);
    if (!sensor)
        return;
    for (const Row& row : rows_) {
        const Config config(kindOf(*sensor), sensor->settings, row.repeat);
        if (!config.has(row.tableKey))
            return; // another file's sensor has this id, and the inspector is about to replace the form
        const bool stated = config.stated(row.tableKey);
        row.editor->setValue(config.value(row.tableKey));
        row.label->setForegroundRole(stated ? QPalette::WindowText : QPalette::PlaceholderText);
        row.reset->setVisible(stated);
        const Param* master = config.kind().findParam(config.kind().findParam(row.tableKey)->overriddenBy);
        const bool overridden = master && config.stated(master->key);
        row.editor->setEnabled(!overridden);
        row.error->setText(overridden ? "Not used while the file has " + qt(master->group).toLower() +
                                            "; reset those below to use it."
                                      : "");
        row.error->setVisible(overridden);
    }
}

} // namespace rigsight
