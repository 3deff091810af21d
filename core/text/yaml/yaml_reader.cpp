#include "core/text/yaml/yaml_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/encoding.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

namespace rigsight {

Yaml::Yaml(const YAML::Node& node, std::string name, SourceLocation around)
    : node_(std::make_shared<const YAML::Node>(node)), name_(std::move(name)), where_(std::move(around)) {
    if (*this && node.Mark().line >= 0 && !where_.file.empty())
        where_.line = node.Mark().line + 1;
}

Yaml Yaml::parse(const std::string& text, const std::string& file, int newestVersion) {
    Yaml root = parseForeign(text, file);
    if (!root.isMap() || !root["version"])
        throw Failure(root.where(), "version-unknown",
                      fmt::format("the file must state its format, as in 'version: {}'", newestVersion));
    if (const double version = root["version"].number(Unit::None, 1); version > newestVersion)
        throw Failure(root["version"].where(), "version-unknown",
                      fmt::format("version {} is from a later Rigsight; this one reads up to {}",
                                  formatNumber(version), newestVersion));
    return root;
}

Yaml Yaml::parseForeign(const std::string& text, const std::string& file) {
    return {loadYaml(text, file), "the file", {file, 1}};
}

Yaml Yaml::parseValue(const std::string& text, const std::string& name) {
    try {
        return {loadYaml(text, ""), name, {}};
    } catch (const Failure&) {
        throw Failure({}, "value-invalid",
                      fmt::format("{} is {}, which is not valid YAML", name, inQuotes(text)));
    }
}

YAML::Node loadYaml(std::string_view text, const std::string& file) {
    const std::string plain =
        replaceAll(replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n"), "\u00A0", " ");
    try {
        return YAML::Load(plain);
    } catch (const YAML::Exception& error) {
        const bool tabbed = plain.find("\n\t") != std::string::npos;
        throw Failure({file, error.mark.line + 1}, "yaml-malformed",
                      "this is not valid YAML: " +
                          (tabbed ? "it must be indented with spaces, not tabs" : error.msg));
    }
}

Yaml::operator bool() const {
    return node_->IsDefined() && !node_->IsNull();
}

bool Yaml::isMap() const {
    return *this && node_->IsMap();
}

bool Yaml::isList() const {
    return *this && node_->IsSequence();
}

void Yaml::refuse(const std::string& reason) const {
    throw Failure(where_, "value-invalid", name_ + " " + reason);
}

Yaml Yaml::operator[](const std::string& key) const {
    if (*this && !isMap())
        refuse("must hold keys with values, such as " + inQuotes(key + ": …"));
    return {isMap() ? (*node_)[key] : YAML::Node(), key, where_};
}

Yaml Yaml::need(const std::string& key) const {
    Yaml value = (*this)[key];
    if (!value)
        refuse("needs a value for " + inQuotes(key));
    return value;
}

void Yaml::allowOnly(const std::vector<std::string>& keys) const {
    if (*this && !isMap())
        refuse("must hold keys with values: " + listed(keys));
    for (const auto& [key, value] : entries()) {
        if (std::ranges::count(keys, key) > 0)
            continue;
        const std::string hint = didYouMean(key, keys);
        throw Failure(value.where(), "key-unknown",
                      fmt::format("{} cannot have {}{}", name_, inQuotes(key),
                                  hint.empty() ? "; it can have " + join(keys, ", ") : hint));
    }
}

std::vector<Yaml> Yaml::items() const {
    if (*this && !isList())
        refuse("must be a list");
    std::vector<Yaml> items;
    for (size_t i = 0; *this && i < node_->size(); ++i)
        items.push_back({(*node_)[i], "this entry of " + name_, where_});
    return items;
}

std::vector<std::pair<std::string, Yaml>> Yaml::entries() const {
    std::vector<std::pair<std::string, Yaml>> entries;
    if (!*this)
        return entries;
    if (!isMap())
        refuse("must hold keys with values");
    std::set<std::string> seen;
    for (const auto& entry : *node_) {
        const Yaml key(entry.first, "a key", where_);
        if (!seen.insert(key.text()).second)
            key.refuse("is repeated: " + inQuotes(key.text()));
        entries.emplace_back(key.text(), Yaml(entry.second, key.text(), where_)).second.where_ = key.where();
    }
    return entries;
}

std::string Yaml::text() const {
    if (!*this || !node_->IsScalar())
        refuse("must be one value");
    if (const auto stray = firstStrayByte(node_->Scalar()))
        throw Failure(where_, "encoding-invalid", stray->cause);
    return node_->Scalar();
}

std::string Yaml::choice(const std::vector<std::string>& choices) const {
    std::string chosen = text(choices.front());
    if (std::ranges::count(choices, "off") > 0 &&
        (chosen == "true" || chosen == "false")) // YAML 1.1's synonyms
        chosen = chosen == "true" ? "on" : "off";
    if (std::ranges::count(choices, chosen) == 0)
        refuse(fmt::format("is {}, which is not one of {}", inQuotes(chosen), join(choices, ", ")));
    return chosen;
}

bool Yaml::flag(bool fallback) const {
    bool value = fallback;
    if (*this && !YAML::convert<bool>::decode(*node_, value))
        refuse("must be true or false");
    return value;
}

double Yaml::number(Unit unit, double min, double max) const {
    const auto value = parseQuantity(text(), unit);
    if (!value || *value < min || *value > max)
        refuse(fmt::format("is {}, which is not a number from {} to {}{}{}", inQuotes(text()),
                           formatNumber(min), formatNumber(max), unit == Unit::None ? "" : " ",
                           symbolOf(unit)));
    return *value;
}

std::vector<double> Yaml::numbers(const std::vector<Unit>& units) const {
    std::vector<Yaml> parts = isList() ? items() : std::vector<Yaml>();
    const std::string words = isList() || isMap() ? "" : text();
    for (const std::string_view word : splitWords(words))
        parts.push_back({YAML::Node(std::string(word)), name_, where_});
    if (parts.size() != units.size())
        refuse(fmt::format("must be a list of {} numbers", units.size()));
    std::vector<double> values(units.size());
    std::ranges::transform(parts, units, values.begin(),
                           [](const Yaml& part, Unit unit) { return part.number(unit); });
    return values;
}

Vec3 Yaml::point() const {
    return Vec3(numbers({Unit::Metre, Unit::Metre, Unit::Metre}).data());
}

Pose Yaml::pose() const {
    using enum Unit;
    return poseFromXyzRpy(numbers({Metre, Metre, Metre, Radian, Radian, Radian}));
}

std::string yamlQuoted(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ')
            escaped += fmt::format("\\x{:02x}", static_cast<int>(c));
        else
            escaped.append(c == '"' || c == '\\' ? "\\" : "") += c;
    }
    return '"' + escaped + '"';
}

} // namespace rigsight
