#pragma once

#include "core/base/diagnostic.h"
#include "core/base/units.h"
#include "core/model/vector_image.h"
#include "core/roads/area_map.h"
#include "core/roads/curve.h"
#include "core/roads/road_classes.h"

#include <map>

namespace rigsight {

struct LaneLines {
    Outline left, middle, right;
};

struct Intersection {
    std::string turn, rule;
    double angle;
    Vec2 centre;
    double reach; ///< From the centre to the end of each arm.
    /// `south` is the way in and runs inwards; `west`, `north` and `east` are left, ahead and right, and run
    /// out.
    std::map<std::string, LaneLines> arms;
};

struct ParkingLot {
    struct Spot {
        std::string kind;
        Outline polygon;
    };

    std::string side;
    Outline border;
    std::vector<Spot> spots;
};

struct RoadSection {
    std::string type;
    int typeId; ///< KITcar's.
    SourceLocation where;
    double from = 0; ///< The distance along the road at which it starts.
    Curve middle;
    std::optional<Curve> farMiddle; ///< Where an island parts the lanes: the inner edge of the left one.
    LaneLines lines;
    std::array<std::string, 3> styles; ///< Left, middle and right.
    std::optional<Intersection> intersection;
    std::vector<ParkingLot> lots;
};

/// A stretch of one line in one style. A `missing` one is not painted, and still bounds a lane.
struct RoadLine {
    std::string
        role; ///< `left`, `middle` or `right`; on an arm that is not driven, `side_edge` or `side_middle`.
    std::string style;
    int section;
    Outline points;
};

struct RoadObject {
    const RoadClass* type;
    Station place; ///< The middle of its footprint, and the direction of the traffic that it is meant for.
    Outline footprint;
    double height = 0;
    int section = 0;
    std::string name; ///< Of its model.
};

/// How cameras label a road.
struct RoadLabelling {
    double leastVisible = 0.5;      ///< A box is kept when more than this share of its object is not hidden.
    double signAngle = 80 * degree; ///< And a sign's when it is seen from less than this far aside.
    bool dropsBehind = false;       ///< Drops an object of which some lies behind the camera.
    double laneRange = 10;          ///< In metres.
};

/// All that a road file describes, with its ground truth, in the world's frame and in metres.
struct Road {
    struct Tile {
        Vec2 centre;
        std::string image;
    };

    std::string name;
    SourceLocation where;
    double scale = 1; ///< It is applied already.
    double laneWidth = 0.4;
    bool closed = false;
    std::vector<RoadSection> sections;
    std::vector<RoadLine> lines;
    std::vector<RoadObject> objects;
    AreaMap areas;
    RoadLabelling labelling;

    double tileSize = 2;
    std::vector<Tile> tiles;
    VectorImages images; ///< Of tiles and signs, by their paths from the world's folder.

    double length() const { return sections.back().from + sections.back().middle.length(); }
    const RoadSection& sectionAt(double distance) const {
        return *std::prev(
            std::ranges::upper_bound(sections.begin() + 1, sections.end(), distance, {}, &RoadSection::from));
    }
    Station stationAt(double distance) const {
        return sectionAt(distance).middle.at(distance - sectionAt(distance).from);
    }
};

constexpr Rgb8 asphaltColour{30, 31, 34}, roadPaintColour{245, 245, 245};

} // namespace rigsight
