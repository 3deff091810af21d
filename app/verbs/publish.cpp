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

void serve(LivePublisher& publisher, PublishingArguments& publishing, DocumentWatcher files, double seconds) {
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; !isInterrupted(); ++round) {
        const bool settled = publisher.isSettled();
        report(publisher.takeProblems());
        if (settled)
            publishing.list(publisher.traffic());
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

} // namespace

ExitStatus publishVerb(const CommandLine& line) {
    ModelArguments model;
    PublishingArguments publishing;
    RenderArguments render;
    std::string secondsText;
    line.parse("rigsight publish robot.urdf",
               model.around(render.after(publishing.after({{"--seconds", "S", &secondsText,
                                                            "Stop after so long. Default: at Ctrl-C"}}),
                                         "all")));

    const double seconds = secondsText.empty() ? INFINITY : parseNumber(secondsText).value_or(-1);
    if (seconds < 0)
        throw UsageError{
            fmt::format("--seconds is {}, which is not a number from 0 up", inQuotes(secondsText))};

    const ThreadLimit limit(static_cast<int>(render.threads));
    const Document document = model.openToRender();
    if (report(document.snapshot().problems) != Done)
        throw Failure({model.file()}, "file-has-errors",
                      "nothing was published; correct the file's errors first");
    std::vector<std::string> ids;
    if (!render.sensors.empty() || !document.world().road)
        for (const Sensor* sensor : chooseSensors(document.world(), render.sensors, model.file()))
            ids.push_back(sensor->id);
    LivePublisher publisher(publishing.start(), render.sensors.empty() ? std::vector<std::string>() : ids,
                            publishing.target());
    publisher.show(document.snapshot().world, document.assets());
    serve(publisher, publishing, DocumentWatcher(document), seconds);
    return Done;
}

} // namespace rigsight
