#include "core/perception/markers/dictionaries.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/render/assets/srgb.h"
#include "core/render/matrices.h"

#include <fmt/core.h>
#include <opencv2/aruco.hpp>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

// OpenCV 4.7 changed the return type of getPredefinedDictionary.
#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 7
cv::Ptr<cv::aruco::Dictionary> openCvDictionary(const Dictionary& dictionary) {
    return cv::aruco::getPredefinedDictionary(dictionary.openCv);
}
#else
cv::Ptr<cv::aruco::Dictionary> openCvDictionary(const Dictionary& dictionary) {
    return cv::makePtr<cv::aruco::Dictionary>(cv::aruco::getPredefinedDictionary(dictionary.openCv));
}
#endif

} // namespace

const std::vector<Dictionary>& markerDictionaries() {
    static const auto all = [] {
        std::vector<Dictionary> list{{"apriltag_36h11", cv::aruco::DICT_APRILTAG_36h11, 8, 587},
                                     {"apriltag_36h10", cv::aruco::DICT_APRILTAG_36h10, 8, 2320},
                                     {"aruco_original", cv::aruco::DICT_ARUCO_ORIGINAL, 7, 1024},
                                     {"apriltag_25h9", cv::aruco::DICT_APRILTAG_25h9, 7, 35},
                                     {"apriltag_16h5", cv::aruco::DICT_APRILTAG_16h5, 6, 30}};
        int number = cv::aruco::DICT_4X4_50;
        for (int bits = 4; bits <= 7; ++bits)
            for (const int ids : {50, 100, 250, 1000})
                list.push_back({fmt::format("{0}x{0}_{1}", bits, ids), number++, bits + 2, ids});
        std::ranges::stable_sort(list, std::greater(), &Dictionary::cells);
        return list;
    }();
    return all;
}

Dictionary Dictionary::named(const std::string& name) {
    std::string plain = replaceAll(replaceAll(toLower(name), "dict_", ""), "aruco_", "");
    plain = plain == "original"
                ? "aruco_original"
                : replaceAll(plain.starts_with("tag") ? "april" + plain : plain, "apriltag_", "apriltag");
    std::vector<std::string> names;
    for (const Dictionary& known : markerDictionaries()) {
        if (replaceAll(known.name, "apriltag_", "apriltag") == plain)
            return known;
        names.push_back(known.name);
    }
    if (const auto squares = plain.starts_with("chessboard_")
                                 ? parseNumbers(replaceAll(plain.substr(11), "x", " "))
                                 : std::nullopt;
        squares && squares->size() == 2 &&
        std::ranges::all_of(*squares, [](double n) { return n >= 4 && n <= 50 && n == std::floor(n); }))
        return {.name = plain, .squares = Vec2(squares->data()).cast<int>()};
    throw Failure({}, "value-invalid",
                  fmt::format("{} is not a dictionary; there are {}, and chessboard_9x6 and the like, of 4 "
                              "to 50 squares a side",
                              inQuotes(name), join(names, ", ")));
}

bool Dictionary::isOfFamily(const Dictionary& other) const {
    return name == other.name || (name[1] == 'x' && name.substr(0, 3) == other.name.substr(0, 3));
}

std::vector<Vec2> findChessboard(const Image<uint8_t>& grey, const Eigen::Vector2i& squares) {
    const cv::Mat image = matrixOf(grey, CV_8UC1);
    const cv::Size inner(squares.x() - 1, squares.y() - 1);
    std::vector<cv::Point2f> found;
    // The older cv::findChessboardCorners can take minutes on a noisy image with no board in it.
    if (std::min(image.rows, image.cols) < 32 || !cv::findChessboardCornersSB(image, inner, found))
        return {};
    double nearest = INFINITY;
    for (size_t i = 0; i < found.size(); ++i)
        for (const size_t other : {i + 1, i + inner.width})
            nearest = other < found.size() ? std::min(nearest, cv::norm(found[i] - found[other])) : nearest;
    cv::Mat soft;
    cv::Mat_<float> light(image); // blur linear light; in sRGB, white would spread into black
    for (const SrgbTables& srgb = SrgbTables::get(); float& level : light)
        level = srgb.decode(static_cast<uint32_t>(level));
    cv::GaussianBlur(light, soft, {}, std::clamp(nearest / 12, 0.6, 1.5));
    const int window = std::clamp(static_cast<int>(nearest * 0.4), 2, 12);
    cv::cornerSubPix(soft, found, {window, window}, {-1, -1},
                     {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 50, 1e-4});
    std::vector<Vec2> corners(found.size());
    std::ranges::transform(found, corners.begin(), [](cv::Point2f point) { return Vec2(point.x, point.y); });
    return corners;
}

std::vector<FoundQuad> findQuads(const Image<uint8_t>& grey, const Dictionary& dictionary, bool exact) {
    if (dictionary.isChessboard()) {
        const std::vector<Vec2> corners = findChessboard(grey, dictionary.squares);
        if (corners.empty())
            return {};
        const size_t across = dictionary.squares.x() - 1;
        Quad quad{corners.front(), corners[across - 1], corners.back(), corners[corners.size() - across]};
        if (const Vec2 right = quad[1] - quad[0], down = quad[3] - quad[0];
            right.x() * down.y() < right.y() * down.x())
            std::ranges::reverse(quad);
        return {{0, quad}};
    }
    const auto parameters = cv::makePtr<cv::aruco::DetectorParameters>();
    // The smallest marker has one pixel for each cell, whatever the image's size.
    parameters->minMarkerPerimeterRate = 4.0 * dictionary.cells / std::max(grey.width(), grey.height());
    parameters->errorCorrectionRate = exact ? 0 : parameters->errorCorrectionRate;
    parameters->minDistanceToBorder = 1;
    // By default the outline of a white margin one cell wide counts as the same candidate, and displaces the
    // marker's. A marker that is then found twice is merged below.
    parameters->minMarkerDistanceRate = 0.005;
    parameters->perspectiveRemovePixelPerCell = 6;
    parameters->perspectiveRemoveIgnoredMarginPerCell = 0.2;
    std::vector<std::vector<cv::Point2f>> corners;
    std::vector<int> ids;
    cv::aruco::detectMarkers(matrixOf(grey, CV_8UC1), openCvDictionary(dictionary), corners, ids, parameters);
    std::vector<FoundQuad> quads;
    for (size_t i = 0; i < ids.size(); ++i) {
        FoundQuad found{ids[i]};
        std::ranges::transform(corners[i], found.corners.begin(),
                               [](cv::Point2f point) { return Vec2(point.x, point.y); });
        // Stripes can decode as an id in a sliver that is too thin to be a marker.
        const double longest = std::max((found.corners[0] - found.corners[1]).norm(),
                                        (found.corners[1] - found.corners[2]).norm());
        const double width = cv::contourArea(corners[i]) / longest;
        const auto isSame = [&](const FoundQuad& other) {
            return other.id == found.id &&
                   (other.corners[0] + other.corners[2] - found.corners[0] - found.corners[2]).norm() < width;
        };
        if (width >= dictionary.cells && std::ranges::none_of(quads, isSame))
            quads.push_back(found);
    }
    std::ranges::stable_sort(quads, {}, &FoundQuad::id);
    return quads;
}

Image<uint8_t> cellsOf(const Dictionary& dictionary, int id) {
    if (id < 0 || id >= dictionary.ids)
        throw Failure(
            {}, "value-invalid",
            fmt::format("{} has the ids from 0 to {}, and not {}", dictionary.name, dictionary.ids - 1, id));
    const int bits = dictionary.cells - 2;
    const cv::Mat inner = cv::aruco::Dictionary::getBitsFromByteList(
                              openCvDictionary(dictionary)->bytesList.rowRange(id, id + 1), bits) *
                          255;
    Image<uint8_t> cells(dictionary.cells, dictionary.cells, 0);
    inner.copyTo(matrixOf(cells, CV_8UC1)(cv::Rect(1, 1, bits, bits)));
    return cells;
}

} // namespace rigsight
