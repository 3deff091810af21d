#include "core/xacro/xacro_inputs.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rigsight {
namespace {

/// The names and the quoted words in the value of a `<xacro:if>`.
struct XacroCondition {
    std::set<std::string> names, literals;
};

XacroCondition xacroConditionOf(const std::string& text) {
    XacroCondition condition;
    bool quoted = false;
    const std::string singleQuoted = replaceAll(text, "\"", "'");
    for (const std::string_view piece : split(singleQuoted, '\'')) {
        if (std::exchange(quoted, !quoted) && piece.find('$') == std::string_view::npos) {
            condition.literals.emplace(piece);
            continue;
        }
        std::string spaced = toLower(piece);
        std::ranges::replace_if(
            spaced, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
        for (const std::string_view word : splitWords(spaced))
            if (std::ranges::count(splitWords("arg optenv env and or not in"), word) == 0)
                condition.names.emplace(word);
    }
    return condition;
}

class InputScanner {
public:
    void scan(const Element& element) {
        if (element.name == "xacro:arg")
            note(element.attribute("name"), element.findAttribute("default")
                                                ? std::optional(element.attribute("default"))
                                                : std::nullopt);
        if (element.name == "xacro:if" || element.name == "xacro:unless")
            conditions_.push_back(xacroConditionOf(element.attribute("value")));
        scanText(element.value.text);
        for (const Attribute& attribute : element.attributes)
            scanText(attribute.value.text);
    }

    std::vector<XacroInput> inputs(const std::map<std::string, std::string>& given) {
        for (XacroInput& input : inputs_)
            input.alternatives = alternativesFor(
                input, given.contains(input.name) ? given.at(input.name) : input.fallback.value_or(""));
        return std::move(inputs_);
    }

private:
    void note(const std::string& name, const std::optional<std::string>& fallback) {
        const auto known = std::ranges::find(inputs_, name, &XacroInput::name);
        if (known == inputs_.end() && name.find_first_of("${", 1) == std::string::npos && !name.empty())
            inputs_.push_back({name, fallback});
        else if (known != inputs_.end() && !known->fallback)
            known->fallback = fallback;
    }

    void scanText(std::string_view text) {
        for (size_t at = text.find("$("); at != std::string_view::npos; at = text.find("$(", at + 2)) {
            const auto words = splitWords(text.substr(at + 2, text.find(')', at) - at - 2));
            if (words.size() < 2)
                continue;
            if (words[0] == "arg")
                note(std::string(words[1]), std::nullopt);
            else if (words[0] == "env")
                note("$" + std::string(words[1]), std::nullopt);
            else if (words[0] == "optenv")
                note("$" + std::string(words[1]), join({words.begin() + 2, words.end()}, " "));
        }
    }

    std::vector<std::string> alternativesFor(const XacroInput& input, const std::string& current) const {
        static const std::map<std::string, std::string> opposites{
            {"true", "false"}, {"false", "true"}, {"0", "1"}, {"1", "0"}};
        const std::string fallback = input.fallback.value_or("");
        if (const auto opposite = opposites.find(toLower(current)); opposite != opposites.end())
            return {opposite->second};
        // A value often reaches its conditions under other names, which are also compared with its default.
        std::set<std::string> names{toLower(input.name.substr(input.name.starts_with('$') ? 1 : 0))};
        for (const XacroCondition& condition : conditions_)
            if (!fallback.empty() && condition.literals.contains(fallback))
                names.insert(condition.names.begin(), condition.names.end());
        std::set<std::string> values;
        for (const XacroCondition& condition : conditions_)
            if (std::ranges::any_of(condition.names,
                                    [&](const std::string& name) { return names.contains(name); }))
                values.insert(condition.literals.begin(), condition.literals.end());
        if (fallback.find('$') == std::string::npos)
            values.insert(fallback);
        values.erase(current);
        values.erase("");
        return {values.begin(), values.end()};
    }

    std::vector<XacroInput> inputs_;
    std::vector<XacroCondition> conditions_;
};

} // namespace

std::vector<XacroInput> xacroInputsIn(const SourceSet& sources,
                                      const std::map<std::string, std::string>& given) {
    InputScanner scanner;
    for (FileId id = 0; id < sources.size(); ++id) {
        if (const std::string& text = sources.file(id).text();
            !trim(text).starts_with('<') || text.find("xacro") == std::string::npos)
            continue;
        try {
            for (const Element& root : parseXml(sources, id, {.allowFragment = true}))
                forEachElement(root, [&](const Element& element) { scanner.scan(element); });
        } catch (const Failure&) {
            continue; // the error is reported when the file is loaded
        }
    }
    return scanner.inputs(given);
}

} // namespace rigsight
