#include "core/io/reader.h"

#include "core/base/files/input_guard.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/gazebo/plugins/plugin_table.h"
#include "core/io/fragment.h"
#include "core/io/model_format.h"
#include "core/io/world_reader.h"
#include "core/model/vector_image.h"
#include "core/resources/fuel/fuel_cache.h"
#include "core/text/xml/xml_parser.h"
#include "core/xacro/xacro.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// A value as the file states it, with what an error message needs. Converts to false if missing or empty.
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
    if (name.empty())
        return {parent, parent->value.text, parent->name};
    if (name.starts_with('@'))
        return {parent, trim(parent->attribute(name.substr(1))), name.substr(1)};
    return {parent->child(name), parent->childText(name), name};
}

} // namespace

Reader::Reader(SourceSet& sources, const ReadOptions& options, World& world, Diagnostics& problems)
    : sources_(sources),
      options_(options),
      finder_(options.searchPaths, options.folders, options.rememberedFolders, options.packageIndexes),
      world_(world),
      problems_(problems) {}

const Element& Reader::open(const fs::path& file, bool isMain) {
    const FileId id = sources_.open(file);
    if (const auto known = held_->files.find(id); known != held_->files.end())
        return known->second;
    if (const ModelFormat* format = formatClaiming(file))
        return held_->files[id] = format->parseAsSdf(*this, id);
    std::vector<Element> roots = parseXml(sources_, id, {.allowFragment = isMain});
    if (roots.back().isLeftOpen())
        warning(roots.back(), "xml-unclosed",
                fmt::format("<{}> is never closed; it is read as far as it goes", roots.back().name));
    const bool fragment = isMain && !isDocumentRoot(roots.front());
    if (!fragment && roots.size() > 1)
        warning(roots[1], "element-ignored",
                fmt::format("<{}> is ignored, because it is outside the root element", roots[1].name));
    Element root = fragment ? fragmentOf(std::move(roots)) : std::move(roots.front());
    try {
        if (isXacro(file, root))
            root = expandXacro(root, {sources_, finder_, options_.arguments, problems_, world_.references,
                                      isMain ? &world_.needs : nullptr, options_.macro});
    } catch (const Failure& failure) {
        Diagnostic fault = failure.diagnostic();
        const auto missing = std::ranges::find(world_.references, "", &Reference::file);
        if (isMain && missing != world_.references.end())
            fault.message +=
                fmt::format("; {} was not found, which may be the cause", inQuotes(missing->uri));
        throw ReadFailure(std::move(fault), world_);
    }
    if (fragment || (isMain && !world_.needs.called.empty()))
        root = wrapFragment(std::move(root), sources_);
    return held_->files[id] = std::move(root);
}

std::string Reader::addVirtualFile(Element root) {
    std::string uri = fmt::format("rigsight://stand-in/{}", virtualFiles_.size());
    virtualFiles_[uri] = &hold(std::move(root));
    return uri;
}

const Element* Reader::findVirtualFile(const std::string& uri) const {
    const auto found = virtualFiles_.find(uri);
    return found == virtualFiles_.end() ? nullptr : found->second;
}

int Reader::addTree(Tree tree) {
    world_.trees.push_back(std::move(tree));
    return static_cast<int>(world_.trees.size()) - 1;
}

void Reader::listPlugins(const Element& owner, const std::string& ownerId) {
    for (const Element& child : owner.children)
        if (isPlugin(child)) {
            world_.plugins.push_back({child.attribute("name"), libraryOf(child), ownerId, at(child)});
            // Only known plugins are checked, since an unknown one may read `1,2` as a list.
            forEachElement(child, [&](const Element& setting) {
                if (hasDecimalComma(setting.value.text) && pluginTypeOf(child, Generation::Ros1))
                    reportDecimalComma(setting);
            });
        }
}

void Reader::warning(const Element& element, std::string code, std::string message) {
    problems_.warning(at(element), std::move(code), std::move(message));
}

void Reader::error(const Element& element, std::string code, std::string message) {
    problems_.error(at(element), std::move(code), std::move(message));
}

void Reader::reportDecimalComma(const Element& element) {
    const Stated stated = statedIn(&element, "");
    error(element, "value-invalid",
          stated.complaint(whyNotNumbers(stated.text, splitWords(stated.text).size())));
}

std::optional<fs::path> Reader::find(const Element& element, std::string_view uri) {
    const fs::path referrer = at(element).file;
    std::optional<fs::path> found = finder_.find(uri, referrer);
    if (const fs::path unsaved = referrer.parent_path() / uri; !found && sources_.exists(unsaved))
        found = unsaved;
    if (found)
        noteInput(*found);
    const Value* value = &element.value;
    for (const Attribute& attribute : element.attributes)
        if (attribute.value.text == uri)
            value = &attribute.value;
    const bool whole = value->text == uri && !value->origins.empty();
    world_.references.push_back(
        {std::string(trim(uri)), whole ? value->origins.front().span : Span{}, found.value_or("")});
    return found;
}

std::string Reader::findFile(const Element& element, std::string_view uri, std::string_view what) {
    if (world_.vectorImages && world_.vectorImages->contains(uri))
        return std::string(uri);
    if (const auto found = find(element, uri); found && isFile(*found))
        return found->string();
    warning(element, "resource-not-found", cannotFind(what, uri));
    return "";
}

std::string cannotFind(std::string_view what, std::string_view uri) {
    return fmt::format("cannot find the {} {}; {}", what, inQuotes(uri),
                       FuelUri::parse(trim(uri)) ? "it is not in Gazebo's cache until it is fetched"
                                                 : "correct the URI or add a search path");
}

std::string Reader::nameOf(const Element& element, std::string_view fallback) {
    if (const std::string& name = element.attribute("name"); !trim(name).empty())
        return name;
    error(element, "name-missing", fmt::format("<{}> has no name", element.name));
    return std::string(fallback);
}

std::string Reader::idFor(const Element& element, const std::string& scope, const std::string& name) {
    std::string id = scope.empty() ? name : scope + "::" + name;
    const std::string kind = element.name == "include" || element.name == "robot" || element.name == "actor"
                                 ? "model"
                                 : element.name;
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
