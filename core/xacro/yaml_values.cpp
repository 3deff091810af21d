#include "core/xacro/yaml_values.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/text/source_set.h"
#include "core/xacro/python/eval.h"

#include <yaml-cpp/yaml.h>

#include <cmath>

namespace rigsight {
namespace {

/// Gives a scalar its type by the rules of YAML 1.1, as xacro does: `yes` is true, and `1e3` is a string.
py::Object typedScalar(const std::string& text) {
    const std::string lower = toLower(text);
    if (lower == "true" || lower == "yes" || lower == "on")
        return {true};
    if (lower == "false" || lower == "no" || lower == "off")
        return {false};
    if (lower == ".inf" || lower == "+.inf" || lower == "-.inf" || lower == ".nan")
        return {*py::parseReal(replaceAll(lower, ".", ""))};
    if (const auto whole =
            lower.starts_with("0x") || lower.starts_with("-0x")
                ? py::parseWhole(replaceAll(lower, "0x", ""), 16)
                : py::parseWhole(text, text.starts_with('0') || text.starts_with("-0") ? 8 : 10))
        return {*whole};
    const size_t exponent = lower.find('e');
    const bool spelledAsReal =
        lower.find('.') != std::string::npos &&
        (exponent == std::string::npos || lower.find_first_of("+-", exponent) == exponent + 1);
    if (const auto real = spelledAsReal ? py::parseReal(text) : std::nullopt)
        return {*real};
    return {text};
}

class YamlReader {
public:
    YamlReader(const SourceFile& file, FileId id) : file_(file), id_(id) {}

    py::Object read(const YAML::Node& node, const std::string& name) const {
        const py::Budget::Level level;
        if (node.IsScalar())
            return readScalar(node, name);
        if (node.IsMap())
            return readMap(node);
        if (!node.IsSequence())
            return {};
        std::vector<py::Object> items;
        for (const YAML::Node& item : node)
            items.push_back(read(item, name));
        return py::makeSequence(std::move(items));
    }

private:
    py::Object readMap(const YAML::Node& node) const {
        std::vector<std::pair<py::Object, py::Object>> entries;
        for (const auto& entry : node) {
            py::Object key = read(entry.first, "");
            py::Object value = read(entry.second, key.str());
            if (key.str() != "<<") {
                entries.emplace_back(std::move(key), std::move(value));
                continue;
            }
            // Merged entries go in front, so that the map's own replace them.
            for (const py::Object& merged : value.sequence() ? value.items() : std::vector{value})
                if (const auto* dict = merged.get<py::Dict>())
                    for (size_t i = dict->keys->items.size(); i-- > 0;)
                        entries.emplace(entries.begin(), dict->keys->items[i], dict->values->items[i]);
        }
        return py::makeDict(entries);
    }

    py::Object readScalar(const YAML::Node& node, const std::string& name) const {
        const std::string& text = node.Scalar();
        if (node.Tag() == "!degrees" || node.Tag() == "!radians") {
            const double angle = py::evaluate(text, [](const std::string&) { return std::nullopt; }).real();
            return {node.Tag() == "!degrees" ? angle * degree : angle};
        }
        if (node.Tag() == "tag:yaml.org,2002:float")
            return {py::parseReal(text).value_or(std::nan(""))};
        if (node.Tag() == "tag:yaml.org,2002:int" || node.Tag() == "tag:yaml.org,2002:bool")
            return typedScalar(text);
        const bool plain = node.Tag() == "?";
        py::Object value = plain ? typedScalar(text) : py::makeText(text);
        // A scalar can be edited in place only if its source text is exactly its value.
        const size_t begin = static_cast<size_t>(node.Mark().pos) + (plain ? 0 : 1);
        if (begin <= file_.text().size() && file_.text().compare(begin, text.size(), text) == 0)
            value.origins = {{Origin::Kind::YamlEntry, {id_, {begin, begin + text.size()}}, name}};
        return value;
    }

    const SourceFile& file_;
    FileId id_;
};

} // namespace

py::Object loadYaml(const SourceSet& sources, FileId file) {
    const SourceFile& source = sources.file(file);
    py::Budget::spend(source.text().size() / 2);
    try {
        return YamlReader(source, file).read(YAML::Load(source.text()), "");
    } catch (const YAML::Exception& error) {
        throw Failure({source.path().string(), error.mark.line + 1}, "yaml-malformed", error.msg);
    }
}

} // namespace rigsight
