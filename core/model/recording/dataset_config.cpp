#include "core/model/recording/dataset_config.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

using KeyType = ConfigKey::Type;

std::string lastPartOf(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

std::string spelling(const Yaml& value) {
    std::vector<std::string> parts;
    if (value.isMap()) {
        for (const auto& [name, held] : value.entries())
            parts.push_back(yamlWord(name) + ": " + spelling(held));
        return "{" + join(parts, ", ") + "}";
    }
    if (!value.isList())
        return yamlWord(value.text());
    std::ranges::transform(value.items(), std::back_inserter(parts), spelling);
    return "[" + join(parts, ", ") + "]";
}

double numberFor(const ConfigKey& key, const Yaml& value) {
    // A joint's range is an angle or a length.
    for (const Unit unit : {Unit::Radian, Unit::Metre})
        if (key.type == KeyType::RangeByName && parseQuantity(value.text(), unit))
            return value.number(unit);
    if (const auto plain = parseNumber(value.text()); plain && (*plain < key.min || *plain > key.max) &&
                                                      (key.unit == Unit::Radian || key.unit == Unit::Kelvin))
        value.refuse(fmt::format("is {0} {1}, which is out of range; for degrees, write {0}{2}", value.text(),
                                 symbolOf(key.unit), key.unit == Unit::Radian ? "deg" : "C"));
    const double number = value.number(key.unit, key.min, key.max);
    if ((key.type == KeyType::Whole || key.type == KeyType::WholeRange) && number != std::floor(number))
        value.refuse("must be a whole number");
    return number;
}

void addRange(const ConfigKey& key, const Yaml& value, std::vector<double>& numbers) {
    const std::vector<Yaml> ends = value.isList() ? value.items() : std::vector{value, value};
    if (ends.size() != 2 || value.isMap())
        value.refuse("must be one number, or the lowest and the highest, as in [1, 2]");
    numbers.insert(numbers.end(), {numberFor(key, ends[0]), numberFor(key, ends[1])});
    if (numbers.back() < numbers[numbers.size() - 2])
        value.refuse("must have its lowest value first");
}

/// Returns an integer's exact digits, because a seed can have more digits than a double holds.
std::string digitsOf(const Yaml& value, double number) {
    if (const auto exact = parseEntire<uint64_t>(value.text()))
        return std::to_string(*exact);
    if (number >= 0x1p64)
        value.refuse("is too large");
    return fmt::format("{:.0f}", std::abs(number));
}

ConfigValue valueFrom(const ConfigKey& key, const Yaml& value) {
    ConfigValue read{.where = value.where()};
    switch (key.type) {
    case KeyType::Whole:
        read.numbers = {numberFor(key, value)};
        read.words = {digitsOf(value, read.numbers[0])};
        break;
    case KeyType::Number: read.numbers = {numberFor(key, value)}; break;
    case KeyType::Range:
    case KeyType::WholeRange: addRange(key, value, read.numbers); break;
    case KeyType::Numbers:
        read.numbers = value.numbers(std::vector(key.count, key.unit));
        if (std::ranges::min(read.numbers) < key.min)
            value.refuse("must have numbers of at least " + formatNumber(key.min));
        break;
    case KeyType::Choice:
        read.words = {toLower(value.text()) == "jpg" && key.name == "images" ? "jpeg"
                                                                             : value.choice(key.choices)};
        break;
    case KeyType::Name:
    case KeyType::Folder: read.words = {value.text()}; break;
    case KeyType::Names:
        for (const Yaml& item : value.isList() ? value.items() : std::vector{value})
            read.words.push_back(item.text());
        break;
    case KeyType::NumberByName:
    case KeyType::RangeByName:
        if (value.isList() && value.items().size() <= key.choices.size()) {
            for (const Yaml& item : value.items()) {
                read.words.push_back(key.choices[read.numbers.size()]);
                read.numbers.push_back(numberFor(key, item));
            }
            break;
        }
        if (!key.choices.empty())
            value.allowOnly(key.choices);
        for (const auto& [name, held] : value.entries()) {
            read.words.push_back(name);
            if (key.count > 0)
                std::ranges::copy(held.numbers(std::vector(key.count, key.unit)),
                                  std::back_inserter(read.numbers));
            else if (key.type == KeyType::RangeByName)
                addRange(key, held, read.numbers);
            else
                read.numbers.push_back(numberFor(key, held));
        }
    }
    read.yaml = spelling(value);
    return read;
}

const std::map<std::string, ConfigValue, std::less<>>& configDefaults() {
    static const auto defaults = [] {
        std::map<std::string, ConfigValue, std::less<>> all;
        for (const ConfigSection& section : configSections())
            for (const ConfigKey& key : section.keys)
                all[section.pathOf(key)] = key.initial.empty()
                                               ? ConfigValue()
                                               : valueFrom(key, Yaml::parseValue(key.initial, key.name));
        return all;
    }();
    return defaults;
}

} // namespace

DatasetConfig::DatasetConfig(fs::path folder, const Yaml& root) : folder_(std::move(folder)) {
    readSection(*findConfigSection("record"), root["record"]);
    if (has("record/frames") && has("record/seconds"))
        refuse("record/seconds", "and frames cannot both be given");
    for (const std::string group : {"randomise", "render", "detect"})
        readGroup(group, root[group]);
}

void DatasetConfig::readGroup(const std::string& group, const Yaml& sections) {
    std::vector<std::string> names;
    for (const ConfigSection& section : configSections())
        if (section.path.starts_with(group))
            names.push_back(lastPartOf(section.path));
    sections.allowOnly(names);
    for (const auto& [name, map] : sections.entries()) {
        const std::string path = fmt::format("{}/{}", group, name);
        const ConfigSection& section = *findConfigSection(path);
        const bool plain = map && !map.isMap() && !map.isList();
        // A scalar can be shorthand for the section's first key, as in `empty: 0.1` and `backdrops: photos`.
        const bool shorthand = plain && (section.keys.size() == 1
                                             ? parseNumber(map.text()).has_value()
                                             : section.keys[0].type == KeyType::Folder &&
                                                   std::ranges::count(splitWords("true false on off yes no"),
                                                                      toLower(map.text())) == 0);
        if (plain && !shorthand && !map.flag(true))
            continue;
        values_[path].where = map.where();
        if (shorthand)
            values_[section.pathOf(section.keys[0])] = valueFrom(section.keys[0], map);
        else if (!plain)
            readSection(section, map);
    }
}

void DatasetConfig::readSection(const ConfigSection& section, const Yaml& map) {
    std::vector<std::string> names(section.keys.size());
    std::ranges::transform(section.keys, names.begin(), &ConfigKey::name);
    map.allowOnly(names);
    for (const auto& [name, held] : map.entries())
        if (const std::string path = section.path + "/" + name; held)
            if (ConfigValue read = valueFrom(*findConfigKey(path), held); !read.empty())
                values_[path] = std::move(read);
}

void DatasetConfig::change(const ConfigChange& change) {
    const std::string& path = change.first;
    const Yaml given = Yaml::parseValue(change.second.value_or(""), lastPartOf(path));
    if (const ConfigSection* section = findConfigSection(path); section && section->isOptional()) {
        if (given.flag(false))
            values_[path];
        else
            std::erase_if(values_,
                          [&](const auto& entry) { return (entry.first + "/").starts_with(path + "/"); });
        return;
    }
    const ConfigKey* key = findConfigKey(path);
    if (!key) {
        std::vector<std::string> paths;
        for (const auto& entry : configDefaults())
            paths.push_back(entry.first);
        throw Failure({}, "key-unknown",
                      inQuotes(path) + " is not a setting of a recording or a detector" +
                          didYouMean(path, paths));
    }
    ConfigValue read = given ? valueFrom(*key, given) : ConfigValue();
    values_.erase(path);
    if (read.empty())
        return;
    if (path == "record/frames" || path == "record/seconds")
        values_.erase(path == "record/frames" ? "record/seconds" : "record/frames");
    values_[path] = std::move(read);
    if (!path.starts_with("record/"))
        values_[path.substr(0, path.rfind('/'))];
}

bool DatasetConfig::randomises() const {
    return std::ranges::any_of(values_,
                               [](const auto& entry) { return entry.first.starts_with("randomise/"); });
}

const ConfigValue& DatasetConfig::value(std::string_view path) const {
    const auto stated = values_.find(path);
    return stated != values_.end() ? stated->second : configDefaults().at(std::string(path));
}

fs::path DatasetConfig::folder(std::string_view path) const {
    const char* home = std::getenv("HOME");
    return (folder_ / (home && word(path).starts_with("~/") ? home + word(path).substr(1) : word(path)))
        .lexically_normal();
}

SourceLocation DatasetConfig::whereIs(std::string_view path) const {
    const auto found = values_.find(has(path) ? path : path.substr(0, path.rfind('/')));
    return found == values_.end() ? SourceLocation() : found->second.where;
}

void DatasetConfig::refuse(std::string_view path, const std::string& reason) const {
    throw Failure(whereIs(path), "value-invalid", fmt::format("{} {}", path, reason));
}

std::vector<ConfigChange> changesBetween(const DatasetConfig& before, const DatasetConfig& after) {
    std::vector<ConfigChange> changes;
    for (const ConfigSection& section : configSections()) {
        if (before.has(section.path) != after.has(section.path))
            changes.emplace_back(section.path,
                                 after.has(section.path) ? std::optional("true") : std::nullopt);
        for (const ConfigKey& key : section.keys)
            if (const std::string path = section.pathOf(key);
                (after.has(section.path) || !section.isOptional()) &&
                (before.has(path) != after.has(path) || before.value(path).yaml != after.value(path).yaml))
                changes.emplace_back(path,
                                     after.has(path) ? std::optional(after.value(path).yaml) : std::nullopt);
    }
    // Removals go last; otherwise a map in the file could be emptied and recreated without its comments.
    std::ranges::stable_partition(changes,
                                  [](const ConfigChange& change) { return change.second.has_value(); });
    return changes;
}

bool isConfigPath(std::string_view path) {
    return path.starts_with("record/") || path.starts_with("randomise/") || path.starts_with("render/") ||
           path.starts_with("detect/");
}

std::string yamlWord(const std::string& word) {
    const auto plain = [](char c) {
        return isAsciiLetter(c) || isAsciiDigit(c) ||
               std::string_view("_./+-").find(c) != std::string_view::npos;
    };
    const bool bare =
        !word.empty() && word != "-" && toLower(word) != "null" && std::ranges::all_of(word, plain);
    return bare ? word : yamlQuoted(word);
}

std::string yamlList(const std::vector<std::string>& words) {
    std::vector<std::string> items(words.size());
    std::ranges::transform(words, items.begin(), yamlWord);
    return "[" + join(items, ", ") + "]";
}

} // namespace rigsight
