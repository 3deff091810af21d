#pragma once

#include "tests/support/program.h"
#include "tests/support/worlds.h"
#include <nlohmann/json.hpp>

namespace rigsight {

/// Runs verbs in a scratch folder.
class VerbTest : public testing::Test {
protected:
    /// What it prints. It must succeed.
    std::string run(const std::vector<std::string>& arguments) {
        const Outcome outcome = runRigsight(scratch, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    nlohmann::json json(std::vector<std::string> arguments) {
        arguments.emplace_back("--json");
        return nlohmann::json::parse(run(arguments));
    }

    /// What it complains of. It must end with that status.
    std::string refusal(int status, const std::vector<std::string>& arguments) {
        const Outcome outcome = runRigsight(scratch, arguments);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return outcome.err;
    }

    Scratch scratch;
    Variable config{"XDG_CONFIG_HOME", scratch / "config"};
};

} // namespace rigsight
