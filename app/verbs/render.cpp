// `rigsight render`: writes one frame of each sensor into a folder.

#include "app/arguments/model_arguments.h"
#include "app/arguments/render_arguments.h"
#include "app/verbs.h"
#include "core/api/api.h"
#include "core/base/files/input_guard.h"
#include "core/base/numbers.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/merged_cloud.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class RenderVerb final : public Verb {
    Usage usage() override {
        return {
            "render", "Write one frame of every sensor into a folder",
            "rigsight render robot.sdf --out frames",
            model_.around(render_.after(
                {{"--out", "DIR", &folder_, "The folder to write into", true},
                 {"--seed", "N", &seed_, "The seed of the noise. Default: 0"},
                 {"--no-noise", "", &noNoise_, "Leave the noise out"},
                 {"--time", "SECONDS", &time_,
                  "The instant, along a project's motion and actors' paths. Default: 0"},
                 {"--as", "TARGET", &as_, "Imitate a Gazebo where it differs by rule. One of", false,
                  targetNames()},
                 {"--clouds",
                  "F",
                  &clouds_,
                  "The format of point clouds, by default the first of",
                  false,
                  {"pcd", "ply"}},
                 {"--merge-in", "FRAME", &mergeIn_,
                  "Instead, write all clouds as one, in 'world' or the frame of a link or sensor"},
                 {"--voxel", "METRES", &voxel_, "With --merge-in, keep one point of each cube of that side"},
                 {"--overview", "", &overview_,
                  "Instead of the sensors, write one image that frames the whole model"}},
                "all"))};
    }

    ExitStatus run() override {
        const InputGuard guard;
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const double time = parseQuantity(time_, Unit::Second).value_or(-1);
        if (time < 0 || time > 1e9)
            throw UsageError{"--time takes a number of seconds, from 0"};
        const double voxel = voxel_.empty() ? 0 : parseQuantity(voxel_, Unit::Metre).value_or(0);
        if (!voxel_.empty() && (mergeIn_.empty() || voxel < smallestVoxel))
            throw UsageError{"--voxel goes with --merge-in, and takes a length from 1 mm"};
        const Document document = model_.openToRender();
        const ExitStatus status = report(document.snapshot().problems);
        Diagnostics notes;
        const RenderRequest request{.folder = folder_,
                                    .sensors = render_.sensors,
                                    .time = time,
                                    .seed = seed_,
                                    .noise = !noNoise_,
                                    .imitated = findTarget(as_),
                                    .cloudFormat = clouds_ == "ply" ? CloudFormat::Ply : CloudFormat::Pcd,
                                    .overview = overview_,
                                    .mergeFrame = mergeIn_,
                                    .voxel = voxel};
        for (const fs::path& file : renderModel(document, request, notes))
            fmt::print("{}\n", file.string());
        report(notes);
        return status;
    }

    ModelArguments model_;
    RenderArguments render_;
    std::string folder_;
    uint64_t seed_ = 0;
    bool noNoise_ = false;
    bool overview_ = false;
    std::string time_ = "0";
    std::string clouds_;
    std::string as_;
    std::string mergeIn_;
    std::string voxel_;
};

} // namespace

std::unique_ptr<Verb> renderVerb() {
    return std::make_unique<RenderVerb>();
}

} // namespace rigsight
