#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string lidarXml(const std::string& type, int beams, double reach, const std::string& inLidar = "",
                     const std::string& inSensor = "") {
    return rig(
        fmt::format("<sensor name='s' "
                    "type='{0}'><{1}><scan><horizontal><samples>{2}</samples><min_angle>-{3}</"
                    "min_angle><max_angle>{3}</max_angle>"
                    "</horizontal></scan><range><min>0.1</min><max>30</max></range>{4}</{1}>{5}</sensor>",
                    type, type.ends_with("ray") ? "ray" : "lidar", beams, reach, inLidar, inSensor));
}

/// Its visual starts at 2 m, and its collision at 1.5 m.
const std::string padded = "<model name='m'><pose>2.5 0 0 0 0 0</pose><link name='l'><visual "
                           "name='v'><laser_retro>7</laser_retro><geometry>" +
                           boxOf("1 9 9") +
                           "</geometry></visual><collision name='c'><laser_retro>9</laser_retro><geometry>" +
                           boxOf("2 9 9") + "</geometry></collision></link></model>";

TEST(Lidar, OnlyClassicsRaySeesCollisions) {
    for (const auto& [type, metres, intensity] :
         {std::tuple{"ray", 1.5, 9}, {"gpu_ray", 2, 7}, {"lidar", 2, 7}, {"gpu_lidar", 2, 7}}) {
        const auto m = measureWorld(padded + lidarXml(type, 3, 0.5));
        EXPECT_NEAR((*m.get<ScanReading>("ranges").ranges)[2], metres / std::cos(0.5), 1e-5) << type;
        EXPECT_TRUE((*m.get<CloudReading>("points").points)[2].isApprox(
            Vec3(metres, metres * std::tan(0.5), 0).cast<float>(), 1e-5F));
        EXPECT_EQ((*m.get<CloudReading>("points").intensities)[2], intensity) << type;
    }
}

TEST(Lidar, NoiseHasItsDeviationAtThreeRanges) {
    for (const double metres : {1, 5, 25}) {
        const auto m = measureWorld(wallAt(metres) +
                                    lidarXml("gpu_lidar", 20000, 0, "<noise><stddev>0.02</stddev></noise>"));
        const auto ranges = m.get<ScanReading>("ranges").ranges->pixels();
        EXPECT_NEAR(statisticsOf({ranges.begin(), ranges.end()}).deviation / 0.02, 1, 0.05);
    }
}

TEST(Cones, ReadTheNearestThingInsideThemAndNothingBeside) {
    const auto post = [](const std::string& place) {
        return "<model name='post'><pose>" + place +
               " 0 0 0</pose><link name='l'><collision "
               "name='c'><geometry><sphere><radius>0.1</radius></sphere></geometry></collision></link></"
               "model>";
    };
    const std::string ranger =
        lidarXml("ray", 101, 0.3, "", "<plugin name='r' filename='libgazebo_ros_range.so'/>");
    EXPECT_NEAR((*measureWorld(padded + post("1 0.2 0") + ranger).get<ScanReading>("range").ranges)[0],
                std::hypot(1, 0.2) - 0.1, 1e-3);
    EXPECT_NEAR((*measureWorld(padded + post("1 0.6 0") + ranger).get<ScanReading>("range").ranges)[0], 1.5,
                1e-5);

    const std::string sonar =
        rig("<sensor name='s' type='sonar'><sonar><max>4</max><radius>1.2</radius></sonar></sensor>");
    EXPECT_NEAR((*measureWorld(post("0.2 0 -1") + sonar).get<ScanReading>("ranges").ranges)[0],
                std::hypot(1, 0.2) - 0.1, 1e-3);
    EXPECT_EQ((*measureWorld(post("0.6 0 -1") + sonar).get<ScanReading>("ranges").ranges)[0], INFINITY);
}

} // namespace
} // namespace rigsight
