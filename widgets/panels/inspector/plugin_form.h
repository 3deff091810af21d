#pragma once

#include "widgets/panels/inspector/param_form.h"

namespace rigsight {

struct PluginSite;
struct PluginType;
struct World;

/// All the parameters of one plugin in the table.
class PluginForm : public ParamForm {
public:
    /// `index` is its place in `pluginSitesOf`.
    PluginForm(Workspace& workspace, const PluginSite& site, size_t index);

private:
    std::optional<State> stateOf(const Field& field) const override;
    EditMaker editOf(const Field& field, const std::optional<std::string>& text) const override;

    const PluginType* type_;
    size_t index_;
    mutable std::shared_ptr<const World> world_; ///< In which `element_` was found.
    mutable const Element* element_ = nullptr;
};

} // namespace rigsight
