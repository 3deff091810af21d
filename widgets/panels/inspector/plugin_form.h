#pragma once

// The inspector's form for a Gazebo plugin.

#include "widgets/panels/inspector/param_form.h"

namespace rigsight {

struct PluginSite;
struct PluginType;
struct World;

/// Edits all the parameters of one plugin whose type is listed in `pluginTypes`.
class PluginForm : public ParamForm {
public:
    /// `index` is the plugin's position in the result of `pluginSitesOf`.
    PluginForm(Workspace& workspace, const PluginSite& site, size_t index);

private:
    std::optional<State> stateOf(const Field& field) const override;
    EditMaker editOf(const Field& field, const std::optional<std::string>& text) const override;

    const PluginType* type_;
    size_t index_;
    mutable std::shared_ptr<const World> world_; ///< The world in which `element_` was looked up.
    mutable const Element* element_ = nullptr;
};

} // namespace rigsight
