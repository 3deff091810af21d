// `rigsight fetch`: downloads the Fuel models that a file refers to into Gazebo's cache.

#include "core/api/fetch.h"
#include "app/arguments/model_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"

#include <fmt/core.h>

namespace rigsight {

ExitStatus fetchVerb(const CommandLine& line) {
    ModelArguments model;
    uint64_t timeout = DownloadLimits{}.timeoutSeconds;
    std::vector<std::string> serverUrls;
    bool json = false;
    line.parse("rigsight fetch world.sdf",
               model.around({{"--timeout", "SECONDS", WholeNumber{&timeout, 1, 3600},
                              "Give up on a server that is silent for this long. Default: 20"},
                             {"--server", "URL", &serverUrls,
                              "Also allow this Fuel server, besides Gazebo's own and those in its "
                              "config.yaml; repeatable"},
                             {"--json", "", &json, "Print one JSON value"}}));

    Document document = model.openText();
    Diagnostics problems;
    const auto announce = [](const std::string& uri) { fmt::print(stderr, "Fetching {}\n", uri); };
    FuelServers servers = FuelServers::configured();
    for (const std::string& server : serverUrls)
        servers.add(server);
    const std::vector<Fetched> fetched =
        fetchMissing(document, servers, problems, {announce}, {.timeoutSeconds = static_cast<int>(timeout)});
    const ExitStatus status = problems.hasErrors() ? BadInput : Done;
    if (status == Done)
        problems.add(document.snapshot().problems);
    report(problems);
    Json models = Json::array();
    for (const auto& [uri, folder] : fetched) {
        models.push_back({{"uri", uri}, {"folder", folder.string()}});
        if (!json)
            fmt::print("{}\n", folder.string());
    }
    if (json)
        printJson({{"fetched", models}, {"problems", jsonOf(problems)}});
    else if (fetched.empty() && status == Done)
        fmt::print(stderr, "Nothing is missing from the cache.\n");
    return status;
}

} // namespace rigsight
