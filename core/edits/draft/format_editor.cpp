#include "core/edits/draft/format_editor.h"

namespace rigsight {
// Each editor is defined in its format's folder.
FormatEditor uwsimEditor();

namespace {

const FormatEditor* findFormatEditor(const std::function<bool(const FormatEditor&)>& matches) {
    static const std::array editors{uwsimEditor()};
    const auto* found = std::ranges::find_if(editors, matches);
    return found == editors.end() ? nullptr : found;
}

} // namespace

const FormatEditor* formatEditorFor(const World& world, const Entity& entity) {
    return findFormatEditor([&](const FormatEditor& editor) { return editor.owns(world, entity); });
}

const FormatEditor* formatEditorForPasted(const World& world, const Element& part) {
    return findFormatEditor([&](const FormatEditor& editor) { return editor.acceptsPasted(world, part); });
}

bool hasPlaceFor(const World& world, const Sensor& sensor, const std::string& key) {
    const FormatEditor* editor = formatEditorFor(world, {Entity::Kind::Sensor, sensor.id});
    return !editor || editor->hasPlaceFor(world, sensor, key);
}

} // namespace rigsight
