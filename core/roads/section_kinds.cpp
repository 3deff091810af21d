// The list of section kinds, and the fields that they all share.

#include "core/roads/markings.h"
#include "core/roads/section_builder.h"

#include <algorithm>

namespace rigsight {

// These are defined in sections/.
std::vector<SectionKind> plainSections();
SectionKind parkingSection();
SectionKind zebraSection();
SectionKind intersectionSection();
SectionKind blockedSection();
SectionKind islandSection();

RoadFields SectionKind::allFields() const {
    RoadFields all = fields;
    for (const std::string side : {"left", "middle", "right"})
        all.push_back(
            choiceField(side + "_line", side == "middle" ? middleLine : "solid", lineStyles(),
                        "The style of the line. If there are two words, the first is for the left half"));
    if (hasOwnSigns)
        all.push_back(
            {"own_signs", RoadField::Type::Flag, "true", "Whether the section's traffic signs are placed"});
    all.insert(all.end(), objectFields().begin(), objectFields().end());
    return all;
}

const std::vector<SectionKind>& sectionKinds() {
    static const std::vector<SectionKind> kinds = [] {
        std::vector<SectionKind> all = plainSections();
        all.insert(all.end(), {parkingSection(), zebraSection(), intersectionSection(), blockedSection(),
                               islandSection()});
        std::ranges::sort(all, {}, &SectionKind::id);
        return all;
    }();
    return kinds;
}

const SectionKind& kindOfSection(const Yaml& section) {
    if (!section.isMap())
        section.refuse("must hold keys with values, as in {type: straight, length: 2}");
    std::vector<std::string> types(sectionKinds().size());
    std::ranges::transform(sectionKinds(), types.begin(), &SectionKind::type);
    return *std::ranges::find(sectionKinds(), section.need("type").choice(types), &SectionKind::type);
}

} // namespace rigsight
