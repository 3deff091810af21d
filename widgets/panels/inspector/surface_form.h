#pragma once

// The inspector's section for class labels and thermal properties.

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "widgets/common/controls.h"
#include "widgets/panels/inspector/field_editor.h"
#include "widgets/session/workspace.h"

#include <set>

namespace rigsight {

/// Edits the label, class name, temperature and emissivity of any number of models, links and visuals at
/// once.
class SurfaceForm : public Section {
public:
    SurfaceForm(Workspace& workspace, std::vector<Entity> entities);

private:
    using Text = std::optional<std::string>;
    using Setter = Edit (*)(const Document&, const Entity&, const Text&, EditConsent);

    FieldEditor* addField(const QString& title, const std::string& help,
                          const std::function<std::vector<EditMaker>(const Text&)>& stepsFor);
    std::vector<EditMaker> forEach(Setter setter, const Text& text) const;
    std::vector<EditMaker> naming(const Text& name) const;
    void refresh();

    Workspace& workspace_;
    std::vector<Entity> entities_;
    std::set<std::string> labels_; ///< The entities' distinct labels; "" means unlabelled.
    FieldEditor* label_;
    FieldEditor* name_;
    FieldEditor* temperature_;
    FieldEditor* emissivity_;
    QLabel* error_ = wrappedLabel("", "error");
};

} // namespace rigsight
