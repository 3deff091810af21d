#include "core/perception/markers/lens_fit.h"

#include "core/base/diagnostic.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"

#include <opencv2/calib3d.hpp>

namespace rigsight {

LensFit fitLens(const std::vector<std::vector<Vec2>>& views, const Eigen::Vector2i& squares,
                const Calibration& kind) {
    std::vector<cv::Point3f> board;
    for (int y = 1; y < squares.y(); ++y)
        for (int x = 1; x < squares.x(); ++x)
            board.emplace_back(x, y, 0);
    const std::vector boards(views.size(), board);
    std::vector<std::vector<cv::Point2f>> seen(views.size());
    for (size_t i = 0; i < views.size(); ++i)
        for (const Vec2& corner : views[i])
            seen[i].emplace_back(corner.x(), corner.y());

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
        double rms = INFINITY;
        try {
            rms = fisheye
                      ? cv::fisheye::calibrate(boards, seen, size, k, d, cv::noArray(), cv::noArray(),
                                               cv::fisheye::CALIB_RECOMPUTE_EXTRINSIC |
                                                   cv::fisheye::CALIB_FIX_SKEW |
                                                   (across > 0 ? cv::fisheye::CALIB_USE_INTRINSIC_GUESS : 0),
                                               until)
                      : cv::calibrateCamera(boards, seen, size, k, d, cv::noArray(), cv::noArray(),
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
                    rms};
        if (best.rms < 0.3)
            break;
    }
    if (!std::isfinite(best.rms))
        throw Failure({}, "calibration-failed", "OpenCV found no lens that fits the boards");
    return best;
}

} // namespace rigsight
