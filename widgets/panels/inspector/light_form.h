#pragma once

// The inspector's form for a light's parameters.

#include "core/model/entity.h"
#include "widgets/panels/inspector/param_form.h"

namespace rigsight {

class LightForm : public ParamForm {
public:
    LightForm(Workspace& workspace, Entity light);

private:
    std::optional<State> stateOf(const Field& field) const override;
    EditMaker editOf(const Field& field, const std::optional<std::string>& text) const override;

    Entity light_;
};

} // namespace rigsight
