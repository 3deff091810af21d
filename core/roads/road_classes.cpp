#include "core/roads/road_classes.h"

#include "core/base/text.h"
#include <algorithm>
#include <fmt/core.h>

namespace rigsight {

std::string RoadClass::name() const {
    return kind + std::array{"_obstacle", "_sign", "_marking"}[static_cast<size_t>(group)];
}

const std::vector<RoadClass>& roadClasses() {
    static const std::vector<RoadClass> classes = [] {
        using enum RoadClass::Group;
        std::vector<RoadClass> all;
        // The ids of obstacles, signs and markings start at 1, 101 and 201, and follow the order of these
        // calls.
        const auto add = [&](RoadClass::Group group, const std::string& kinds, const Vec3& size) {
            for (const std::string_view kind : splitWords(kinds)) {
                const int last =
                    !all.empty() && all.back().group == group ? all.back().id : 100 * static_cast<int>(group);
                all.push_back({static_cast<uint16_t>(last + 1), group, std::string(kind), size});
            }
        };
        std::string zones;
        for (const char* end : {"start", "end"})
            for (int limit = 10; limit <= 90; limit += 10)
                zones += fmt::format("zone_{}_{} ", limit, end);
        const Vec3 large(0.015, 0.15, 0.3);
        const Vec3 small(0.015, 0.1, 0.275);
        const Vec3 low(0.015, 0.1, 0.125);
        const Vec3 wide(0.015, 0.3, 0.125);
        add(Obstacle, "static", {0.2, 0.2, 0.2});
        add(Obstacle, "parking", {0.15, 0.15, 0.2});
        add(Sign, zones + "ramp_start ramp_end", large);
        add(Sign, "priority", small);
        add(Sign, "yield stop", large);
        add(Sign, "oncoming_traffic no_overtaking_start no_overtaking_end turn_right turn_left", small);
        add(Sign, "pass_right pass_left sharp_turn_right_small", low);
        add(Sign, "sharp_turn_right", wide);
        add(Sign, "sharp_turn_left_small", low);
        add(Sign, "sharp_turn_left", wide);
        add(Sign, "zebra_crossing parking expressway_start expressway_end", large);
        add(Marking, "start_line", {0.06, -1, 0});
        add(Marking, "zebra_crossing", {0.45, -1, 0});
        add(Marking, "blocked_area", {0.6, 0.2, 0});
        add(Marking, "parking_x", {0.35, 0.3, 0});
        add(Marking, "traffic_island", {0.6, 0.2, 0});
        add(Marking, "crossing_lines", {0.45, -1, 0});
        add(Marking, "right_arrow left_arrow", {0.5, 0.072, 0});
        add(Marking, "stop_line give_way_line", {0.04, 0, 0});
        add(Marking, zones, {0.4, 0.25, 0});
        return all;
    }();
    return classes;
}

const RoadClass& roadClass(RoadClass::Group group, std::string_view kind) {
    return *std::ranges::find_if(
        roadClasses(), [&](const RoadClass& each) { return each.group == group && each.kind == kind; });
}

std::vector<std::string> kindsOf(RoadClass::Group group) {
    std::vector<std::string> kinds;
    for (const RoadClass& each : roadClasses())
        if (each.group == group)
            kinds.push_back(each.kind);
    return kinds;
}

} // namespace rigsight
