// The force-torque sensor. It can be edited and exported, but has no preview, since forces need physics.

#include "core/sensors/noise/axis_noise.h"
#include "core/sensors/params/param_groups.h"

namespace rigsight {

SensorKind forceTorqueKind() {
    const std::vector<Param> own{
        {.key = "force_torque/frame",
         .label = "Frame",
         .type = ParamType::Choice,
         .initial = std::string("child"),
         .choices = {{"child", "Child link"}, {"parent", "Parent link"}, {"sensor", "Sensor"}},
         .alwaysExported = true,
         .help = "The frame in which the force and torque are given."},
        {.key = "force_torque/measure_direction",
         .label = "Direction",
         .type = ParamType::Choice,
         .initial = std::string("child_to_parent"),
         .choices = {{"child_to_parent", "Child on parent"}, {"parent_to_child", "Parent on child"}},
         .alwaysExported = true,
         .help = "Whether the force is that of the parent on the child, or of the child on the parent."}};
    return {.name = "force_torque",
            .title = "Force-torque sensor",
            .params = inGroup("Wrench", own) + sensorParams() +
                      axisNoiseParams("force_torque/force", "Force", "N") +
                      axisNoiseParams("force_torque/torque", "Torque", "N m"),
            .whyNoPreview = "forces need physics, which Rigsight does not simulate",
            .gz = {.type = "force_torque", .topics = {{"wrench", ""}}, .system = "ForceTorque"},
            .classic = {.type = "force_torque",
                        .ros1 = "ft_sensor",
                        .ros2 = "ft_sensor",
                        .caveat = "the ROS plugin reads the joint itself, so the sensor's frame, direction "
                                  "and noise do not reach its topic"}};
}

} // namespace rigsight
