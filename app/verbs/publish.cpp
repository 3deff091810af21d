// `rigsight publish`: publishes the sensors as ROS 2 topics, reloading the files when they are saved.

#include "app/arguments/model_arguments.h"
#include "app/arguments/publishing_arguments.h"
#include "app/arguments/render_arguments.h"
#include "app/interruption.h"
#include "app/verbs.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/frame.h"
#include "core/document/document_watcher.h"
#include "core/live/topics/live_publisher.h"

#include <fmt/core.h>

#include <thread>

namespace rigsight {
namespace {

class PublishVerb final : public Verb {
    Usage usage() override {
        return {"publish", "Publish the sensors as ROS 2 topics, and follow the files as they are saved",
                "rigsight publish robot.urdf",
                model_.around(render_.after(publishing_.after({{"--seconds", "S", &seconds_,
                                                                "Stop after so long. Default: at Ctrl-C"}}),
                                            "all"))};
    }

    ExitStatus run() override {
        const double seconds = seconds_.empty() ? INFINITY : parseNumber(seconds_).value_or(-1);
        if (seconds < 0)
            throw UsageError{
                fmt::format("--seconds is {}, which is not a number from 0 up", inQuotes(seconds_))};

        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openToRender();
        if (report(document.snapshot().problems) != Done)
            throw Failure({model_.file()}, "file-has-errors",
                          "nothing was published; correct the file's errors first");
        std::vector<std::string> ids;
        if (!render_.sensors.empty() || !document.world().road)
            for (const Sensor* sensor : chooseSensors(document.world(), render_.sensors, model_.file()))
                ids.push_back(sensor->id);
        LivePublisher publisher(publishing_.start(),
                                render_.sensors.empty() ? std::vector<std::string>() : ids,
                                publishing_.target());
        publisher.show(document.snapshot().world, document.assets());
        serve(publisher, DocumentWatcher(document), seconds);
        return Done;
    }

    void serve(LivePublisher& publisher, DocumentWatcher files, double seconds) {
        const auto start = std::chrono::steady_clock::now();
        for (int round = 0; !isInterrupted(); ++round) {
            const bool settled = publisher.isSettled();
            report(publisher.takeProblems());
            if (settled)
                publishing_.list(publisher.traffic());
            if (settled &&
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() >= seconds)
                return;
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            if (round % 5 != 0)
                continue;
            Diagnostics problems;
            if (const Document* saved = files.look(problems))
                publisher.show(saved->snapshot().world, saved->assets());
            report(problems);
        }
    }

    ModelArguments model_;
    PublishingArguments publishing_;
    RenderArguments render_;
    std::string seconds_;
};

} // namespace

std::unique_ptr<Verb> publishVerb() {
    return std::make_unique<PublishVerb>();
}

} // namespace rigsight
