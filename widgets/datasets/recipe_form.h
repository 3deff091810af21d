#pragma once

#include "core/world/recipe.h"

#include <QWidget>

class QCheckBox;
class QVBoxLayout;

namespace rigsight {

class RecipeField;
struct World;

/// Fields for a recipe, which it holds. Whatever is typed is checked at once.
class RecipeForm : public QWidget {
    Q_OBJECT
public:
    explicit RecipeForm(Recipe recipe);

    /// The keys of `record`, and all the randomisers. `world` must outlive the form.
    void addRecording(const World& world);
    /// Each section of `randomise` or `detect`, with a box that turns it on.
    void addSections(const std::string& group);
    /// Only those keys, with no headings.
    void addKeys(const std::vector<std::string>& paths);

    const Recipe& recipe() const { return recipe_; }
    void setRecipe(Recipe recipe);
    /// Why something that has been typed is not taken; empty when all is well.
    QString fault() const { return faults_.empty() ? "" : faults_.begin()->second; }

Q_SIGNALS:
    void changed();

private:
    QWidget* newRows(const std::vector<std::string>& paths);
    QWidget* newTicks(const std::string& path,
                      const std::vector<std::pair<std::string, std::string>>& namesAndHelp, int columns);
    void commit(const RecipeChange& change);
    void refresh();

    Recipe recipe_;
    const World* world_ = nullptr;
    QVBoxLayout* column_;
    std::map<std::string, RecipeField*> fields_;
    std::map<std::string, std::vector<QCheckBox*>> ticks_;
    std::map<std::string, QString> faults_;
    std::map<std::string, std::pair<QCheckBox*, QWidget*>> sections_;
};

} // namespace rigsight
