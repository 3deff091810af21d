// The contact sensor. It can be edited and exported, but has no preview, since contacts need physics.

#include "core/sensors/params/param_groups.h"

namespace rigsight {

SensorKind contactKind() {
    const auto text = [](const std::string& name, std::string label, std::string help) -> Param {
        return {.key = "contact/" + name,
                .label = std::move(label),
                .group = "Contact",
                .type = ParamType::Text,
                .initial = std::string(),
                .help = std::move(help)};
    };
    const std::vector<Param> own{
        text("collision", "Collision",
             "The collision whose contacts are reported, by the name that Gazebo gives it."),
        text("topic", "Topic",
             "The topic on which Gazebo Sim publishes contacts. It ignores the sensor's own topic.")};
    return {.name = "contact",
            .title = "Contact sensor",
            .params = own + sensorParams(),
            .whyNoPreview = "contacts need physics, which Rigsight does not simulate",
            .gz = {.type = "contact",
                   .topics = {{"contacts", ""}},
                   .system = "Contact",
                   .topicKey = "contact/topic"},
            .classic = {"contact", "bumper", "bumper"}};
}

} // namespace rigsight
