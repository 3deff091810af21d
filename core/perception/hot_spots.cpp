#include "core/perception/hot_spots.h"

#include "core/perception/matrices.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {

std::vector<Detection> findHotSpots(const ImageReading& heat, std::pair<double, double> kelvin,
                                    std::pair<double, double> pixels) {
    Image<uint8_t> within(heat.width(), heat.height(), 0);
    std::visit(
        [&]<typename Pixel>(const SharedImage<Pixel>& image) {
            if constexpr (std::is_arithmetic_v<Pixel>)
                std::ranges::transform(image->pixels(), within.data(), [&](double count) {
                    return count * heat.unitsPerCount >= kelvin.first &&
                           count * heat.unitsPerCount <= kelvin.second;
                });
        },
        heat.pixels);
    cv::Mat patches;
    cv::Mat_<int> facts;
    cv::Mat middles;
    cv::connectedComponentsWithStats(matrixOf(within, CV_8UC1), patches, facts, middles);
    std::vector<Detection> spots;
    for (int patch = 1; patch < facts.rows; ++patch) {
        const double area = facts(patch, cv::CC_STAT_AREA);
        const Vec2 corner(facts(patch, cv::CC_STAT_LEFT), facts(patch, cv::CC_STAT_TOP));
        if (area >= pixels.first && area <= pixels.second)
            spots.push_back(
                {"hot spot",
                 {corner, corner + Vec2(facts(patch, cv::CC_STAT_WIDTH), facts(patch, cv::CC_STAT_HEIGHT))},
                 area / (area + 20)});
    }
    return spots;
}

} // namespace rigsight
