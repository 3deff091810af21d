// The XML that puts a preset's device on a robot.
#pragma once

#include "core/model/target.h"
#include "core/sensors/presets/presets.h"
#include "core/text/xml/element.h"

namespace rigsight {

/// In each of a device's sensors, with the device's `name` and `preset`.
constexpr std::string_view deviceMark = "rigsight:device";

/// Links and frames are named as RealSense's own macros name them.
class DeviceWriter {
public:
    DeviceWriter(const Preset& preset, std::string name, bool urdf)
        : preset_(preset), name_(std::move(name)), urdf_(urdf) {}

    std::string bodyName() const { return name_ + "_link"; }
    std::string sensorName(const Preset::Imager& imager) const {
        return imager.name.empty() ? name_ : name_ + "_" + imager.name;
    }

    /// `pose` counts only in SDF, where it is measured from `frame`, or with none from the model.
    Element body(const Pose& pose, const std::string& frame) const;
    /// `pose` counts only in URDF.
    Element fixedJoint(const std::string& parent, const std::string& child, const Pose& pose) const;
    /// A named frame on a link: in URDF a bare link and its joint.
    std::vector<Element> frame(const std::string& name, const std::string& link,
                               const Pose& linkFromFrame) const;
    /// With no plugin and no frame.
    Element sensor(const Preset::Imager& imager, const Pose& pose, Dialect dialect) const;

private:
    void addPose(Element& owner, const Pose& pose) const;
    Element solid(const std::string& tag, const std::string& name, const Shape& shape,
                  const Pose& pose) const;
    Element visual(const std::string& name, const Shape& shape, const Pose& pose, const Colour& colour) const;
    Element inertial() const;

    const Preset& preset_;
    std::string name_;
    bool urdf_;
};

} // namespace rigsight
