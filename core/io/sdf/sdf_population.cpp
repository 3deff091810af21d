#include "core/io/sdf/sdf_population.h"

#include "core/base/numbers.h"
#include "core/base/random/keyed_random.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/sdf/sdf_pose.h"

#include <fmt/format.h>

#include <numbers>

namespace rigsight {
namespace {

constexpr double mostClones = 10000;

/// Returns the positions of a grid centred on the origin, row by row.
std::vector<Vec3> gridOffsets(Reader& reader, const Element& distribution) {
    const auto rows = static_cast<int>(reader.number(&distribution, "rows", 1, {1, mostClones}));
    const auto columns =
        static_cast<int>(reader.number(&distribution, "cols", 1, {1, std::floor(mostClones / rows)}));
    const Vec3 step = reader.vector(&distribution, "step", {0.5, 0.5, 0});
    std::vector<Vec3> offsets;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            offsets.emplace_back(
                step.cwiseProduct(Vec3(column - (columns - 1) / 2.0, row - (rows - 1) / 2.0, 0)));
    return offsets;
}

/// Returns the position of one of `count` copies in the unit cube. For a cylinder, the three coordinates are
/// used as fractions of its area, angle and height.
Vec3 unitPlaceOf(const std::string& type, int index, int count, uint64_t key) {
    if (type == "random")
        return {uniformOf(mixKey(key, 3 * index)), uniformOf(mixKey(key, 3 * index + 1)),
                uniformOf(mixKey(key, 3 * index + 2))};
    if (type == "uniform") // a Fibonacci lattice
        return {(index + 0.5) / count, std::fmod(index * std::numbers::phi + 0.5, 1.0), 0.5};
    Vec3 place = Vec3::Constant(0.5);
    place[type.back() - 'x'] = static_cast<double>(index) / count;
    return place;
}

/// Returns the positions of the copies in a box centred on the origin, or in a cylinder with its base there.
std::vector<Vec3> regionOffsets(Reader& reader, const Element& population, const std::string& type) {
    const Element* box = population.child("box");
    const Element* cylinder = population.child("cylinder");
    const bool isLinear = type == "linear-x" || type == "linear-y" || type == "linear-z";
    if ((type != "random" && type != "uniform" && !isLinear) || (!box && (!cylinder || isLinear))) {
        reader.error(
            population, "value-invalid",
            fmt::format("the distribution {} must be grid; random or uniform in a <box> or <cylinder>; or "
                        "linear-x, linear-y or linear-z in a <box>",
                        inQuotes(type)));
        return {};
    }
    const auto count = static_cast<int>(reader.number(&population, "model_count", 1, {1, mostClones}));
    const Vec3 size = reader.vector(box, "size", Vec3::Ones(), Reader::notNegative);
    const double radius = reader.number(cylinder, "radius", 1, Reader::notNegative);
    const double length = reader.number(cylinder, "length", 1, Reader::notNegative);
    std::vector<Vec3> offsets;
    for (int index = 0; index < count; ++index) {
        const Vec3 unit = unitPlaceOf(type, index, count, mixKey(0, population.attribute("name")));
        const double out = radius * std::sqrt(unit.x());
        offsets.push_back(box ? Vec3((unit - Vec3::Constant(0.5)).cwiseProduct(size))
                              : Vec3(out * std::cos(2 * pi * unit.y()), out * std::sin(2 * pi * unit.y()),
                                     length * unit.z()));
    }
    return offsets;
}

} // namespace

std::vector<Element> clonesOf(Reader& reader, const Element& population) {
    const Element* model = population.child("model");
    const Element* distribution = population.child("distribution");
    if (!model) {
        reader.error(population, "value-invalid", "<population> has no <model>");
        return {};
    }
    const std::string type =
        distribution && distribution->child("type") ? distribution->childText("type") : "random";
    const Pose worldFromRegion = readPose(reader, population.child("pose")).value();
    std::vector<Element> clones;
    for (const Vec3& offset :
         type == "grid" ? gridOffsets(reader, *distribution) : regionOffsets(reader, population, type)) {
        Element clone{.name = population.name, .span = population.span};
        clone.add("name", fmt::format("{}_clone_{}", model->attribute("name"), clones.size()));
        clone.add("pose", formatNumbers(xyzRpyOf(poseAt(worldFromRegion * offset))));
        clones.push_back(std::move(clone));
    }
    return clones;
}

} // namespace rigsight
