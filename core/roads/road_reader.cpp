#include "core/roads/road_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/roads/markings.h"
#include "core/roads/random_road.h"
#include "core/roads/road_crossings.h"
#include "core/roads/section_builder.h"
#include "core/roads/sign_faces.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr size_t mostSections = 5000, mostObjects = 10'000;
constexpr double longestRoad = 10'000; ///< In metres, before any scale.

double wholeNumberOf(const RoadEntry& entry, const std::string& key) {
    const double number = entry.number(key);
    if (number != std::floor(number))
        entry.refuse(key, "must be a whole number");
    return number;
}

/// Multiplies the road's lengths and positions by `factor`.
void scaleRoad(Road& road, double factor) {
    const auto scale = [factor](Outline& outline) {
        for (Vec2& point : outline)
            point *= factor;
    };
    const auto scaleLines = [&](LaneLines& lines) {
        for (Outline* line : {&lines.left, &lines.middle, &lines.right})
            scale(*line);
    };
    for (RoadSection& section : road.sections) {
        section.from *= factor;
        section.middle.scaleBy(factor);
        if (section.farMiddle)
            section.farMiddle->scaleBy(factor);
        scaleLines(section.lines);
        if (section.intersection) {
            section.intersection->centre *= factor;
            section.intersection->reach *= factor;
            for (auto& arm : section.intersection->arms)
                scaleLines(arm.second);
        }
        for (ParkingLot& lot : section.lots) {
            scale(lot.border);
            std::ranges::for_each(lot.spots, scale, &ParkingLot::Spot::polygon);
        }
    }
    std::ranges::for_each(road.lines, scale, &RoadLine::points);
    for (RoadObject& object : road.objects) {
        scale(object.footprint);
        object.place.point *= factor;
        object.height *= factor;
    }
    for (double* length : {&road.scale, &road.laneWidth, &road.tileSize, &road.labelling.laneRange})
        *length *= factor;
}

/// Fills `road.tiles` with each tile that `paint` touches, and adds their images, of `pixels` a side, to
/// `road.images`. One cell of the grid is centred on the origin. Throws Failure if the images would take too
/// much memory.
void layTiles(Road& road, const Outlines& paint, int pixels) {
    constexpr double mostPixels = 1.5e9;
    constexpr size_t mostTiles = 20'000;
    const double size = road.tileSize;
    const auto stepOf = [&](double coordinate) {
        return static_cast<int>(std::floor(coordinate / size + 0.5));
    };
    std::map<std::pair<int, int>, VectorImage> tiles;
    for (const Outline& polygon : paint) {
        const Eigen::AlignedBox2d whole = boundsOf(polygon);
        for (int column = whole.isEmpty() ? 0 : stepOf(whole.min().x());
             !whole.isEmpty() && column <= stepOf(whole.max().x()); ++column) {
            const Outline strip =
                sliceOf(polygon, Vec2::UnitX(), (column - 0.5) * size, (column + 0.5) * size);
            const Eigen::AlignedBox2d part = boundsOf(strip);
            for (int row = strip.empty() ? 0 : stepOf(part.min().y());
                 !strip.empty() && row <= stepOf(part.max().y()); ++row) {
                const Eigen::Affine2d toPixels =
                    Eigen::Scaling(pixels / size, -pixels / size) *
                    Eigen::Translation2d((0.5 - column) * size, (-0.5 - row) * size);
                const auto tile =
                    tiles.try_emplace({column, row}, VectorImage{pixels, pixels, asphaltColour}).first;
                tile->second.add(roadPaintColour, moved(toPixels, strip));
                if (tile->second.layers.empty())
                    tiles.erase(tile);
            }
        }
        if (tiles.size() > mostTiles || static_cast<double>(tiles.size()) * pixels * pixels > mostPixels)
            throw Failure(road.where, "limit-exceeded",
                          fmt::format("the road needs more than the limit of {} tiles or {} million pixels; "
                                      "give its tiles a larger size or fewer pixels",
                                      mostTiles, mostPixels / 1e6));
    }
    for (auto& [cell, vectorImage] : tiles) {
        road.tiles.push_back({Vec2(cell.first, cell.second) * size,
                              "textures/tile-" + vectorImage.digest().substr(0, 24) + ".png"});
        road.images.try_emplace(road.tiles.back().image, std::move(vectorImage));
    }
}

class RoadAssembly {
public:
    explicit RoadAssembly(RoadEntry top) : top_(std::move(top)) {
        road_.where = top_.yaml().where();
        road_.laneWidth = top_.number("lane_width");
        road_.tileSize = top_.number("tiles/size");
        road_.labelling = {top_.number("labels/least_visible"), top_.number("labels/sign_angle"),
                           top_.flag("labels/drop_behind"), top_.number("labels/lane_range")};
    }

    Road assemble() && {
        for (const Yaml& section : sectionsOf(top_))
            addSection(section);
        if (top_.flag("close_loop") && !isBackAtStart())
            closeLoop();
        road_.closed = isBackAtStart();
        for (size_t i = 0; i < builders_.size(); ++i) {
            SectionBuilder& builder = builders_[i];
            const RoadSection& section = road_.sections[i];
            for (const auto& [sign, distance] : builder.earlySigns) {
                const double at = section.from - distance;
                addAlong(builder, *sign, at < 0 && road_.closed ? at + road_.length() : at,
                         {{0, -road_.laneWidth - signMargin}});
            }
            addObjectsOf(builder.entry, &builder, section.from, section.middle.length());
        }
        addObjectsOf(top_, nullptr, 0, road_.length());
        gather();
        return std::move(road_);
    }

private:
    Station end() const { return road_.sections.empty() ? Station() : road_.sections.back().middle.end(); }
    bool isBackAtStart() const {
        return end().point.norm() < 1e-7 && std::abs(std::remainder(end().heading, 2 * pi)) < 1e-7;
    }

    SectionBuilder& begin(const Yaml& yaml, const SourceLocation& where) {
        throwIfCancelled();
        const SectionKind& kind = kindOfSection(yaml);
        const RoadEntry entry(yaml, kind.allFields(), {"type"});
        return builders_.emplace_back(
            SectionBuilder{entry,
                           road_.laneWidth,
                           end(),
                           {.type = kind.type,
                            .typeId = kind.id,
                            .where = where,
                            .from = road_.sections.empty() ? 0 : road_.length(),
                            .middle = Curve(end()),
                            .styles = {entry.choice("left_line"), entry.choice("middle_line"),
                                       entry.choice("right_line")}}});
    }

    void finish(SectionBuilder& builder) {
        road_.sections.push_back(std::move(builder.section));
        if (road_.length() > longestRoad)
            throw Failure(
                road_.sections.back().where, "limit-exceeded",
                fmt::format("the road is longer than the limit of {} m, before its scale", longestRoad));
    }

    void addSection(const Yaml& yaml) try {
        SectionBuilder& builder = begin(yaml, top_["random"] ? top_["random"].where() : yaml.where());
        kindOfSection(yaml).build(builder);
        finish(builder);
    } catch (const Failure& failure) {
        if (!failure.diagnostic().where.file.empty())
            throw;
        throw Failure(top_["random"].where(), failure.diagnostic().code,
                      "in a section of this random road, " + failure.diagnostic().message);
    }

    /// Adds a Bézier back to the start. Its control points lie half the gap from its ends, as in KITcar. If
    /// that bends too tightly, the placement with the largest radius is used.
    void closeLoop() {
        const Station from = end();
        const Eigen::Affine2d toEnd = from.frame().inverse();
        const double gap = from.point.norm();
        const auto curveFor = [&](double leaving, double arriving) {
            return Curve(from).bezier({std::max(gap * leaving, 1e-9), 0},
                                      toEnd * Vec2(-std::max(gap * arriving, 1e-9), 0), toEnd * Vec2(0, 0));
        };
        Curve best = curveFor(0.5, 0.5);
        if (constexpr std::array shares{0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0};
            !(best.tightestRadius() >= road_.laneWidth))
            for (const double leaving : shares)
                for (const double arriving : shares)
                    if (const Curve curve = curveFor(leaving, arriving);
                        curve.tightestRadius() > best.tightestRadius())
                        best = curve;
        if (!(best.tightestRadius() >= road_.laneWidth))
            top_.refuse("close_loop",
                        fmt::format("finds no curve wide enough from the road's end, at ({}, {}) heading "
                                    "{:.1f}°, to its start; end it a metre or more before the start and "
                                    "heading towards it, or on it exactly, with angles in degrees. "
                                    "To rearrange the sections, turn it off until they are done",
                                    formatNumber(std::round(from.point.x() * 1e4) / 1e4 + 0.0),
                                    formatNumber(std::round(from.point.y() * 1e4) / 1e4 + 0.0),
                                    std::remainder(from.heading, 2 * pi) / degree));
        SectionBuilder& builder =
            begin(Yaml::parseValue("{type: cubic_bezier}", "close_loop"), top_["close_loop"].where());
        builder.section.middle = best;
        builder.addPlainRoad();
        finish(builder);
    }

    /// Adds an object at a distance along the road. A negative distance extends the road straight back from
    /// its start.
    void addAlong(SectionBuilder& builder, const RoadClass& type, double distance, const Station& aside,
                  const Vec3& size = Vec3::Zero()) const {
        const Station place =
            road_.stationAt(distance).then({std::min(distance, 0.0), 0}).then(aside.point, aside.heading);
        builder.addObject(
            type, {builder.start.frame().inverse() * place.point, place.heading - builder.start.heading},
            size);
    }

    /// Adds the entry's obstacles, signs and markings. If `owner` is null, each belongs to the section that
    /// it lies in.
    void addObjectsOf(const RoadEntry& entry, SectionBuilder* owner, double from, double length) {
        using enum RoadClass::Group;
        for (const auto& [key, group] :
             {std::pair{"obstacles", Obstacle}, {"signs", Sign}, {"markings", Marking}})
            for (const RoadEntry& item : entry.list(key)) {
                const RoadClass& type = roadClass(group, item.choice("kind"));
                const double at = item.number("at");
                if (at > length + 1e-9)
                    item.refuse("at",
                                fmt::format("is {} m, which is past the end of {} at {} m", formatNumber(at),
                                            owner ? "its section" : "the road", formatNumber(length, 5)));
                const double inLane = type.size.y() < 0 ? 0 : -road_.laneWidth / 2;
                const Station aside{
                    {0, item.number("offset", group == Sign ? -road_.laneWidth - signMargin : inLane)},
                    item.number("angle")};
                addAlong(owner ? *owner : builders_[&road_.sectionAt(at) - road_.sections.data()], type,
                         from + at, aside,
                         {item.number("depth", 0), item.number("width", 0), item.number("height", 0)});
            }
    }

    /// Adds a section's lines. They are left unpainted where the road passes through one of its own
    /// intersections, which has lines of its own.
    void addLines(int index, const std::vector<const Intersection*>& intersections, Outlines& paint) {
        const RoadSection& section = road_.sections[index];
        const auto passages = passagesOf(section.middle, intersections, section);
        for (const SectionBuilder::Run& run : builders_[index].runs) {
            const auto add = [&](double from, double to, const std::string& style) {
                if (to - from < 1e-3)
                    return;
                road_.lines.push_back({run.role, style, index, run.curve.line(run.offset, from, to)});
                std::ranges::move(paintOfLine(run.curve, run.offset, from, to, style, section.from),
                                  std::back_inserter(paint));
            };
            double from = run.from;
            for (const auto& [enters, leaves] : passages) {
                add(from, enters, run.style);
                add(enters, leaves, "missing");
                from = std::max(from, leaves);
            }
            add(from, run.to, run.style);
        }
    }

    void addObject(RoadObject object, int section, std::map<uint16_t, int>& counts) {
        if (road_.objects.size() == mostObjects)
            throw Failure(road_.sections[section].where, "limit-exceeded",
                          fmt::format("the road has more than the limit of {} objects", mostObjects));
        object.section = section;
        object.name = fmt::format("{}_{}", object.type->name(), ++counts[object.type->id]);
        if (object.type->group == RoadClass::Group::Sign && counts[object.type->id] == 1)
            for (const bool back : {false, true})
                road_.images.try_emplace(faceFileOf(*object.type, back), faceOf(*object.type, back));
        road_.objects.push_back(std::move(object));
    }

    void gather() {
        std::vector<const Intersection*> intersections;
        for (const RoadSection& section : road_.sections)
            if (section.intersection)
                intersections.push_back(&*section.intersection);
        Outlines paint;
        std::vector<AreaPatch> areas;
        std::map<uint16_t, int> counts;
        for (int index = 0; SectionBuilder & builder : builders_) {
            addLines(index, intersections, paint);
            std::ranges::move(builder.paint, std::back_inserter(paint));
            std::ranges::move(builder.areas, std::back_inserter(areas));
            for (RoadObject& object : builder.objects)
                addObject(std::move(object), index, counts);
            ++index;
        }
        const double factor = top_.number("scale");
        const Eigen::Affine2d scaled(Eigen::Scaling(factor));
        scaleRoad(road_, factor);
        for (AreaPatch& patch : areas)
            patch.polygon = moved(scaled, std::move(patch.polygon));
        road_.areas = AreaMap(std::move(areas), road_.laneWidth / 4);
        layTiles(road_, moved(scaled, std::move(paint)),
                 static_cast<int>(wholeNumberOf(top_, "tiles/pixels")));
    }

    RoadEntry top_;
    Road road_;
    std::vector<SectionBuilder> builders_;
};

} // namespace

bool isRoadFile(const fs::path& file) {
    const std::string name = "." + toLower(file.filename().string());
    return name.ends_with(".road.yaml") || name.ends_with(".road.yml");
}

RoadEntry roadEntryOf(const std::string& text, const std::string& file) {
    RoadFields fields = roadFields();
    fields.insert(fields.end(), objectFields().begin(), objectFields().end());
    return {Yaml::parse(text, file, roadVersion), std::move(fields), {"version", "sections"}};
}

std::vector<Yaml> sectionsOf(const RoadEntry& road) {
    if (!road["random"]) {
        std::vector<Yaml> sections = road["sections"].items();
        if (sections.empty())
            road.refuse("sections", "must list at least one, as in {type: straight, length: 2}");
        if (sections.size() > mostSections)
            throw Failure(sections[mostSections].where(), "limit-exceeded",
                          fmt::format("the road has more than the limit of {} sections", mostSections));
        return sections;
    }
    if (road["sections"])
        road.refuse("random", "cannot be used together with sections; remove one of them");
    const std::vector<std::string> texts =
        randomSections(static_cast<uint64_t>(wholeNumberOf(road, "random/seed")),
                       road.number("random/length"), road.number("lane_width"), road.flag("close_loop"));
    return Yaml::parseValue("[" + join(texts, ", ") + "]", "sections").items();
}

Road readRoad(const std::string& text, const std::string& file, Diagnostics& problems) {
    Road road = RoadAssembly(roadEntryOf(text, file)).assemble();
    const std::string name = fs::path(file).filename();
    road.name = name.substr(0, std::min(toLower(name).rfind(".road."), name.rfind('.')));
    warnOfCrossings(road, problems);
    return road;
}

} // namespace rigsight
