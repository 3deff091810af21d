// `rigsight calibrate`: calibrates cameras from rendered chessboard images, and compares the results with
// their configured intrinsics.

#include "app/arguments/model_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/render_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/analysis/calibration/calibration_run.h"
#include "core/base/files/input_guard.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/frame.h"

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

} // namespace

ExitStatus calibrateVerb(const CommandLine& line) {
    ModelArguments model;
    RenderArguments render;
    uint64_t views = usualCalibrationViews;
    uint64_t seed = 0;
    std::string image;
    bool asJson = false;
    line.parse("rigsight calibrate robot.sdf --sensor front",
               model.around(render.after(
                   {{"--views", "N", WholeNumber{&views, 4, 200},
                     fmt::format("How many poses of the board. Default: {}", views)},
                    {"--seed", "N", WholeNumber{&seed}, "Of the poses and the noise. Default: 0"},
                    {"--out", "PNG", &image, "Draw where the first camera found the board's corners"},
                    {"--json", "", &asJson, "Print JSON"}},
                   "all cameras")));

    const InputGuard guard;
    requireEnding("--out", image, ".png .jpg .jpeg");
    const ThreadLimit limit(static_cast<int>(render.threads));
    const Document document = model.openText();
    const ExitStatus status = report(document.snapshot().problems);
    std::vector<CalibrationRun> runs;
    for (const Sensor* sensor : chooseSensors(document.world(), render.sensors, model.file()))
        if (!render.sensors.empty() || isCamera(*sensor))
            std::ranges::move(calibrate(document.world(), *sensor, views, seed), std::back_inserter(runs));
    if (runs.empty())
        throw Failure({model.file()}, "sensor-unknown", "the file has no camera");
    if (!image.empty())
        writeFile(image, encodeAsNamed({.pixels = share(std::move(runs.front().image))}, image));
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
        if (!asJson)
            fmt::print("{}{}{}\n", all.size() > 1 ? "\n" : "", plainTextOf({tableOf(run)}), summaryOf(run));
    }
    // The first camera's figures are also at the top, since there is usually only one.
    Json json = all.front();
    json["cameras"] = std::move(all);
    if (asJson)
        fmt::print("{}\n", textOf(json, 2));
    return status;
}

} // namespace rigsight
