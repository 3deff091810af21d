#include "tests/support/edits.h"

#include "core/base/text.h"
#include "core/text/diff.h"

namespace rigsight {

Entity sensorIn(const Document& document, std::string_view name) {
    return entityNamed(document.world(), Entity::Kind::Sensor, name, "");
}

Entity linkIn(const Document& document, std::string_view name) {
    return entityNamed(document.world(), Entity::Kind::Link, name, "");
}

Entity modelIn(const Document& document, std::string_view name) {
    return entityNamed(document.world(), Entity::Kind::Model, name, "");
}

std::vector<std::string> changedLines(const Document& document) {
    const std::string diff = unsavedChanges(document.sources());
    std::vector<std::string> lines;
    for (const std::string_view line : split(diff, '\n'))
        if (line.find_first_of("+-") == 0 && !line.starts_with("+++ ") && !line.starts_with("--- "))
            lines.emplace_back(line);
    return lines;
}

std::vector<std::string> choicesFor(const Document& document, const EditMaker& make) {
    std::vector<std::string> flags;
    for (const EditChoice* choice : choicesAfter(failureOf([&] { make(document, {}); }), document, make, {}))
        flags.emplace_back(choice->flag);
    return flags;
}

} // namespace rigsight
