#include "core/io/uwsim/uwsim_values.h"

#include "core/base/numbers.h"
#include "core/io/uwsim/uwsim_forms.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Vec3 quietTriple(const Element* holder, std::string_view tag) {
    Vec3 values = Vec3::Zero();
    if (const Element* triple = holder ? holder->child(tag) : nullptr)
        for (int i = 0; i < 3; ++i)
            values[i] = std::clamp(parseUwsimNumber(triple->childText(std::string(1, "xyz"[i]))).value_or(0),
                                   -1e7, 1e7);
    return values;
}

} // namespace

double UwsimValues::number(std::string_view tag, double fallback, Reader::Range range) const {
    if (!has(tag))
        return fallback;
    Element plain = *element_->child(tag);
    if (const auto named = parseUwsimNumber(plain.value.text); named && !parseNumber(plain.value.text))
        plain.value.text = formatNumber(*named, 17);
    return reader_.number(&plain, "", fallback, range);
}

double UwsimValues::required(std::string_view tag, double fallback, Reader::Range range) const {
    if (element_ && element_->childText(tag).empty())
        reader_.error(*element_, "value-invalid", fmt::format("<{}> has no <{}>", element_->name, tag));
    return number(tag, fallback, range);
}

Vec3 UwsimValues::triple(std::string_view tag, std::string_view letters, const Vec3& fallback) const {
    if (has(tag) && !element_->childText(tag).empty())
        reader_.error(*element_->child(tag), "value-invalid",
                      fmt::format("<{}> needs its numbers in <{}>, <{}> and <{}>", tag, letters[0],
                                  letters[1], letters[2]));
    Vec3 values;
    for (int i = 0; i < 3; ++i)
        values[i] = in(tag).number(letters.substr(i, 1), fallback[i]);
    return values;
}

Pose offsetTurnOf(const Element* holder) {
    return poseAt(Vec3::Zero(), -quietTriple(holder, "offsetr")).inverse();
}

Pose worldFromSceneOf(const Element& scene) {
    return Eigen::Translation3d(quietTriple(scene.child("simParams"), "offsetp")) *
           offsetTurnOf(scene.child("simParams"));
}

std::string findUwsimData(const fs::path& scene, const std::string& name) {
    const fs::path folder = canonicalPath(scene).parent_path();
    const char* home = std::getenv("HOME");
    for (const fs::path& root : {folder, folder.parent_path(), folder.parent_path().parent_path(),
                                 fs::path(home ? home : "/") / ".uwsim/data"})
        if (!name.empty() && isFile(root / name))
            return (root / name).string();
    return name;
}

} // namespace rigsight
