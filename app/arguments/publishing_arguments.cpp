#include "app/arguments/publishing_arguments.h"

#include "app/arguments/model_arguments.h"
#include "app/interruption.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {

std::vector<Option> PublishingArguments::after(std::vector<Option> own) {
    own.insert(own.end(), {{"--interface", "NAME", &interface_,
                            "A network interface, for other machines. Default: this machine only"},
                           {"--target", "T", &target_, "Whose ROS 2 release the messages are for. One of",
                            false, targetNames()}});
    return own;
}

const NetworkOptions& PublishingArguments::start() {
    Diagnostics problems;
    network_ = networkFromEnvironment(interface_, problems);
    report(problems);
    catchInterruption();
    return network_;
}

void PublishingArguments::list(const std::vector<TopicTraffic>& topics) {
    TextTable table{"", {"Topic", "Type", "Direction"}};
    for (const TopicTraffic& each : topics)
        table.rows.push_back({each.topic, replaceAll(each.type, "/", "/msg/"), each.incoming ? "in" : "out"});
    if (table.rows == listed_)
        return;
    fmt::print("Publishing in {}. Ctrl-C stops.\n{}", network_.text(), plainTextOf({table}));
    std::fflush(stdout);
    listed_ = std::move(table.rows);
}

} // namespace rigsight
