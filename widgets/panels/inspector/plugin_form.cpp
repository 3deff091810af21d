#include "widgets/panels/inspector/plugin_form.h"

#include "core/edits/sensors/plugin_edits.h"
#include "core/text/xml/element_path.h"
#include "widgets/common/controls.h"
#include "widgets/common/prompts.h"
#include "widgets/session/workspace.h"

namespace rigsight {
namespace {

std::string pathInPlugin(const Field& field) {
    return field.repeat == 0 ? field.param->key
                             : field.param->key + "[" + std::to_string(field.repeat + 1) + "]";
}

} // namespace

PluginForm::PluginForm(Workspace& workspace, const PluginSite& site, size_t index)
    : ParamForm(workspace), type_(site.type), index_(index) {
    using enum PluginParam::Effect;
    for (const auto& [effect, title] :
         {std::pair{Works, "Plugin"}, {InfoOnly, "Camera info only"}, {Ignored, "Ignored by Gazebo"}})
        for (const PluginParam& row : type_->params) {
            const size_t count =
                row.repeats ? std::max<size_t>(1, site.element->childrenNamed(row.param.key).size()) : 1;
            for (int repeat = 0;
                 std::cmp_less(repeat, count) && row.effect == effect && !row.param.key.empty(); ++repeat)
                addField(title + (effect == Works ? " · " + qt(type_->title) : ""),
                         {&row.param, repeat, "plugin/" + pathInPlugin({&row.param, repeat})});
        }
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins(0, 8, 0, 0);
    const auto addButton = [&](const QString& text, const EditMaker& make) {
        row->addWidget(newButton(text.toLower(), text, [this, make] {
            editOrShowError(window(), this->workspace, EditMaker(make));
        }));
    };
    if (type_->family == "camera")
        addButton("Match the lens", [id = site.owner.id](const Document& document, EditConsent consent) {
            return matchLens(document, id, consent);
        });
    addButton("Remove the plugin", [index](const Document& document, EditConsent consent) {
        return removePlugin(document, index, consent);
    });
    row->addStretch();
    addAfter("", buttons);
    refresh();
}

std::optional<ParamForm::State> PluginForm::stateOf(const Field& field) const {
    if (const auto& world = workspace.document()->snapshot().world; std::exchange(world_, world) != world) {
        const std::vector<PluginSite> sites = pluginSitesOf(*world);
        element_ = index_ < sites.size() && sites[index_].type == type_ ? sites[index_].element : nullptr;
    }
    if (!element_)
        return std::nullopt;
    const Element* stated = findElement(*element_, pathInPlugin(field));
    const auto value = stated ? parseSetting(*field.param, stated->value.text).value : std::nullopt;
    // A parameter that Gazebo ignores is shown only if the file sets it, so that it can be removed.
    return State{value.value_or(field.param->initial), stated != nullptr,
                 stated || type_->withKey(field.param->key)->effect != PluginParam::Effect::Ignored};
}

EditMaker PluginForm::editOf(const Field& field, const std::optional<std::string>& text) const {
    return [index = index_, value = Assignment{pathInPlugin(field), text}](const Document& document,
                                                                           EditConsent consent) {
        return editPlugin(document, index, {value}, consent);
    };
}

} // namespace rigsight
