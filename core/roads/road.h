#pragma once

// The description of a road and its ground truth: sections, lane lines, objects and ground tiles.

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
    double reach; ///< The distance from the centre to the end of each arm.
    /// The lines of each arm, by name. `south` is the entry, and its lines run inwards. `west`, `north` and
    /// `east` are left, ahead and right, and their lines run outwards.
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
    int typeId; ///< The id of this section type in KITcar's simulator.
    SourceLocation where;
    double from = 0; ///< The distance along the road at which the section starts.
    Curve middle;
    /// The inner edge of the left lane where a traffic island separates the lanes; otherwise empty.
    std::optional<Curve> farMiddle;
    LaneLines lines;
    std::array<std::string, 3> styles; ///< The styles of the left, middle and right lines.
    std::optional<Intersection> intersection;
    std::vector<ParkingLot> lots;
};

/// A stretch of one lane line in one style. A `missing` line is not painted, but still bounds a lane.
struct RoadLine {
    std::string
        /// `left`, `middle` or `right`. On an intersection arm that the road does not follow, `side_edge` or
        /// `side_middle`.
        role;
    std::string style;
    int section;
    Outline points;
};

struct RoadObject {
    const RoadClass* type;
    /// The centre of the footprint, and the direction of the traffic that the object applies to.
    Station place;
    Outline footprint;
    double height = 0;
    int section = 0;
    std::string name; ///< The name of the object's model.
};

/// How cameras label a road.
struct RoadLabelling {
    /// A bounding box is kept if more than this fraction of its object is visible.
    double minVisibleFraction = 0.5;
    /// A sign's bounding box is kept if it is viewed less than this far off its normal, in radians.
    double signAngle = 80 * degree;
    bool dropsBehind = false; ///< Drops an object that lies partly behind the camera.
    double laneRange = 10;    ///< How far from the camera lane lines are labelled, in metres.
};

/// All that a road file describes, with its ground truth, in the world's frame and in metres.
struct Road {
    struct Tile {
        Vec2 centre;
        std::string image;
    };

    std::string name;
    SourceLocation where;
    double scale = 1; ///< The file's scale factor, which is already applied to every length.
    double laneWidth = 0.4;
    bool closed = false;
    std::vector<RoadSection> sections;
    std::vector<RoadLine> lines;
    std::vector<RoadObject> objects;
    AreaMap areas;
    RoadLabelling labelling;

    double tileSize = 2;
    std::vector<Tile> tiles;
    /// The images of tiles and signs, keyed by their paths relative to the world's folder.
    VectorImages images;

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
