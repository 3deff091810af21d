// Fits a camera's noise by photon transfer: how each pixel's temporal variance grows with its level.

#include "core/analysis/fit/sensor_fit.h"
#include "core/analysis/fit/still_frames.h"
#include "core/base/text.h"

#include <Eigen/Cholesky>
#include <fmt/core.h>

namespace rigsight {
namespace {

/// The pixels of about one sRGB level. Variances are in squared levels.
struct LevelBin {
    double pixels = 0, variance = 0;
    Vec2 photonTerms =
        Vec2::Zero(); ///< The variance that 1 / full well, and (read noise / full well)², would give.
};

Vec2 photonTermsAt(double level) {
    const double encoded = level / 255;
    const double light = encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
    const double slope = 255 * (encoded <= 0.04045 ? 12.92 : (encoded + 0.055) / 2.4 / light);
    return Vec2(light, 1) * slope * slope;
}

/// Leaves out black and white, where clipping hides the noise.
std::vector<LevelBin> photonTransferOf(const StillFrames& still) {
    cv::Mat1f variances(still.mean.size(), 0.0F);
    for (size_t i = 1; i < still.frames.size(); ++i) {
        cv::Mat1f change(still.frames[i] - still.frames[i - 1]);
        change -= cv::mean(change, still.isQuiet);
        variances += change.mul(change) / (2.0 * static_cast<double>(still.frames.size() - 1));
    }
    constexpr int binWidth = 16;
    std::vector<LevelBin> bins(256 / binWidth);
    for (int i = 0; std::cmp_less(i, variances.total()); ++i)
        if (const float level = still.mean(i);
            still.isQuiet(i) != 0 && level >= binWidth && level < 256 - binWidth) {
            LevelBin& bin = bins[static_cast<size_t>(level) / binWidth];
            ++bin.pixels;
            bin.variance += (variances(i) - bin.variance) / bin.pixels;
            bin.photonTerms += (photonTermsAt(level) - bin.photonTerms) / bin.pixels;
        }
    std::erase_if(bins, [](const LevelBin& bin) { return bin.pixels < 200; });
    return bins;
}

} // namespace

void fitImageNoise(SensorFit& fit) {
    constexpr double roundingVariance = 1.0 / 12;
    const StillFrames still = stillFramesOf(fit.stream, 10, 1);
    const std::vector<LevelBin> bins =
        still.frames.empty() ? std::vector<LevelBin>() : photonTransferOf(still);
    if (bins.empty()) {
        fit.undetermined.emplace_back(
            "The image noise needs three frames in a row of a still scene that is neither black nor white.");
        return;
    }
    // Each model is fitted to the variances' ratios, with the columns light, read noise and a constant.
    Eigen::MatrixX3d terms(bins.size(), 3);
    double pixels = 0;
    double variance = 0;
    for (Eigen::Index i = 0; const LevelBin& bin : bins) {
        terms.row(i++) = bin.photonTerms.homogeneous() / std::max(bin.variance - roundingVariance, 0.01);
        pixels += bin.pixels;
        variance += (bin.variance - variance) * bin.pixels / pixels;
    }
    fit.evidence.push_back(fmt::format("Over {}, a pixel varies by {:.2f} levels.",
                                       counted(still.frames.size(), "still frame"), std::sqrt(variance)));
    if (variance < 1.5 * roundingVariance) {
        fit.undetermined.emplace_back("The image noise is too small for 8-bit levels to show.");
        return;
    }
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(terms.rows());
    const auto photonTerms = terms.leftCols<2>();
    Vec2 photon = (photonTerms.transpose() * photonTerms).ldlt().solve(photonTerms.transpose() * ones);
    if (photon.y() < 0)
        photon = {terms.col(0).sum() / terms.col(0).squaredNorm(), 0};
    const double constantError =
        (terms.col(2) * terms.col(2).sum() / terms.col(2).squaredNorm() - ones).norm();

    if (bins.size() >= 3 && photon.x() > 0 && (photonTerms * photon - ones).norm() < constantError) {
        fit.set("camera/imager/full_well", 1 / photon.x());
        fit.set("camera/imager/read_noise", std::sqrt(photon.y()) / photon.x());
        return;
    }
    fit.set("camera/noise/type", std::string("gaussian"));
    fit.set("camera/noise/stddev", std::sqrt(variance - roundingVariance) / 255);
    if (bins.size() < 3)
        fit.undetermined.emplace_back(
            "How the image noise depends on brightness needs a scene with both dark and bright parts.");
}

} // namespace rigsight
