// `rigsight fetch`: downloads the Fuel models that a file refers to into Gazebo's cache.

#include "core/api/fetch.h"
#include "app/arguments/model_arguments.h"
#include "app/json/json_output.h"
#include "app/verbs.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class FetchVerb final : public Verb {
    Usage usage() override {
        return {"fetch", "Download the Fuel models that a file names into Gazebo's cache",
                "rigsight fetch world.sdf",
                model_.around({{.name = "--timeout",
                                .valueName = "SECONDS",
                                .target = &timeout_,
                                .help = "Give up on a server that is silent for this long. Default: 20",
                                .min = 1,
                                .max = 3600},
                               {"--server", "URL", &servers_,
                                "Also allow this Fuel server, besides Gazebo's own and those in its "
                                "config.yaml; repeatable"},
                               {"--json", "", &json_, "Print one JSON value"}})};
    }

    ExitStatus run() override {
        Document document = model_.openText();
        Diagnostics problems;
        const auto announce = [](const std::string& uri) { fmt::print(stderr, "Fetching {}\n", uri); };
        FuelServers servers = FuelServers::configured();
        for (const std::string& server : servers_)
            servers.add(server);
        const std::vector<Fetched> fetched = fetchMissing(document, servers, problems, {announce},
                                                          {.timeoutSeconds = static_cast<int>(timeout_)});
        const ExitStatus status = problems.hasErrors() ? BadInput : Done;
        if (status == Done)
            problems.add(document.snapshot().problems);
        report(problems);
        Json models = Json::array();
        for (const auto& [uri, folder] : fetched) {
            models.push_back({{"uri", uri}, {"folder", folder.string()}});
            if (!json_)
                fmt::print("{}\n", folder.string());
        }
        if (json_)
            printJson({{"fetched", models}, {"problems", jsonOf(problems)}});
        else if (fetched.empty() && status == Done)
            fmt::print(stderr, "Nothing is missing from the cache.\n");
        return status;
    }

    ModelArguments model_;
    uint64_t timeout_ = DownloadLimits{}.timeoutSeconds;
    std::vector<std::string> servers_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Verb> fetchVerb() {
    return std::make_unique<FetchVerb>();
}

} // namespace rigsight
