#include "app/model_arguments.h"
#include "app/render_arguments.h"
#include "app/verbs.h"
#include "core/base/parallel.h"
#include "core/run/still.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class RenderVerb final : public Verb {
    Usage usage() override {
        return {"render", "Write one frame of every sensor into a folder",
                "rigsight render robot.sdf --out frames",
                model_.around(render_.after({{"--out", "DIR", &folder_, "The folder to write into", true},
                                             {"--seed", "N", &seed_, "The seed of the noise. Default: 0"},
                                             {"--no-noise", "", &noNoise_, "Leave the noise out"}},
                                            "all"))};
    }

    ExitStatus run() override {
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openToRender();
        const ExitStatus status = report(document.snapshot().problems);
        const auto sensors = chooseSensors(document.world(), render_.sensors, model_.file());
        Frame frame(document.snapshot().world, *document.assets(), {},
                    {.seed = seed_, .measure = {.noise = !noNoise_}});
        for (const fs::path& file : writeStill(frame, sensors, folder_))
            fmt::print("{}\n", file.string());
        return status;
    }

    ModelArguments model_;
    RenderArguments render_;
    std::string folder_;
    uint64_t seed_ = 0;
    bool noNoise_ = false;
};

} // namespace

std::unique_ptr<Verb> renderVerb() {
    return std::make_unique<RenderVerb>();
}

} // namespace rigsight
