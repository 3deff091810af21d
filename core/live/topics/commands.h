#pragma once

// Moves models and joints in response to ROS messages, such as those on `/cmd_vel`.

#include "core/model/kinematics/placement.h"
#include "core/model/target.h"

namespace rigsight {

/// A topic that moves a model.
struct CommandTopic {
    std::string topic, type;
    std::string model; ///< The id of the model to move; empty to accept joints of any model.

    bool operator==(const CommandTopic&) const = default;
};

/// Returns the command topics that the model files name, followed by the defaults: `/cmd_vel` for the robot,
/// `/joint_states` and `/joint_commands`.
std::vector<CommandTopic> commandTopicsOf(const World& world, const Target& target);

/// Applies a serialised command to `overrides`, from `overrides.time` on. Throws Failure and changes nothing
/// if the message is malformed, or has a number that is not finite or is implausibly large. A joint that is
/// unknown or cannot move is skipped with a warning.
void applyCommand(const World& world, const CommandTopic& command, std::string_view cdr, Overrides& overrides,
                  Diagnostics& problems);

/// Drops the commands for models and joints that an edit has removed, and for models that it has moved.
void forgetOutdated(const World& before, const World& after, Overrides& overrides);

} // namespace rigsight
