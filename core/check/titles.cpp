// The titles of problems, and their messages as the window shows them. check.h declares the functions.

#include "core/base/text.h"
#include "core/check/check.h"
#include "core/sensors/kinds.h"

namespace rigsight {

std::string titleOf(const Diagnostic& problem) {
    static const std::map<std::string_view, std::string_view> titles{
        {"angle-out-of-range", "Angle out of range"},
        {"annotation-camera-mismatch", "Labels do not match the colour image"},
        {"annotation-type-invalid", "Unknown annotation type"},
        {"clip-range", "Bad clip range"},
        {"contact-collision-unknown", "Contact sensor has no collision"},
        {"distortion-convention", "Distortion is read differently"},
        {"distortion-not-rendered", "Distortion is not rendered"},
        {"element-ignored", "Element has no effect"},
        {"fov-intrinsics-mismatch", "Focal length and field of view disagree"},
        {"frame-id-dialect", "Frame is in another release's tag"},
        {"frame-id-unresolved", "Frame is not in TF"},
        {"gazebo-differs", "Gazebo differs from the preview"},
        {"gazebo-reference-unknown", "Block refers to no link"},
        {"gps-origin-missing", "World has no place on Earth"},
        {"inertia-invalid", "Impossible inertia"},
        {"intrinsics-stale", "Intrinsics do not fit the image"},
        {"joint-merged", "Measured joint is merged away"},
        {"label-missing", "No label"},
        {"label-reserved", "Label out of range"},
        {"lidar-misses-actors", "Lidar cannot see actors"},
        {"lidar-scan", "Bad scan pattern"},
        {"marker-setup", "Marker is hard to detect"},
        {"mesh-format-unsupported", "Gazebo cannot load the mesh"},
        {"topic-name-invalid", "ROS 2 refuses the topic's name"},
        {"massless-sensor-link", "Link has no mass"},
        {"name-duplicate", "Name is used twice"},
        {"noise-ineffective", "Noise is not applied as written"},
        {"optical-frame-missing", "Images are not in an optical frame"},
        {"pixel-format-unsupported", "Unsupported pixel format"},
        {"plugin-dialect", "Plugin is for another Gazebo or ROS"},
        {"plugin-misplaced", "Plugin is in the wrong place"},
        {"plugin-missing", "No ROS plugin"},
        {"plugin-name-unknown", "Plugin names a missing part"},
        {"plugin-setting-ignored", "Plugin ignores a parameter"},
        {"plugin-setting-missing", "Plugin lacks a parameter"},
        {"point-cloud-frame", "Point cloud is rotated"},
        {"principal-point-offset", "Principal point is off centre"},
        {"resource-not-found", "Missing file"},
        {"sdf-invalid", "Invalid SDF"},
        {"sensor-misplaced", "Sensor is in the wrong place"},
        {"sensor-no-preview", "No preview"},
        {"sensor-on-optical-link", "Camera looks sideways"},
        {"sensor-self-occluded", "Robot blocks the view"},
        {"sensor-type-unsupported", "Unsupported sensor type"},
        {"sensors-hidden", "More sensors with other arguments"},
        {"sensors-system-duplicate", "Sensors system may be loaded twice"},
        {"sensors-system-missing", "World lacks a system"},
        {"stereo-baseline", "Wrong stereo baseline"},
        {"thermal-range", "Temperatures out of range"},
        {"thermal-target", "Temperature is not applied"},
        {"topic-collision", "Topic is shared"},
        {"update-rate", "Unsuitable update rate"},
        {"urdf-invalid", "Invalid URDF"},
        {"value-invalid", "Invalid value"},
        {"world-needs-system", "World must load a system"},
        {"xml-prefix-undeclared", "XML prefix is not declared"}};
    if (const auto found = titles.find(problem.code); found != titles.end())
        return std::string(found->second);
    std::string words = replaceAll(problem.code, "-", " ");
    if (!words.empty())
        words.front() = static_cast<char>(std::toupper(words.front()));
    return words;
}

std::string withFieldLabels(std::string text, const Sensor& sensor) {
    std::vector<const Param*> params;
    for (const Param& param : kindOf(sensor).params)
        if (param.key.find('/') != std::string::npos && !param.label.empty())
            params.push_back(&param);
    // Replace longer keys first, since one key may be a prefix of another.
    std::ranges::sort(params, std::greater{}, [](const Param* param) { return param->key.size(); });
    for (const Param* param : params)
        text = replaceAll(text, param->key, inQuotes(param->label));
    return text;
}

} // namespace rigsight
