#include "app/model_arguments.h"
#include "app/render_arguments.h"
#include "app/verbs.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/document/disk_follower.h"
#include "core/run/frame.h"
#include "core/run/live/live_publisher.h"

#include <csignal>
#include <fmt/core.h>
#include <thread>

namespace rigsight {
namespace {

volatile std::sig_atomic_t publishingEnded = 0;

void endPublishing(int signal) {
    publishingEnded = 1;
    std::signal(signal, SIG_DFL);
}

class PublishVerb final : public Verb {
    Usage usage() override {
        return {"publish", "Publish the sensors as ROS 2 topics, and follow the files as they are saved",
                "rigsight publish robot.urdf",
                model_.around(
                    render_.after({{"--interface", "NAME", &interface_,
                                    "A network interface, for other machines. Default: loopback alone"},
                                   {"--seconds", "S", &seconds_, "Stop after so long. Default: at Ctrl-C"}},
                                  "all"))};
    }

    ExitStatus run() override {
        const double seconds = seconds_.empty() ? INFINITY : parseNumber(seconds_).value_or(-1);
        if (seconds < 0)
            throw UsageError{
                fmt::format("--seconds is {}, which is not a number from 0 up", inQuotes(seconds_))};
        const NetworkOptions network{domainFromEnvironment(), interface_};
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openToRender();
        if (report(document.snapshot().problems) != Done)
            throw Failure({model_.file()}, "file-has-errors",
                          "nothing was published; correct the file's errors first");
        std::vector<std::string> ids;
        if (!render_.sensors.empty() || !document.world().road)
            for (const Sensor* sensor : chooseSensors(document.world(), render_.sensors, model_.file()))
                ids.push_back(sensor->id);
        std::signal(SIGINT, endPublishing);
        std::signal(SIGTERM, endPublishing);
        LivePublisher publisher(network, render_.sensors.empty() ? std::vector<std::string>() : ids);
        publisher.show(document.snapshot().world, document.assets());
        serve(publisher, DiskFollower(document), network, seconds);
        return Done;
    }

    static void serve(LivePublisher& publisher, DiskFollower files, const NetworkOptions& network,
                      double seconds) {
        const auto start = std::chrono::steady_clock::now();
        std::vector<std::vector<std::string>> listedRows;
        for (int round = 0; publishingEnded == 0; ++round) {
            const bool settled = publisher.isSettled();
            report(publisher.takeProblems());
            if (TextTable table = topicListOf(publisher.traffic()); settled && table.rows != listedRows) {
                fmt::print("Publishing in {}. Ctrl-C stops.\n{}", network.text(), plainTextOf({table}));
                std::fflush(stdout);
                listedRows = std::move(table.rows);
            }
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

    static TextTable topicListOf(const std::vector<TopicTraffic>& topics) {
        TextTable table{"", {"Topic", "Type", "Way"}};
        for (const TopicTraffic& each : topics)
            table.rows.push_back(
                {each.topic, replaceAll(each.type, "/", "/msg/"), each.incoming ? "in" : "out"});
        return table;
    }

    ModelArguments model_;
    RenderArguments render_;
    std::string interface_, seconds_;
};

} // namespace

std::unique_ptr<Verb> publishVerb() {
    return std::make_unique<PublishVerb>();
}

} // namespace rigsight
