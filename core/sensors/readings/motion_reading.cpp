#include "core/sensors/readings/motion_reading.h"

#include "core/render/timeline.h"
#include "core/sensors/camera_view.h"

namespace rigsight {

Kinematics motionOf(const Capture& capture) {
    return kinematicsOf([&](double offset) {
        return worldFromSensorOf(capture.sensor, capture.config, capture.timeline.placeAt(offset));
    });
}

Reading recordOf(const Capture& capture, std::string name, RecordReading record) {
    record.fields.insert(record.fields.begin(),
                         {{"time", capture.timeline.time()}, {"frame_id", capture.sensor.id}});
    return {std::move(name), std::move(record)};
}

} // namespace rigsight
