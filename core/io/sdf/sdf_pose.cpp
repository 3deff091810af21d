#include "core/io/sdf/sdf_pose.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

bool usesQuaternion(const Element& pose) {
    return trim(pose.attribute("rotation_format")) == "quat_xyzw";
}

bool usesDegrees(const Element& pose) {
    return parseBool(pose.attribute("degrees")).value_or(false);
}

/// Converts `values` from the notation of `pose` to x, y, z, roll, pitch and yaw, with angles in radians.
std::vector<double> toRadians(const Element& pose, std::vector<double> values) {
    if (usesQuaternion(pose)) {
        const Quaternion rotation(values[6], values[3], values[4], values[5]);
        const auto angles =
            xyzRpyOf(Pose(rotation.norm() > 0 ? rotation.normalized() : Quaternion::Identity()));
        return {values[0], values[1], values[2], angles[3], angles[4], angles[5]};
    }
    for (size_t i = 3; i < 6 && usesDegrees(pose); ++i)
        values[i] *= degree;
    return values;
}

} // namespace

SdfPose readPose(Reader& reader, const Element* pose) {
    if (!pose)
        return {};
    SdfPose result{.relativeTo = std::string(trim(pose->attribute("relative_to"))), .element = pose};
    if (pose->value.text.empty())
        return result;
    const size_t count = usesQuaternion(*pose) ? 7 : 6;
    const auto values = parseNumbers(pose->value.text);
    std::string reason;
    if (!values || values->size() != count)
        reason = whyNotNumbers(pose->value.text, count);
    else if (std::ranges::any_of(*values, [](double value) { return std::abs(value) > Reader::anySize.max; }))
        reason = "is beyond the limit of 10,000 km";
    else
        result.xyzRpy = toRadians(*pose, *values);
    if (!reason.empty())
        reader.error(*pose, "value-invalid",
                     fmt::format("pose is {}, which {}", inQuotes(pose->value.text), reason));
    return result;
}

std::vector<double> xyzRpyIn(const Element* pose) {
    const auto values = pose ? parseNumbers(pose->value.text) : std::nullopt;
    return values && values->size() == (usesQuaternion(*pose) ? 7 : 6) ? toRadians(*pose, *values)
                                                                       : std::vector<double>(6);
}

std::string poseTextFor(const Element& pose, std::string_view xyzRpyText) {
    const std::vector<double> wanted = parseNumbers(xyzRpyText).value();
    const auto typed = splitWords(xyzRpyText);
    std::vector<std::string> words(typed.begin(), typed.end());
    if (usesQuaternion(pose)) {
        const Quaternion rotation(poseFromXyzRpy(wanted).linear());
        words.resize(3);
        for (const double part : rotation.coeffs())
            words.push_back(formatNumber(std::round(part * 1e8) / 1e8));
    } else if (usesDegrees(pose)) {
        for (size_t i = 3; i < 6; ++i)
            words[i] = formatNumber(wanted[i] / degree, 7);
    }

    const auto written = parseNumbers(pose.value.text);
    if (!written || written->size() != words.size())
        return join(words, " ");
    const std::vector<double> current = toRadians(pose, *written);
    const auto same = [&](size_t i) {
        return std::abs(current[i] - wanted[i]) <= 1e-11 * (1 + std::abs(wanted[i]));
    };
    const auto oldWords = splitWords(pose.value.text);
    for (size_t i = 0; i < words.size(); ++i)
        if (i >= 3 && usesQuaternion(pose) ? same(3) && same(4) && same(5) : same(i))
            words[i] = oldWords[i];
    return join(words, " ");
}

} // namespace rigsight
