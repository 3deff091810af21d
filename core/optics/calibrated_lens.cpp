#include "core/optics/calibrated_lens.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/optics/distorted_lens.h"
#include "core/optics/fisheye_lens.h"
#include "core/optics/pinhole.h"

namespace rigsight {

std::shared_ptr<const Lens> lensFor(Calibration calibration) {
    std::vector<double>& d = calibration.distortion;
    const std::string& model = calibration.distortionModel;
    if (model == "equidistant" || model == "fisheye") {
        d.resize(4);
        const RadiusAt curve = kannalaBrandt({d[0], d[1], d[2], d[3]});
        return std::make_shared<const FisheyeLens>(calibration, curve, foldAngleOf(curve, pi));
    }
    if (!model.empty() && model != "plumb_bob" && model != "rational_polynomial")
        throw Failure({}, "format-unknown",
                      "the distortion model " + inQuotes(model) +
                          " is not plumb_bob, rational_polynomial or equidistant");
    d.resize(8);
    if (std::ranges::count(d, 0.0) == 8)
        return std::make_shared<const Pinhole>(calibration);
    return std::make_shared<const DistortedLens>(calibration);
}

} // namespace rigsight
