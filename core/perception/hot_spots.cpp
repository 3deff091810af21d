#include "core/perception/hot_spots.h"

#include "core/render/matrices.h"

#include <opencv2/imgproc.hpp>

namespace rigsight {

std::vector<Detection> findHotSpots(const ImageReading& thermal, std::pair<double, double> kelvin,
                                    std::pair<double, double> pixels) {
    Image<uint8_t> within(thermal.width(), thermal.height(), 0);
    std::visit(
        [&]<typename Pixel>(const SharedImage<Pixel>& image) {
            if constexpr (std::is_arithmetic_v<Pixel>)
                std::ranges::transform(image->pixels(), within.data(), [&](double count) {
                    return count * thermal.unitsPerCount >= kelvin.first &&
                           count * thermal.unitsPerCount <= kelvin.second;
                });
        },
        thermal.pixels);
    cv::Mat patches;
    cv::Mat_<int> statistics;
    cv::Mat centroids;
    cv::connectedComponentsWithStats(matrixOf(within, CV_8UC1), patches, statistics, centroids);
    std::vector<Detection> spots;
    for (int patch = 1; patch < statistics.rows; ++patch) {
        const double area = statistics(patch, cv::CC_STAT_AREA);
        const Vec2 corner(statistics(patch, cv::CC_STAT_LEFT), statistics(patch, cv::CC_STAT_TOP));
        if (area >= pixels.first && area <= pixels.second)
            spots.push_back({"hot spot",
                             {corner, corner + Vec2(statistics(patch, cv::CC_STAT_WIDTH),
                                                    statistics(patch, cv::CC_STAT_HEIGHT))},
                             area / (area + 20)});
    }
    return spots;
}

} // namespace rigsight
