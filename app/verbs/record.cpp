#include "app/model_arguments.h"
#include "app/render_arguments.h"
#include "app/verbs.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/datasets/dataset_format.h"
#include "core/run/recording.h"

#include <fmt/core.h>

#include <unistd.h>

#include <csignal>

namespace rigsight {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The first Ctrl-C finishes the dataset; a second ends the program at once.
void stopAfterThisFrame(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

class RecordVerb final : public Verb {
    Usage usage() override {
        return {
            "record", "Record frames with annotations as a dataset",
            "rigsight record world.sdf --out dataset --frames 100 --format coco",
            model_.around(render_.after(
                {{"--out", "DIR", &folder_, "A new or empty folder", true},
                 {"--frames", "N", &frames_, "How many frames", true, {}, 1, maxRecordedFrames},
                 {"--format", "F[,F...]", &formats_, "By default coco. Any of", false, datasetFormatNames()},
                 {"--seed", "N", &seed_, "The seed of the noise. Default: 0"}},
                "those that take colour pictures"))};
    }

    ExitStatus run() override {
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openToRender();
        const bool hasErrors = report(document.snapshot().problems) != Done;
        if (classNamesOf(document.world()).empty())
            fmt::print(stderr, "{}\n",
                       Diagnostic{Severity::Warning,
                                  "label-missing",
                                  {model_.file()},
                                  "nothing has a Label plugin, so the images get no annotations"}
                           .text());
        if (formats_.empty())
            formats_ = {"coco"};
        std::signal(SIGINT, stopAfterThisFrame);
        std::signal(SIGTERM, stopAfterThisFrame);
        const bool watched = ::isatty(STDERR_FILENO) != 0;
        const uint64_t done = record({document.snapshot().world, document.assets(), model_.file(), folder_,
                                      formats_, render_.sensors, frames_, seed_, hasErrors},
                                     [&](uint64_t count) {
                                         if (watched)
                                             fmt::print(stderr, "\r{} of {} frames", count, frames_);
                                         return interrupted == 0;
                                     });
        if (watched)
            fmt::print(stderr, "\r\033[K");
        fmt::print("{} {} in {}\n", done == frames_ ? "Recorded" : "Stopped early with",
                   counted(done, "frame"), folder_);
        return done == frames_ ? Done : BadInput;
    }

    ModelArguments model_;
    RenderArguments render_;
    std::string folder_;
    std::vector<std::string> formats_;
    uint64_t frames_ = 0;
    uint64_t seed_ = 0;
};

} // namespace

std::unique_ptr<Verb> recordVerb() {
    return std::make_unique<RecordVerb>();
}

} // namespace rigsight
