#pragma once

#include "core/world/recipe.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace rigsight {

/// The control for one key of a recipe. What is not stated shows its default, greyed.
class RecipeField : public QWidget {
public:
    /// `commit` is given the new value as YAML, or nothing for the default.
    RecipeField(std::string path, std::function<void(const RecipeChange&)> commit);

    void show(const Recipe& recipe);
    /// With its unit.
    QString title() const;

private:
    QStringList textsOf(const RecipeValue& value) const;
    std::optional<std::string> typedYaml() const;
    void commitTyped();

    std::string path_;
    const RecipeKey& key_;
    std::function<void(const RecipeChange&)> commit_;
    fs::path baseFolder_;
    std::vector<QLineEdit*> boxes_;
    QComboBox* choice_ = nullptr;
};

} // namespace rigsight
