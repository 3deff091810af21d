#pragma once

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

/// What the readers of all formats share during one reading: the files, the world being filled,
/// and ways to read a value that report a bad one and carry on with a default.
class Reader {
public:
    Reader(SourceSet& sources, const ReadOptions& options, World& world, Diagnostics& problems);

    World& world() { return world_; }
    Diagnostics& problems() { return problems_; }
    const SourceSet& sources() const { return sources_; }

    /// The root element of a file, parsed and expanded once for each reading. Throws Failure.
    const Element& open(const fs::path& file);
    /// The same for the file that the user has opened. A fragment comes back inside its wrappers.
    const Element& openAsMain(const fs::path& file);
    /// Holds an altered copy of an element for as long as those of the files.
    const Element& hold(Element element) { return held_->altered.emplace_back(std::move(element)); }
    /// Keeps an element that is opened or held alive beyond the reading.
    std::shared_ptr<const Element> keep(const Element& element) const { return {held_, &element}; }
    /// Holds a root element that is in no file, and returns the URI by which an include can name it.
    std::string addStandIn(Element root);
    /// Null for any other URI.
    const Element* standInFor(const std::string& uri) const;

    int addTree(Tree tree);
    void listPlugins(const Element& owner, const std::string& ownerId);

    SourceLocation at(const Element& element) const { return sources_.locate(element.span); }
    void warning(const Element& element, std::string code, std::string message);
    void error(const Element& element, std::string code, std::string message);
    /// For an element whose text `hasDecimalComma`.
    void reportDecimalComma(const Element& element);

    /// The file or folder that a URI in `element` names.
    std::optional<fs::path> find(const Element& element, std::string_view uri);
    /// The same, with a warning that the `what` is missing. Empty when it is.
    std::string findFile(const Element& element, std::string_view uri, std::string_view what);

    /// The element's `name`, or `fallback` with an error when it has none.
    std::string nameOf(const Element& element, std::string_view fallback);
    /// `scope::name`, made unique among the entities of that element's kind, with a warning if it was not.
    std::string idFor(const Element& element, const std::string& scope, const std::string& name);

    struct Range {
        double min;
        double max;
    };
    static constexpr Range anySize{-1e7, 1e7};
    static constexpr Range notNegative{0, 1e7};
    static constexpr Range anyNumber{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};

    // `parent` may be null. `name` is a child element, an attribute after an `@`, or empty for its own text.
    std::vector<double> numbers(const Element* parent, std::string_view name, std::vector<double> fallback,
                                Range range = anySize);
    double number(const Element* parent, std::string_view name, double fallback, Range range = anySize);
    Vec3 vector(const Element* parent, std::string_view name, const Vec3& fallback, Range range = anySize);
    /// Of unit length.
    Vec3 direction(const Element* parent, std::string_view name, const Vec3& fallback);
    /// Three or four numbers; the fourth is opacity.
    std::optional<Eigen::Array4f> colour(const Element* parent, std::string_view name);
    Colour colour(const Element* parent, std::string_view name, const Colour& fallback);
    bool flag(const Element* parent, std::string_view name, bool fallback);

private:
    struct Held {
        std::map<FileId, Element> files;
        std::deque<Element> altered;
    };

    const Element& load(const fs::path& file, bool isMain);

    SourceSet& sources_;
    const ReadOptions& options_;
    ResourceFinder finder_;
    World& world_;
    Diagnostics& problems_;
    std::shared_ptr<Held> held_ = std::make_shared<Held>();
    std::map<std::pair<std::string, std::string>, int> idUses_;
    std::map<std::string, const Element*> standIns_;
};

/// The message for a URI that leads nowhere, with what to do about it.
std::string cannotFind(std::string_view what, std::string_view uri);

} // namespace rigsight
