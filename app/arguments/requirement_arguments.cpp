#include "app/arguments/requirement_arguments.h"

#include "core/analysis/requirements/result_report.h"
#include "core/api/requirement_results.h"
#include "core/base/text.h"
#include "core/document/document.h"
#include "core/edits/project/requirement_edits.h"

namespace rigsight {

std::vector<Option> RequirementArguments::before(const std::vector<Option>& own) {
    std::vector<Option> options{
        {"--object", "SIZE", &values_["object"],
         "What must be detected: a box such as 10cm or 0.5x1.7, person, marker:SIZE or a mesh file"},
        {"--within", "METRES", &values_["within"],
         "The region: on the floor, within this distance of the robot's footprint"},
        {"--beyond", "METRES", &values_["beyond"], "With --within: no nearer than this"},
        {"--sector", "FROM:TO", &values_["sector"],
         "With --within: only these bearings, as in --sector=-45deg:45deg"},
        {"--box", "'X Y X Y'", &values_["box"],
         "The region: a rectangle on the floor or, with a Z in each corner, a volume"},
        {"--workspace", "LINK", &values_["workspace"],
         "The region: wherever this link can reach. auto takes the arm's last link"},
        {"--above", "METRES", &values_["height"],
         "The height of the object's base above the floor. Default: 0"},
        {"--min-pixels", "N", &values_["min_pixels"],
         "The least pixels or beams on the object. Default: 20 pixels, or 3 beams"},
        {"--min-beams", "N", &values_["min_beams"], "The least beams, if that differs"},
        {"--kinds", "K[,K...]", &values_["kinds"],
         "The sensors that count: " + join(requirementSensorKinds(), ", ") + ". Default: all"},
        {"--devices", "N", &values_["devices"], "How many devices must detect it. Default: 1"},
        {"--covered", "SHARE", &values_["covered"],
         "The share of the region that must be covered. Default: 1"},
        {"--over",
         "WHAT",
         &values_["over"],
         "What it must hold over, which is one of",
         false,
         {"pose", "joints", "route"}},
        {"--model", "M", &values_["model"], "The robot, in a world that has several"},
        {"--requirement", "NAME", &name_,
         "One of the project's requirements, or a name for the one that you state"}};
    options.insert(options.end(), own.begin(), own.end());
    return options;
}

bool RequirementArguments::isStated() const {
    return std::ranges::any_of(values_, [](const auto& entry) { return !entry.second.empty(); });
}

Document RequirementArguments::withItsProject(Document document) const {
    return isStated() ? std::move(document) : withProjectsRequirements(std::move(document));
}

std::vector<Requirement> RequirementArguments::requirementsIn(const Document& document) const {
    if (!isStated()) {
        std::vector<Requirement> all = requirementsOf(document.world());
        if (std::erase_if(all, [&](const Requirement& each) { return !name_.empty() && each.name != name_; });
            all.empty() && !name_.empty())
            throw Failure({document.file().string()}, "value-invalid",
                          "the project has no requirement " + inQuotes(name_));
        return all;
    }
    if (values_.at("object").empty() ||
        std::ranges::count(std::array{values_.at("within"), values_.at("box"), values_.at("workspace")},
                           "") != 2)
        throw UsageError{"a requirement needs an --object, and one of --within, --box and --workspace"};
    std::map<std::string, std::string> values = values_;
    values["name"] = name_;
    try {
        return {statedRequirement(values, document)};
    } catch (const Failure& failure) {
        throw UsageError{failure.diagnostic().message};
    }
}

std::string plainTextOf(const CoverageResult& verdict) {
    const std::string& name = verdict.requirement.name;
    return (name.empty() ? "" : name + ": ") + verdict.requirement.text() + "\n" + summaryOf(verdict) +
           "\n\n" + plainTextOf(tablesOf(verdict));
}

} // namespace rigsight
