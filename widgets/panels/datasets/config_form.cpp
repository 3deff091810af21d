#include "widgets/panels/datasets/config_form.h"

#include "core/datasets/frame.h"
#include "core/datasets/recording/plan.h"
#include "core/model/recording/recording_purposes.h"
#include "widgets/panels/datasets/stream_table.h"

namespace rigsight {
namespace {

const std::string formatsPath = "record/formats";
const std::string sensorsPath = "record/sensors";

/// Marks the bare numbers in the ranges of revolute joints as degrees.
ConfigChange withJointAnglesInDegrees(ConfigChange change, const World& world) {
    if (change.first != "randomise/joints/ranges" || !change.second)
        return change;
    QString text = qt(*change.second);
    for (const Joint& joint : world.joints) {
        const auto range = QRegularExpression("(?:^|[\\s{,:])" + QRegularExpression::escape(qt(joint.name)) +
                                              R"(\s*:\s*(\[[^\]]*\]))")
                               .match(text);
        if (joint.type != Joint::Type::Prismatic && range.hasMatch())
            text.replace(range.capturedStart(1), range.capturedLength(1), withDegrees(range.captured(1)));
    }
    return {change.first, text.toStdString()};
}

/// Returns the names in the world that a key can take.
std::vector<std::string> namesFor(const std::string& path, const World& world) {
    std::vector<std::string> names(path.ends_with("/target") ? 1 : 0, "objects");
    for (const Model& model : world.models)
        if (model.parent == none &&
            (path.ends_with("/models") || path.ends_with("/target") || path.ends_with("/surface")))
            names.push_back(model.onStage ? model.name : model.id);
    for (const Joint& joint : world.joints)
        if (path == "randomise/joints/names" && joint.moves())
            names.push_back(joint.name);
    return names;
}

std::vector<std::string> pathsOf(const ConfigSection& section) {
    std::vector<std::string> paths(section.keys.size());
    std::ranges::transform(section.keys, paths.begin(),
                           [&](const ConfigKey& key) { return section.pathOf(key); });
    return paths;
}

} // namespace

ConfigForm::ConfigForm(DatasetConfig datasetConfig)
    : datasetConfig_(std::move(datasetConfig)), column_(stackIn(this, {}, 5)) {}

void ConfigForm::addKeys(const std::vector<std::string>& paths) {
    std::vector<std::string> rows = paths;
    if (std::erase(rows, formatsPath) > 0)
        column_->addWidget(newFormats());
    column_->addWidget(newRows(rows));
    refresh();
}

void ConfigForm::addRecording(const World& world) {
    world_ = &world;
    const std::vector<std::string> length{"record/seconds", "record/frames"};
    const std::vector<std::string> thinning{"record/max_rate", "record/every"};
    std::vector<std::string> rest = pathsOf(*findConfigSection("record"));
    for (const auto& shown : {length, thinning, {formatsPath, sensorsPath, "record/rates"}})
        std::erase_if(rest, [&](const std::string& path) { return std::ranges::count(shown, path) > 0; });
    streams_ = new StreamTable(world, [this](const ConfigChange& change) { commitNames(change); });
    auto* more = new Section("More settings", false);
    more->addRow("", newRows(rest));
    auto* photos = new Section("Photo quality and lighting", datasetConfig_.has("render/photo"));
    photos->addRow("", newSections("render"));
    auto* randomisers =
        new Section(datasetConfig_.randomises() ? "Randomised" : "Randomise", datasetConfig_.randomises());
    randomisers->addRow("", newSections("randomise"));
    for (QWidget* part : QList<QWidget*>{
             plainLabel("START FROM", "group"), newPurposes(), plainLabel("LENGTH", "group"), newRows(length),
             plainLabel("FORMATS", "group"), newFormats(), plainLabel("STREAMS", "group"), streams_,
             newRows(thinning), more, photos, randomisers})
        column_->addWidget(part);
    column_->addStretch();
    refresh();
}

QWidget* ConfigForm::newPurposes() {
    auto* buttons = new QWidget;
    auto* grid = new QGridLayout(buttons);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    for (int i = 0; const RecordingPurpose& purpose : recordingPurposes()) {
        QPushButton* button = purposes_.emplace_back(
            newButton("purpose " + qt(purpose.name), qt(purpose.title), [this, &purpose] {
                DatasetConfig config = datasetConfig_;
                for (const ConfigChange& change : purpose.changes)
                    config.change(change);
                setDatasetConfig(config);
            }));
        button->setToolTip(tooltipOf(purpose.help));
        button->setCheckable(true);
        button->setAutoDefault(false);
        grid->addWidget(button, i / 2, i % 2);
        ++i;
    }
    return buttons;
}

void ConfigForm::addSections(const std::string& group) {
    column_->addWidget(newSections(group));
    refresh();
}

QWidget* ConfigForm::newSections(const std::string& group) {
    auto* all = new QWidget;
    QVBoxLayout* column = stackIn(all, {}, 5);
    for (const ConfigSection& section : configSections()) {
        if (!section.path.starts_with(group))
            continue;
        auto* on = withName(qt(section.path), new QCheckBox(qt(section.title)));
        on->setToolTip(tooltipOf(section.help));
        QWidget* rows = newRows(pathsOf(section));
        rows->layout()->setContentsMargins(22, 0, 0, 6);
        column->addWidget(on);
        column->addWidget(rows);
        sections_[section.path] = {on, rows};
        connect(on, &QCheckBox::clicked, this, [this, &section, kept = DatasetConfig()](bool wanted) mutable {
            // Enabling a section again restores the values that it had.
            if (!wanted)
                kept = datasetConfig_;
            for (const std::string& path : pathsOf(section))
                if (faults_.erase(path); wanted && kept.has(path))
                    datasetConfig_.change({path, kept.value(path).yaml});
            commit({section.path, wanted ? "true" : "false"});
        });
    }
    return all;
}

void ConfigForm::setDatasetConfig(DatasetConfig datasetConfig) {
    datasetConfig_ = std::move(datasetConfig);
    faults_.clear();
    refresh();
    Q_EMIT changed();
}

QWidget* ConfigForm::newRows(const std::vector<std::string>& paths) {
    auto* rows = new QWidget;
    auto* grid = new QGridLayout(rows);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setColumnMinimumWidth(0, fontMetrics().averageCharWidth() * 16);
    grid->setColumnStretch(1, 1);
    for (int row = 0; const std::string& path : paths) {

        auto* field = fields_[path] = new ConfigField(
            path,
            [this](const ConfigChange& change) {
                commit(world_ ? withJointAnglesInDegrees(change, *world_) : change);
            },
            world_ ? namesFor(path, *world_) : std::vector<std::string>());
        for (QWidget* control : field->findChildren<QWidget*>())
            control->setAccessibleName(field->title());
        QLabel* label = plainLabel(field->title());
        label->setToolTip(field->toolTip());
        grid->addWidget(label, row, 0);
        grid->addWidget(field, row++, 1);
    }
    return rows;
}

QWidget* ConfigForm::newFormats() {
    constexpr int columns = 4;
    auto* ticks = new QWidget;
    auto* grid = new QGridLayout(ticks);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    for (int i = 0; const DatasetFormat& format : datasetFormats()) {
        auto* tick = formats_.emplace_back(withName(qt(format.name), new QCheckBox(qt(format.name))));
        tick->setToolTip(tooltipOf(format.title));
        grid->addWidget(tick, i / columns, i % columns);
        ++i;
        connect(tick, &QCheckBox::clicked, this, [this] {
            std::vector<std::string> names;
            for (const QCheckBox* each : formats_)
                if (each->isChecked())
                    names.push_back(each->objectName().toStdString());
            commitNames({formatsPath, yamlList(names)});
        });
    }
    return ticks;
}

void ConfigForm::commitNames(const ConfigChange& change) {
    if (change.second != "[]")
        return commit(change);
    faults_[change.first] = "Choose at least one of the " + qt(findConfigKey(change.first)->name) + ".";
    Q_EMIT changed();
}

void ConfigForm::commit(const ConfigChange& change) {
    try {
        datasetConfig_.change(change);
        faults_.erase(change.first);
    } catch (const Failure& failure) {
        faults_[change.first] = sentenceFrom(failure.diagnostic().message);
    }
    refresh();
    Q_EMIT changed();
}

void ConfigForm::refresh() {
    for (const auto& [path, parts] : sections_) {
        parts.first->setChecked(datasetConfig_.has(path));
        parts.second->setVisible(datasetConfig_.has(path));
    }
    for (const auto& [path, field] : fields_)
        if (!faults_.contains(path))
            field->show(datasetConfig_);
    for (QCheckBox* tick : formats_)
        tick->setChecked(!faults_.contains(formatsPath) &&
                         std::ranges::count(datasetConfig_.value(formatsPath).words,
                                            tick->objectName().toStdString()) > 0);
    if (streams_ && !faults_.contains(sensorsPath))
        streams_->show(datasetConfig_);
    for (size_t i = 0; i < purposes_.size(); ++i)
        purposes_[i]->setChecked(
            std::ranges::all_of(recordingPurposes()[i].changes, [&](const ConfigChange& change) {
                return datasetConfig_.value(change.first).yaml == change.second.value_or("");
            }));
}

} // namespace rigsight
