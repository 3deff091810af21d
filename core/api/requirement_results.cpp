#include "core/api/requirement_results.h"

#include "core/base/text.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/project/requirement_edits.h"
#include "core/io/project/requirement_yaml.h"
#include "core/text/yaml/yaml_reader.h"

namespace rigsight {

Requirement statedRequirement(const std::map<std::string, std::string>& values, const Document& document) {
    std::vector<std::string> entries;
    for (const auto& [key, value] : values)
        if (!value.empty() || key == "name")
            entries.push_back(yamlQuoted(key) + ": " + yamlQuoted(value));
    Requirement requirement = readRequirement(
        Yaml::parseValue("{" + join(entries, ", ") + "}", "the requirement"), fs::current_path());
    requirement.where = {document.file().string()};
    return requirement;
}

Document withProjectsRequirements(Document document) {
    const std::optional<Document> project = projectOfSameScene(document);
    if (!project || requirementsOf(project->world()).empty())
        return document;
    return {project->entryFile(), project->options(), document.assets(), document.sources()};
}

std::vector<CoverageResult> coverageResultsOf(const Document& document,
                                              const std::vector<Requirement>& requirements,
                                              const std::vector<std::string>& sensors,
                                              const Overrides& overrides) {
    std::vector<std::string> ids(sensors.size());
    std::ranges::transform(sensors, ids.begin(), [&](const std::string& name) {
        return document.world().sensorNamed(name, document.file()).id;
    });
    std::vector<CoverageResult> results(requirements.size());
    std::ranges::transform(requirements, results.begin(), [&](const Requirement& each) {
        return coverageResultOf(Survey(document.world(), document.assets(), each, overrides), ids);
    });
    return results;
}

} // namespace rigsight
