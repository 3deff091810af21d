#include "core/io/joint_types.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/entity.h"

#include <fmt/core.h>
#include <ranges>

namespace rigsight {

Joint::Type readJointType(Reader& reader, const Element& joint) {
    using enum Joint::Type;
    static const std::map<std::string, Joint::Type, std::less<>> types{
        {"fixed", Fixed},   {"revolute", Revolute}, {"continuous", Continuous}, {"prismatic", Prismatic},
        {"ball", Other},    {"universal", Other},   {"revolute2", Other},       {"screw", Other},
        {"gearbox", Other}, {"planar", Other},      {"floating", Other}};
    const std::string& type = joint.attribute("type");
    if (const auto found = types.find(trim(type)); found != types.end())
        return found->second;
    const auto names = std::views::keys(types);
    reader.error(joint, "value-invalid",
                 fmt::format("{} is not a type of joint{}", inQuotes(type),
                             didYouMean(type, {names.begin(), names.end()})));
    return Other;
}

double readJointLimit(Reader& reader, const Element* limit, std::string_view name, double fallback) {
    if (!limit)
        return fallback;
    const auto value =
        parseNumber(name.starts_with('@') ? limit->attribute(name.substr(1)) : limit->childText(name));
    return value ? *value : reader.number(limit, name, fallback, Reader::anyNumber);
}

int findLeader(Reader& reader, const Element& mimic, const std::string& modelId) {
    const std::string& name = mimic.attribute("joint");
    const int leader = indexOf(reader.world(), {Entity::Kind::Joint, modelId + "::" + name});
    if (leader == none)
        reader.warning(mimic, "frame-unknown",
                       fmt::format("cannot mimic {}, because no joint has that name", inQuotes(name)));
    return leader;
}

} // namespace rigsight
