#include "core/roads/section_builder.h"

#include "core/roads/markings.h"

#include <algorithm>

namespace rigsight {

void SectionBuilder::addLanes() {
    const Curve& far = section.farMiddle ? *section.farMiddle : section.middle;
    section.lines = {far.line(lane), section.middle.line(0), section.middle.line(-lane)};
    const auto addLane = [&](RoadArea area, const Outline& inner, const Outline& outer) {
        for (size_t i = 1; i < inner.size(); ++i)
            areas.push_back({area, {inner[i - 1], inner[i], outer[i], outer[i - 1]}});
    };
    addLane(RoadArea::RightLane, section.lines.middle, section.lines.right);
    addLane(RoadArea::LeftLane, far.line(0), section.lines.left);
}

void SectionBuilder::addPlainRoad() {
    addLanes();
    const Curve& middle = section.middle;
    const Curve& far = section.farMiddle ? *section.farMiddle : middle;
    runs = {{far, lane, 0, far.length(), "left", section.styles[0]},
            {middle, 0, 0, middle.length(), "middle", section.styles[1]},
            {middle, -lane, 0, middle.length(), "right", section.styles[2]}};
    if (section.farMiddle)
        runs.push_back({far, 0, 0, far.length(), "middle", section.styles[1]});
}

void SectionBuilder::addObject(const RoadClass& type, const Station& place, Vec3 size) {
    Vec3 usual = type.size;
    usual.y() = usual.y() > 0 ? usual.y() : lane * (1 - usual.y());
    size = (size.array() > 0).select(size, usual);
    const Station inWorld = start.then(place.point, place.heading);
    objects.push_back({&type, inWorld, moved(inWorld.frame(), centredRectangle(size.head<2>())), size.z()});
    if (type.group == RoadClass::Group::Marking)
        std::ranges::move(moved(inWorld.frame(), paintOfMarking(type, size.head<2>())),
                          std::back_inserter(paint));
}

void SectionBuilder::addMarking(std::string_view kind, const Station& place, const Vec2& size) {
    addObject(roadClass(RoadClass::Group::Marking, kind), place, {size.x(), size.y(), 0});
}

void SectionBuilder::addHatched(std::string_view kind, const Outline& polygon) {
    objects.push_back({&roadClass(RoadClass::Group::Marking, kind), start.then(centroidOf(polygon)),
                       moved(start.frame(), polygon)});
    std::ranges::move(moved(start.frame(), hatchingOf(polygon)), std::back_inserter(paint));
}

void SectionBuilder::addSign(std::string_view kind, const Station& place) {
    if (entry.flag("own_signs"))
        addObject(roadClass(RoadClass::Group::Sign, kind), place);
}

void SectionBuilder::addSignBefore(std::string_view kind, double distance) {
    if (entry.flag("own_signs"))
        earlySigns.emplace_back(&roadClass(RoadClass::Group::Sign, kind), distance);
}

void SectionBuilder::addStroke(const Outline& line) {
    paint.push_back(moved(start.frame(), strokePolyline(line, lineWidth)));
}

void SectionBuilder::addArea(RoadArea area, const Outline& convex) {
    areas.push_back({area, moved(start.frame(), convex)});
}

} // namespace rigsight
