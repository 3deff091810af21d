// The contact sensor. It can be edited and exported, but has no preview, since contacts need physics.

#include "core/sensors/params/param_groups.h"

namespace rigsight {

SensorKind contactKind() {

    const std::vector<Param> own{
        textParam("contact/collision", "Collision",
                  "The collision whose contacts are reported, by the name that Gazebo gives it."),
        textParam("contact/topic", "Topic",
                  "The topic on which Gazebo Sim publishes contacts. It ignores the sensor's own topic.")};
    return {.name = "contact",
            .title = "Contact sensor",
            .params = inGroup("Contact", own) + sensorParams(),
            .whyNoPreview = "contacts need physics, which Rigsight does not simulate",
            .gz = {.type = "contact",
                   .topics = {{"contacts", ""}},
                   .system = "Contact",
                   .topicKey = "contact/topic"},
            .classic = {"contact", "bumper", "bumper"}};
}

} // namespace rigsight
