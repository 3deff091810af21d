#include "core/perception/markers/lens_fit.h"

#include "core/base/diagnostic.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"

#include <opencv2/calib3d.hpp>

namespace rigsight {

BoardView chessboardViewOf(std::vector<Vec2> corners, const Eigen::Vector2i& squares) {
    BoardView view{.pixels = std::move(corners)};
    for (int i = 0; i < std::ssize(view.pixels); ++i)
        view.onBoard.emplace_back(i % (squares.x() - 1) + 1, i / (squares.x() - 1) + 1);
    return view;
}

LensFit fitLens(const std::vector<BoardView>& views, const Calibration& kind) {
    std::vector<std::vector<cv::Point3f>> boards(views.size());
    std::vector<std::vector<cv::Point2f>> seen(views.size());
    for (size_t i = 0; i < views.size(); ++i)
        for (size_t corner = 0; corner < views[i].pixels.size(); ++corner) {
            boards[i].emplace_back(views[i].onBoard[corner].x(), views[i].onBoard[corner].y(), 0);
            seen[i].emplace_back(views[i].pixels[corner].x(), views[i].pixels[corner].y());
        }

    const cv::Size size(kind.width, kind.height);
    const cv::TermCriteria until(cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 100, 1e-9);
    const bool fisheye = kind.distortionModel == "equidistant";
    LensFit best{.rms = INFINITY};
    // Both solvers diverge from a poor initial guess, so several fields of view are tried until one fits.
    for (const double across : {0.0, 180 * degree, 120 * degree, 80 * degree, 240 * degree, 45 * degree}) {
        throwIfCancelled();
        const double focal = size.width / (across > 0 ? across : pi);
        cv::Matx33d k(focal, 0, (size.width - 1) / 2.0, 0, focal, (size.height - 1) / 2.0, 0, 0, 1);
        cv::Mat d = cv::Mat::zeros(fisheye ? 4 : 8, 1, CV_64F);
        std::vector<double> errors{0};
        double rms = INFINITY;
        try {
            rms = fisheye
                      ? cv::fisheye::calibrate(boards, seen, size, k, d, cv::noArray(), cv::noArray(),
                                               cv::fisheye::CALIB_RECOMPUTE_EXTRINSIC |
                                                   cv::fisheye::CALIB_FIX_SKEW |
                                                   (across > 0 ? cv::fisheye::CALIB_USE_INTRINSIC_GUESS : 0),
                                               until)
                      : cv::calibrateCamera(boards, seen, size, k, d, cv::noArray(), cv::noArray(), errors,
                                            cv::noArray(), cv::noArray(),
                                            (kind.distortion.size() > 5 ? cv::CALIB_RATIONAL_MODEL : 0) |
                                                (across > 0 ? cv::CALIB_USE_INTRINSIC_GUESS : 0),
                                            until);
        } catch (const cv::Exception&) {
            continue;
        }
        if (rms < best.rms)
            best = {{kind.width,
                     kind.height,
                     k(0, 0),
                     k(1, 1),
                     k(0, 2),
                     k(1, 2),
                     0,
                     kind.distortionModel,
                     {d.ptr<double>(), d.ptr<double>() + std::min(d.total(), kind.distortion.size())}},
                    rms,
                    errors.front()};
        if (best.rms < 0.3)
            break;
    }
    if (!std::isfinite(best.rms))
        throw Failure({}, "calibration-failed", "OpenCV found no lens that fits the boards");
    return best;
}

std::optional<Pose> fitStereoPose(const std::array<std::vector<BoardView>, 2>& views,
                                  const std::array<const Lens*, 2>& lenses) try {
    constexpr size_t fewestCorners = 6;
    std::vector<std::vector<cv::Point3f>> boards;
    // The corners are undistorted first, so that any lens model serves.
    std::array<std::vector<std::vector<cv::Point2f>>, 2> rays;
    for (size_t view = 0; view < views[0].size(); ++view) {
        const BoardView& first = views[0][view];
        const BoardView& second = views[1][view];
        std::vector<cv::Point3f> board;
        std::array<std::vector<cv::Point2f>, 2> own;
        for (size_t i = 0; i < first.onBoard.size(); ++i) {
            const auto same = std::ranges::find(second.onBoard, first.onBoard[i]);
            if (same == second.onBoard.end())
                continue;
            const std::array both{lenses[0]->rayThrough(first.pixels[i]),
                                  lenses[1]->rayThrough(second.pixels[same - second.onBoard.begin()])};
            if (!both[0] || !both[1])
                continue;
            board.emplace_back(same->x(), same->y(), 0);
            for (size_t eye = 0; eye < 2; ++eye)
                own[eye].emplace_back(both[eye]->x() / both[eye]->z(), both[eye]->y() / both[eye]->z());
        }
        if (board.size() < fewestCorners)
            continue;
        boards.push_back(board);
        for (size_t eye = 0; eye < 2; ++eye)
            rays[eye].push_back(own[eye]);
    }
    cv::Mat identity = cv::Mat::eye(3, 3, CV_64F);
    cv::Mat none = cv::Mat::zeros(5, 1, CV_64F);
    cv::Matx33d rotation;
    cv::Vec3d translation;
    constexpr double mostPixels = 2;
    if (boards.size() < 2 ||
        !(cv::stereoCalibrate(boards, rays[0], rays[1], identity, none, identity, none, {1, 1}, rotation,
                              translation, cv::noArray(), cv::noArray()) *
              lenses[0]->calibration().fx <
          mostPixels))
        return std::nullopt;
    Pose secondFromFirst(Eigen::Translation3d(Vec3(translation.val)));
    secondFromFirst.linear() = Eigen::Matrix3d(rotation.val).transpose();
    return secondFromFirst.inverse();
} catch (const cv::Exception&) {
    return std::nullopt;
}

} // namespace rigsight
