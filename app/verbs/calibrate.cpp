// `rigsight calibrate`: calibrates cameras from rendered chessboard images, and compares the results with
// their configured intrinsics.

#include "app/arguments/model_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/render_arguments.h"
#include "app/json/json_numbers.h"
#include "app/verbs.h"
#include "core/analysis/calibration/calibration_run.h"
#include "core/base/files/input_guard.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/frame.h"
#include "core/text/json.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Json lensJsonOf(const Calibration& lens) {
    Json json{{"fx", jsonNumber(lens.fx)},
              {"fy", jsonNumber(lens.fy)},
              {"cx", jsonNumber(lens.cx)},
              {"cy", jsonNumber(lens.cy)}};
    for (size_t i = 0; const std::string& name : distortionNamesOf(lens))
        json[name] = jsonNumber(lens.distortion[i++]);
    json.update({{"K", jsonNumbers(lens.cameraMatrix())}, {"D", jsonNumbers(lens.distortion)}});
    return json;
}

class CalibrateVerb final : public Verb {
    Usage usage() override {
        return {"calibrate",
                "Calibrate a camera from rendered images of a chessboard, and compare with its settings",
                "rigsight calibrate robot.sdf --sensor front",
                model_.around(render_.after(
                    {{.name = "--views",
                      .valueName = "N",
                      .target = &views_,
                      .help = fmt::format("How many poses of the board. Default: {}", views_),
                      .min = 4,
                      .max = 200},
                     {"--seed", "N", &seed_, "Of the poses and the noise. Default: 0"},
                     {"--out", "PNG", &image_, "Draw where the first camera found the board's corners"},
                     {"--json", "", &json_, "Print JSON"}},
                    "all cameras"))};
    }

    ExitStatus run() override {
        const InputGuard guard;
        requireEnding("--out", image_, ".png .jpg .jpeg");
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openText();
        const ExitStatus status = report(document.snapshot().problems);
        std::vector<CalibrationRun> runs;
        for (const Sensor* sensor : chooseSensors(document.world(), render_.sensors, model_.file()))
            if (!render_.sensors.empty() || isCamera(*sensor))
                std::ranges::move(calibrate(document.world(), *sensor, views_, seed_),
                                  std::back_inserter(runs));
        if (runs.empty())
            throw Failure({model_.file()}, "sensor-unknown", "the file has no camera");
        if (!image_.empty())
            writeFile(image_, encodeAsNamed({.pixels = share(std::move(runs.front().image))}, image_));
        Json all = Json::array();
        for (const CalibrationRun& run : runs) {
            all.push_back({{"sensor", run.camera},
                           {"width", run.configured.width},
                           {"height", run.configured.height},
                           {"distortion_model", run.configured.distortionModel},
                           {"configured", lensJsonOf(run.configured)},
                           {"recovered", lensJsonOf(run.recovered.calibration)},
                           {"views", run.rendered},
                           {"views_used", run.used},
                           {"rms", jsonNumber(run.recovered.rms)},
                           {"worst_disagreement", numberOrNull(run.worstDisagreement)}});
            if (!json_)
                fmt::print("{}{}{}\n", all.size() > 1 ? "\n" : "", plainTextOf({tableOf(run)}),
                           summaryOf(run));
        }
        // The first camera's figures are also at the top, since there is usually only one.
        Json json = all.front();
        json["cameras"] = std::move(all);
        if (json_)
            fmt::print("{}\n", textOf(json, 2));
        return status;
    }

    ModelArguments model_;
    RenderArguments render_;
    uint64_t views_ = usualCalibrationViews, seed_ = 0;
    std::string image_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Verb> calibrateVerb() {
    return std::make_unique<CalibrateVerb>();
}

} // namespace rigsight
