#include "core/edits/draft/side_effects.h"

#include "core/base/text.h"
#include "core/gazebo/legacy_sensor.h"
#include "core/io/sdf/sdf_overrides.h"
#include "core/model/world.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

bool sameTag(const Element& a, const Element& b) {
    const auto sameAttribute = [](const Attribute& x, const Attribute& y) {
        return x.name == y.name && x.value.text == y.value.text;
    };
    return a.name == b.name && a.value.text == b.value.text &&
           std::ranges::equal(a.attributes, b.attributes, sameAttribute);
}

/// The nearest enclosing named element and sensor during a walk down a tree. Either may be null.
struct Surroundings {
    const Element* named = nullptr;
    const Sensor* sensor = nullptr;
};

/// Collects descriptions of elements in a world's trees, for use in messages.
class PlaceNamer {
public:
    PlaceNamer(const World& world, const Element& subject, int subjectTree)
        : world_(world), subject_(subject), subjectTree_(subjectTree) {
        for (const Sensor& sensor : world.sensors)
            sensors_[{sensor.tree, sensor.written.get()}] = &sensor;
    }

    Surroundings enter(const Element& element, int tree, Surroundings around) const {
        if (const auto sensor = isSensor(element) ? sensors_.find({tree, &element}) : sensors_.end();
            sensor != sensors_.end())
            around.sensor = sensor->second;
        if (element.findAttribute("name") || element.findAttribute("reference"))
            around.named = &element;
        return around;
    }

    void add(const Element& element, int tree, const Surroundings& around) {
        if (around.sensor) {
            const bool own = tree == subjectTree_ && around.sensor->written.get() == &subject_;
            names_.insert(own ? fmt::format("<{}> in this sensor", element.name) : around.sensor->id);
            return;
        }
        std::string name = "the file";
        if (const Element* named = around.named; named && named->findAttribute("name"))
            name = fmt::format("the {} {}", named->name, inQuotes(named->attribute("name")));
        else if (named)
            name = "the <gazebo> block of " + inQuotes(named->attribute("reference"));
        if (const Tree& own = world_.trees[tree]; tree != subjectTree_ && own.include)
            name = "the model " + inQuotes(world_.models[own.model].id);
        names_.insert(around.named == &element ? name : fmt::format("<{}> in {}", element.name, name));
    }

    std::vector<std::string> names() const { return {names_.begin(), names_.end()}; }

private:
    const World& world_;
    const Element& subject_;
    int subjectTree_;
    std::map<std::pair<int, const Element*>, const Sensor*> sensors_;
    std::set<std::string> names_;
};

void addDifferences(const Element& a, const Element& b, int tree, Surroundings around,
                    const std::vector<const Element*>& masked, PlaceNamer& namer) {
    // Overrides are skipped, since their effects appear in the tree of their model.
    if (a.name == overridesTag || std::ranges::count(masked, &a) > 0)
        return;
    around = namer.enter(a, tree, around);
    if (!sameTag(a, b) || a.children.size() != b.children.size())
        return namer.add(a, tree, around);
    for (size_t i = 0; i < a.children.size(); ++i)
        addDifferences(a.children[i], b.children[i], tree, around, masked, namer);
}

void addTwins(const Element& element, int tree, Surroundings around, const SourceElement& original,
              PlaceNamer& namer) {
    if (element.name == overridesTag)
        return;
    around = namer.enter(element, tree, around);
    if (element.span == original.element.span && !element.implied &&
        (&element != &original.element || tree != original.tree))
        return namer.add(element, tree, around);
    for (const Element& child : element.children)
        addTwins(child, tree, around, original, namer);
}

} // namespace

std::vector<std::string> sideEffects(const World& before, const World& after, const Place& place) {
    const auto [subject, subjectTree] = sourceElementOf(before, place);
    std::vector<const Element*> masked{place.path.walk(subject).back()};
    for (const Element& child : subject.children)
        if (isSensor(subject) && isPlugin(child))
            masked.push_back(&child);
    PlaceNamer namer(before, subject, subjectTree);
    for (int tree = 0; std::cmp_less(tree, std::min(before.trees.size(), after.trees.size())); ++tree)
        addDifferences(*before.trees[tree].root, *after.trees[tree].root, tree, {},
                       tree == subjectTree ? masked : std::vector<const Element*>(), namer);
    return namer.names();
}

std::vector<std::string> elementsSharingSource(const World& world, const Element& element, int tree) {
    PlaceNamer namer(world, element, tree);
    for (int other = 0; !element.implied && std::cmp_less(other, world.trees.size()); ++other)
        addTwins(*world.trees[other].root, other, {}, {element, tree}, namer);
    return namer.names();
}

} // namespace rigsight
