// `rigsight compare`: shows a camera's simulated frame beside a real one, and draws the model over it.

#include "app/arguments/model_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/real_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/analysis/fit/frame_comparison.h"
#include "core/base/files/input_guard.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/frame.h"

#include <fmt/core.h>

namespace rigsight {

ExitStatus compareVerb(const CommandLine& line) {
    ModelArguments model;
    RealArguments real;
    std::string recording;
    std::string sensor;
    std::string out;
    std::string overlay;
    std::string opacity = "0";
    std::string time = "0";
    uint64_t index = 0;
    bool asJson = false;
    line.parse("rigsight compare cell.sdf --sensor front --real photo.jpg --overlay check.png",
               model.around(real.after(
                   {{"--real", "PATH", &recording, "An image, a folder of them, a recording or a bag", true},
                    {"--sensor", "S", &sensor, "The camera", true},
                    {"--frame", "N", WholeNumber{&index}, "Which real frame. Default: 0"},
                    {"--time", "SECONDS", &time, "The instant of the simulated frame. Default: 0"},
                    {"--out", "PNG", &out, "Write the real frame, with the simulated one on its right"},
                    {"--overlay", "PNG", &overlay, "Write the real frame, with the model's outlines"},
                    {"--opacity", "X", &opacity,
                     "How much of the simulated frame the overlay shows, from 0 to 1. Default: 0"},
                    {"--json", "", &asJson, "Print JSON"}})));

    const InputGuard guard;
    requireEnding("--out", out, ".png .jpg .jpeg");
    requireEnding("--overlay", overlay, ".png .jpg .jpeg");
    const double blend = quantityOf("--opacity", opacity, Unit::None, 0, 1);
    const Document document = model.openToRender();
    Diagnostics problems = document.snapshot().problems;
    Frame frame(document.snapshot().world, *document.assets(),
                {.time = quantityOf("--time", time, Unit::Second, 0, 1e9)}, {.measure = {.clouds = false}});
    const FrameComparison comparison =
        compareFrames(frame, *chooseSensors(document.world(), {sensor}, model.file()).front(),
                      openRealRecording(recording, real.options(), problems), index);
    if (!out.empty())
        writeFile(out, encodeAsNamed({.pixels = share(comparison.sideBySide())}, out));
    if (!overlay.empty())
        writeFile(overlay, encodeAsNamed({.pixels = share(comparison.overlay(blend))}, overlay));
    Json json{{"stream", comparison.stream}};
    for (const auto& [key, label, inReal, inSimulated] : comparison.statistics) {
        json["real"][key] = numberOrNull(inReal);
        json["simulated"][key] = numberOrNull(inSimulated);
    }
    if (asJson)
        printJson(json);
    else
        fmt::print("{}", plainTextOf({comparison.table()}));
    return report(problems);
}

} // namespace rigsight
