#include "core/formats/reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/source/xml_parser.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// A value that is present and not empty, with what a message needs.
struct Stated {
    const Element* element = nullptr;
    std::string_view text;
    std::string_view name;

    explicit operator bool() const { return !text.empty(); }
    std::string complaint(std::string_view reason) const {
        return fmt::format("{} is {}, which {}", name, inQuotes(text), reason);
    }
};

Stated statedIn(const Element* parent, std::string_view name) {
    if (!parent)
        return {};
    if (name.starts_with('@'))
        return {parent, trim(parent->attribute(name.substr(1))), name.substr(1)};
    return {parent->child(name), parent->childText(name), name};
}

} // namespace

Reader::Reader(SourceSet& sources, std::vector<fs::path> searchPaths, XacroArguments arguments, World& world,
               Diagnostics& problems)
    : sources_(sources),
      finder_(std::move(searchPaths)),
      arguments_(std::move(arguments)),
      world_(world),
      problems_(problems) {}

const Element& Reader::open(const fs::path& file) {
    const FileId id = sources_.open(file);
    if (const auto known = trees_->find(id); known != trees_->end())
        return known->second;
    std::vector<Element> roots = parseXml(sources_, id);
    if (roots.size() > 1)
        warning(roots[1], "element-ignored",
                fmt::format("<{}> stands outside the root element and is not read", roots[1].name));
    if (!isXacro(file, roots.front()))
        return (*trees_)[id] = std::move(roots.front());
    Element expanded = expandXacro(roots.front(), {sources_, finder_, arguments_, problems_});
    return *world_.expansions.emplace_back(keep((*trees_)[id] = std::move(expanded)));
}

void Reader::warning(const Element& element, std::string code, std::string message) {
    problems_.warning(at(element), std::move(code), std::move(message));
}

void Reader::error(const Element& element, std::string code, std::string message) {
    problems_.error(at(element), std::move(code), std::move(message));
}

std::optional<fs::path> Reader::find(const Element& element, std::string_view uri) {
    return finder_.find(uri, at(element).file);
}

std::string Reader::findFile(const Element& element, std::string_view uri, std::string_view what) {
    if (const auto found = find(element, uri); found && isFile(*found))
        return found->string();
    warning(element, "resource-not-found",
            fmt::format("cannot find the {} {}; correct the URI or add a search path", what, inQuotes(uri)));
    return "";
}

std::string Reader::nameOf(const Element& element, std::string_view fallback) {
    if (const std::string& name = element.attribute("name"); !trim(name).empty())
        return name;
    error(element, "name-missing", fmt::format("<{}> has no name", element.name));
    return std::string(fallback);
}

std::string Reader::idFor(const Element& element, const std::string& scope, const std::string& name) {
    std::string id = scope.empty() ? name : scope + "::" + name;
    const std::string kind = element.name == "include" || element.name == "robot" ? "model" : element.name;
    const int use = ++idUses_[{kind, id}];
    if (use == 1)
        return id;
    warning(element, "name-duplicate",
            fmt::format("another {} is already named {}; Gazebo needs different names", kind, inQuotes(id)));
    return fmt::format("{}#{}", id, use);
}

std::vector<double> Reader::numbers(const Element* parent, std::string_view name,
                                    std::vector<double> fallback, Range range) {
    const Stated stated = statedIn(parent, name);
    if (!stated)
        return fallback;
    const auto values = parseNumbers(stated.text);
    if (!values || values->size() != fallback.size())
        error(*stated.element, "value-invalid",
              stated.complaint(whyNotNumbers(stated.text, fallback.size())));
    else if (std::ranges::min(*values) < range.min)
        error(*stated.element, "value-invalid",
              stated.complaint("is below the minimum of " + formatNumber(range.min)));
    else if (std::ranges::max(*values) > range.max)
        error(*stated.element, "value-invalid",
              stated.complaint("is above the maximum of " + formatNumber(range.max)));
    else
        return *values;
    return fallback;
}

double Reader::number(const Element* parent, std::string_view name, double fallback, Range range) {
    return numbers(parent, name, {fallback}, range)[0];
}

Vec3 Reader::vector(const Element* parent, std::string_view name, const Vec3& fallback, Range range) {
    return Vec3(numbers(parent, name, {fallback.x(), fallback.y(), fallback.z()}, range).data());
}

Vec3 Reader::direction(const Element* parent, std::string_view name, const Vec3& fallback) {
    if (const Vec3 value = vector(parent, name, fallback); value.norm() > 1e-12)
        return value.normalized();
    const Stated stated = statedIn(parent, name);
    error(*stated.element, "value-invalid", stated.complaint("has no direction"));
    return fallback;
}

std::optional<Eigen::Array4f> Reader::colour(const Element* parent, std::string_view name) {
    const Stated stated = statedIn(parent, name);
    if (!stated)
        return std::nullopt;
    std::vector<double> values = numbers(
        parent, name, std::vector<double>(splitWords(stated.text).size() == 3 ? 3 : 4, -1.0), notNegative);
    if (values[0] < 0)
        return std::nullopt;
    values.resize(4, 1.0);
    Eigen::Array4f rgba = Eigen::Array4d(values.data()).cast<float>();
    // Like Gazebo, take a colour that is far above 1 to be written from 0 to 255.
    if (rgba.head<3>().maxCoeff() > 2)
        rgba.head<3>() /= 255;
    return rgba.min(1.0F);
}

Colour Reader::colour(const Element* parent, std::string_view name, const Colour& fallback) {
    const auto rgba = colour(parent, name);
    return rgba ? Colour(rgba->head<3>()) : fallback;
}

bool Reader::flag(const Element* parent, std::string_view name, bool fallback) {
    const Stated stated = statedIn(parent, name);
    if (!stated)
        return fallback;
    const auto value = parseBool(stated.text);
    if (!value)
        error(*stated.element, "value-invalid", stated.complaint("is not true or false"));
    return value.value_or(fallback);
}

} // namespace rigsight
