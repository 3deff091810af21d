#pragma once

// The interface through which each kind of road section builds its geometry.

#include "core/roads/road.h"
#include "core/roads/road_fields.h"

namespace rigsight {

/// Collects the geometry of one section, in metres before the road's scale. The section's frame has its
/// origin at `start`, with X ahead.
struct SectionBuilder {
    /// A lane line, which is painted later, once it is known where the road passes through its own
    /// intersections.
    struct Run {
        Curve curve;
        double offset, from, to;
        std::string role, style;
    };

    RoadEntry entry;
    double lane; ///< The lane width.
    Station start;
    RoadSection section;

    // These are in the world frame.
    std::vector<Run> runs;
    Outlines paint;
    std::vector<AreaPatch> areas;
    std::vector<RoadObject> objects;
    /// Roadside signs, each with its distance before the section's start.
    std::vector<std::pair<const RoadClass*, double>> earlySigns;

    /// Adds two lanes and three painted lines, along `section.middle` and any `farMiddle`.
    void addPlainRoad();
    /// Adds only the lane areas and the ground-truth lines, without paint.
    void addLanes();

    // These take poses and polygons in the section's frame. A size of 0 along an axis selects the class's
    // default.
    void addObject(const RoadClass& type, const Station& place, Vec3 size = Vec3::Zero());
    void addMarking(std::string_view kind, const Station& place, const Vec2& size = Vec2::Zero());
    void addHatched(std::string_view kind, const Outline& polygon);
    /// These two add nothing when the section's `own_signs` is false.
    void addSign(std::string_view kind, const Station& place);
    void addSignBefore(std::string_view kind, double distance);
    void addStroke(const Outline& line);
    void addArea(RoadArea area, const Outline& convex);
};

constexpr double signMargin = 0.1; ///< The distance from the road's edge to a sign, in metres.

/// A kind of section, declared once. To add one, write it in `sections/` and list it in `section_kinds.cpp`.
struct SectionKind {
    std::string type;
    int id; ///< The id of this section type in KITcar's simulator.
    std::string title;
    RoadFields fields;
    void (*build)(SectionBuilder&);
    std::string example; ///< The initial values of a new section, as YAML.
    bool hasOwnSigns = false;
    std::string middleLine = "dashed";

    /// Returns `fields`, followed by the fields that every section has.
    RoadFields allFields() const;
    std::string exampleText() const {
        return "{type: " + type + (example.empty() ? "" : ", " + example) + "}";
    }
};

const std::vector<SectionKind>& sectionKinds();
/// Returns the kind that the section's `type` names. Throws Failure.
const SectionKind& kindOfSection(const Yaml& section);

} // namespace rigsight
