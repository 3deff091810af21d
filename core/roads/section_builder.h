#pragma once

#include "core/roads/road.h"
#include "core/roads/road_fields.h"

namespace rigsight {

/// What a kind of section lays down, before any scale. Its own frame starts at its start, with X ahead.
struct SectionBuilder {
    /// A line that is painted once it is known where the road passes through its own intersections.
    struct Run {
        Curve curve;
        double offset, from, to;
        std::string role, style;
    };

    RoadEntry entry;
    double lane; ///< Its width.
    Station start;
    RoadSection section;

    // In the world's frame.
    std::vector<Run> runs;
    Outlines paint;
    std::vector<AreaPatch> areas;
    std::vector<RoadObject> objects;
    /// Signs beside the road, so far before the section's start.
    std::vector<std::pair<const RoadClass*, double>> earlySigns;

    /// Its three lines and two lanes, along `section.middle` and any `farMiddle`.
    void addPlainRoad();
    /// The same for the lanes and the true lines alone.
    void addLanes();

    // These take places and polygons in the section's own frame.
    /// With a size of 0 along an axis, its kind's own.
    void addObject(const RoadClass& type, const Station& place, Vec3 size = Vec3::Zero());
    void addMarking(std::string_view kind, const Station& place, const Vec2& size = Vec2::Zero());
    void addHatched(std::string_view kind, const Outline& polygon);
    /// These two add nothing when the section is to have no signs of its own.
    void addSign(std::string_view kind, const Station& place);
    void addSignBefore(std::string_view kind, double distance);
    void addStroke(const Outline& line);
    void addArea(RoadArea area, const Outline& convex);
};

constexpr double signMargin = 0.1; ///< From the edge of the road to a sign.

/// A kind of section, declared once. To add one, write it in `sections/` and list it in `section_kinds.cpp`.
struct SectionKind {
    std::string type;
    int id; ///< KITcar's.
    std::string title;
    RoadFields fields;
    void (*build)(SectionBuilder&);
    std::string example; ///< The values with which a new one starts.
    bool hasOwnSigns = false;
    std::string middleLine = "dashed";

    /// Its own, then those that every section has.
    RoadFields allFields() const;
    std::string exampleText() const {
        return "{type: " + type + (example.empty() ? "" : ", " + example) + "}";
    }
};

const std::vector<SectionKind>& sectionKinds();
/// By its `type`. Throws Failure.
const SectionKind& kindOfSection(const Yaml& section);

} // namespace rigsight
