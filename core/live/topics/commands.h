#pragma once

#include "core/model/placement.h"
#include "core/model/target.h"

namespace rigsight {

/// A topic that moves a model.
struct CommandTopic {
    std::string topic, type;
    std::string model; ///< Its id. Empty for joints of any model.

    bool operator==(const CommandTopic&) const = default;
};

/// Those that the files name; then `/cmd_vel` for the robot, and `/joint_states` and `/joint_commands`.
std::vector<CommandTopic> commandTopicsOf(const World& world, const Target& target);

/// Lays a message over `overrides`, from their time on. Throws Failure, and changes nothing, when it is
/// malformed, not finite or absurdly large. A joint that cannot follow is passed over with a warning.
void applyCommand(const World& world, const CommandTopic& command, std::string_view cdr, Overrides& overrides,
                  Diagnostics& problems);

/// Drops the commands for what an edit has removed, or has put somewhere else.
void forgetOutdated(const World& before, const World& after, Overrides& overrides);

} // namespace rigsight
