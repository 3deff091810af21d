// `rigsight bench`: measures the sensors' frame rate, time to first frame and peak memory.

#include "app/arguments/model_arguments.h"
#include "app/arguments/render_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"
#include "core/analysis/benchmark.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/frame.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class BenchVerb final : public Verb {
    Usage usage() override {
        return {
            "bench", "Time the sensors, computing frames into memory while the rig moves",
            "rigsight bench world.sdf --frames 100 --json",
            model_.around(render_.after({{"--frames",
                                          "N",
                                          &frames_,
                                          "How many frames to time. Default: 100",
                                          false,
                                          {},
                                          1,
                                          1'000'000},
                                         {"--annotations", "", &annotations_,
                                          "Each camera also gives masks, and boxes with visible fractions"},
                                         {"--json", "", &json_, "Print one JSON value"}},
                                        "all"))};
    }

    ExitStatus run() override {
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openToRender();
        const ExitStatus status = report(document.snapshot().problems);
        const auto sensors = chooseSensors(document.world(), render_.sensors, model_.file());
        const BenchmarkResult result =
            runBenchmark(document.snapshot().world, *document.assets(), sensors, frames_, annotations_);
        const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
        if (json_)
            printJson({{"fps", rounded(result.framesPerSecond)},
                       {"first_frame_s", rounded(result.firstFrameSeconds)},
                       {"peak_rss_mb", rounded(result.peakMegabytes)},
                       {"frames", frames_},
                       {"sensors", sensors.size()}});
        else
            fmt::print("{:.1f} frames/s for {}; first frame after {:.2f} s; peak memory {:.0f} MB\n",
                       result.framesPerSecond, counted(sensors.size(), "sensor"), result.firstFrameSeconds,
                       result.peakMegabytes);
        return status;
    }

    ModelArguments model_;
    RenderArguments render_;
    uint64_t frames_ = 100;
    bool annotations_ = false;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Verb> benchVerb() {
    return std::make_unique<BenchVerb>();
}

} // namespace rigsight
