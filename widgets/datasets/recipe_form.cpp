#include "widgets/datasets/recipe_form.h"

#include "core/run/frame.h"
#include "core/run/recording/plan.h"
#include "widgets/datasets/recipe_field.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QGridLayout>

namespace rigsight {
namespace {

const std::string formatsPath = "record/formats";
const std::string sensorsPath = "record/sensors";

std::vector<std::string> pathsOf(const RecipeSection& section) {
    std::vector<std::string> paths(section.keys.size());
    std::ranges::transform(section.keys, paths.begin(),
                           [&](const RecipeKey& key) { return section.pathOf(key); });
    return paths;
}

} // namespace

RecipeForm::RecipeForm(Recipe recipe) : recipe_(std::move(recipe)), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(5);
}

void RecipeForm::addKeys(const std::vector<std::string>& paths) {
    column_->addWidget(newRows(paths));
    refresh();
}

void RecipeForm::addRecording(const World& world) {
    world_ = &world;
    column_->addWidget(newRows(pathsOf(*findRecipeSection("record"))));
    column_->addWidget(plainLabel("RANDOMISE", "group"));
    addSections("randomise");
    column_->addStretch();
}

void RecipeForm::addSections(const std::string& group) {
    for (const RecipeSection& section : recipeSections()) {
        if (!section.path.starts_with(group))
            continue;
        auto* on = new QCheckBox(qt(section.title));
        on->setObjectName(qt(section.path));
        on->setToolTip(tooltipOf(section.help));
        QWidget* rows = newRows(pathsOf(section));
        rows->layout()->setContentsMargins(22, 0, 0, 6);
        column_->addWidget(on);
        column_->addWidget(rows);
        sections_[section.path] = {on, rows};
        connect(on, &QCheckBox::clicked, this, [this, &section, kept = Recipe()](bool wanted) mutable {
            // Its values come back with it.
            if (!wanted)
                kept = recipe_;
            for (const std::string& path : pathsOf(section))
                if (faults_.erase(path); wanted && kept.has(path))
                    recipe_.change({path, kept.value(path).yaml});
            commit({section.path, wanted ? "true" : "false"});
        });
    }
    refresh();
}

void RecipeForm::setRecipe(Recipe recipe) {
    recipe_ = std::move(recipe);
    faults_.clear();
    refresh();
    Q_EMIT changed();
}

QWidget* RecipeForm::newRows(const std::vector<std::string>& paths) {
    auto* rows = new QWidget;
    auto* grid = new QGridLayout(rows);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setColumnMinimumWidth(0, fontMetrics().averageCharWidth() * 16);
    grid->setColumnStretch(1, 1);
    for (int row = 0; const std::string& path : paths) {
        std::vector<std::pair<std::string, std::string>> choices;
        for (const DatasetFormat& format :
             path == formatsPath ? std::span(datasetFormats()) : std::span<const DatasetFormat>())
            choices.emplace_back(format.name, format.title);
        for (const Sensor& sensor :
             path == sensorsPath ? std::span(world_->sensors) : std::span<const Sensor>())
            if (canMeasure(sensor))
                choices.emplace_back(world_->shortName(sensor), sensor.id);
        if (!choices.empty()) {
            grid->addWidget(plainLabel(qt(findRecipeKey(path)->label)), row, 0, Qt::AlignTop);
            grid->addWidget(newTicks(path, choices, path == formatsPath ? 3 : 2), row++, 1);
            continue;
        }
        auto* field = fields_[path] =
            new RecipeField(path, [this](const RecipeChange& change) { commit(change); });
        QLabel* label = plainLabel(field->title());
        label->setToolTip(field->toolTip());
        grid->addWidget(label, row, 0);
        grid->addWidget(field, row++, 1);
    }
    return rows;
}

QWidget* RecipeForm::newTicks(const std::string& path,
                              const std::vector<std::pair<std::string, std::string>>& namesAndHelp,
                              int columns) {
    auto* ticks = new QWidget;
    auto* grid = new QGridLayout(ticks);
    grid->setContentsMargins(0, 0, 0, 6);
    grid->setSpacing(3);
    for (int i = 0; const auto& [name, help] : namesAndHelp) {
        auto* tick = ticks_[path].emplace_back(new QCheckBox(qt(name).replace("&", "&&")));
        tick->setObjectName(qt(name));
        tick->setToolTip(tooltipOf(help));
        tick->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(tick, i / columns, i % columns);
        grid->setColumnStretch(i++ % columns, 1);
        connect(tick, &QCheckBox::clicked, this, [this, path] {
            std::vector<std::string> names;
            for (const QCheckBox* each : ticks_[path])
                if (each->isChecked())
                    names.push_back(each->objectName().toStdString());
            if (!names.empty())
                return commit({path, yamlList(names)});
            faults_[path] = "Choose at least one of the " + qt(findRecipeKey(path)->name) + ".";
            Q_EMIT changed();
        });
    }
    return ticks;
}

void RecipeForm::commit(const RecipeChange& change) {
    try {
        recipe_.change(change);
        faults_.erase(change.first);
    } catch (const Failure& failure) {
        faults_[change.first] = sentenceFrom(failure.diagnostic().message);
    }
    refresh();
    Q_EMIT changed();
}

void RecipeForm::refresh() {
    for (const auto& [path, parts] : sections_) {
        parts.first->setChecked(recipe_.has(path));
        parts.second->setVisible(recipe_.has(path));
    }
    for (const auto& [path, field] : fields_)
        if (!faults_.contains(path))
            field->show(recipe_);
    for (const auto& [path, ticks] : ticks_) {
        std::vector<std::string> names = recipe_.value(path).words;
        if (path == sensorsPath && names.empty())
            for (const Sensor* sensor : usualSensors(*world_, recipe_.value(formatsPath).words))
                names.push_back(world_->shortName(*sensor));
        for (QCheckBox* tick : ticks)
            tick->setChecked(
                !faults_.contains(path) && std::ranges::any_of(names, [&](const std::string& name) {
                    return qt(name) == tick->objectName() || qt(name).endsWith("::" + tick->objectName());
                }));
    }
}

} // namespace rigsight
