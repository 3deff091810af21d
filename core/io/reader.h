#pragma once

// The state and the value parsing that the readers of all file formats share.

#include "core/base/geometry.h"
#include "core/model/material.h"
#include "core/model/world.h"
#include "core/resources/resource_finder.h"
#include "core/text/source_set.h"
#include "core/text/xml/element.h"

#include <deque>

namespace rigsight {

struct World;

struct ReadOptions;

/// The context of one read: the source files, the world being filled, and functions that parse a value. These
/// report an invalid value and continue with a default.
class Reader {
public:
    Reader(SourceSet& sources, const ReadOptions& options, World& world, Diagnostics& problems);

    World& world() { return world_; }
    Diagnostics& problems() { return problems_; }
    const SourceSet& sources() const { return sources_; }

    /// Returns the root element of a file, which is parsed and xacro-expanded once per Reader. The main file,
    /// which the user opened, may be a fragment, and is then returned inside its implied parents. Throws
    /// Failure.
    const Element& open(const fs::path& file, bool isMain = false);
    /// Stores a modified copy of an element, which then lives as long as the files' own elements.
    const Element& hold(Element element) { return held_->altered.emplace_back(std::move(element)); }
    /// Returns a pointer that keeps an element from `open` or `hold` alive after the Reader is destroyed.
    std::shared_ptr<const Element> keep(const Element& element) const { return {held_, &element}; }
    /// Stores a generated root element, and returns a URI by which an `<include>` can refer to it.
    std::string addVirtualFile(Element root);
    /// Returns the root element for a URI from `addVirtualFile`, or null for any other URI.
    const Element* findVirtualFile(const std::string& uri) const;

    int addTree(Tree tree);
    void listPlugins(const Element& owner, const std::string& ownerId);

    SourceLocation at(const Element& element) const { return sources_.locate(element.span); }
    void warning(const Element& element, std::string code, std::string message);
    void error(const Element& element, std::string code, std::string message);
    /// Reports an error for an element whose text has a decimal comma (see `hasDecimalComma`).
    void reportDecimalComma(const Element& element);

    /// Resolves a URI written in `element` to a file or folder. Returns nullopt if it is not found.
    std::optional<fs::path> find(const Element& element, std::string_view uri);
    /// Resolves a URI to a file. If there is none, warns that the `what` (such as "mesh") is missing and
    /// returns an empty string.
    std::string findFile(const Element& element, std::string_view uri, std::string_view what);

    /// Returns the element's `name`. If it has none, reports an error and returns `fallback`.
    std::string nameOf(const Element& element, std::string_view fallback);
    /// Returns `scope::name`, made unique among entities of the element's kind. Warns if it was a duplicate.
    std::string idFor(const Element& element, const std::string& scope, const std::string& name);

    struct Range {
        double min;
        double max;
    };
    static constexpr Range anySize{-1e7, 1e7};
    static constexpr Range notNegative{0, 1e7};
    static constexpr Range anyNumber{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};

    // In the functions below, `parent` may be null. `name` is a child's tag, `@` followed by an attribute's
    // name, or empty for the parent's own text. A missing or invalid value gives `fallback`.
    std::vector<double> numbers(const Element* parent, std::string_view name, std::vector<double> fallback,
                                Range range = anySize);
    double number(const Element* parent, std::string_view name, double fallback, Range range = anySize);
    Vec3 vector(const Element* parent, std::string_view name, const Vec3& fallback, Range range = anySize);
    /// Reads a vector and normalises it. A zero vector is an error.
    Vec3 direction(const Element* parent, std::string_view name, const Vec3& fallback);
    /// Reads an RGB or RGBA colour as RGBA from 0 to 1. Returns nullopt if it is missing or invalid.
    std::optional<Eigen::Array4f> colour(const Element* parent, std::string_view name);
    Colour colour(const Element* parent, std::string_view name, const Colour& fallback);
    bool flag(const Element* parent, std::string_view name, bool fallback);

private:
    struct Held {
        std::map<FileId, Element> files;
        std::deque<Element> altered;
    };

    SourceSet& sources_;
    const ReadOptions& options_;
    ResourceFinder finder_;
    World& world_;
    Diagnostics& problems_;
    std::shared_ptr<Held> held_ = std::make_shared<Held>();
    std::map<std::pair<std::string, std::string>, int> idUses_;
    std::map<std::string, const Element*> virtualFiles_;
};

/// Returns the message for a URI that cannot be resolved, with advice on fixing it.
std::string cannotFind(std::string_view what, std::string_view uri);

} // namespace rigsight
