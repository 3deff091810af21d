#include "core/base/text.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"
#include "tests/support/scratch.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::string rowOf(const Param& param) {
    std::vector<std::string> choices;
    choices.reserve(param.choices.size());
    for (const Choice& choice : param.choices)
        choices.push_back("`" + choice.value + "`");
    const std::string range =
        param.rangeText().empty() ? std::string(symbolOf(param.unit)) : param.rangeText();
    return fmt::format("| `{}`{} | {} | {} | {} |\n", param.key, param.isOwn() ? " †" : "",
                       formatSetting(param.initial), choices.empty() ? range : join(choices, ", "),
                       param.help);
}

const std::string heading = "| Path | Default | Allowed | Meaning |\n|---|---|---|---|\n";

/// Each row stands once. `listed` holds those so far, each with the title that it is under.
std::string rowsOf(const SensorKind& kind, std::map<std::string, std::string>& listed) {
    std::string rows;
    std::map<std::string, std::vector<std::string>> borrowed;
    bool hasAxes = false;
    for (const Param& param : kind.params) {
        const bool otherAxis =
            param.key.find("/y/") != std::string::npos || param.key.find("/z/") != std::string::npos;
        hasAxes |= otherAxis;
        if (const auto [entry, isNew] = listed.emplace(rowOf(param), kind.title); isNew && !otherAxis)
            rows += entry->first;
        else if (!isNew && !entry->second.empty())
            borrowed[entry->second].push_back("`" + param.key + "`");
    }
    std::string text = hasAxes ? " Each path with `x` has its like with `y` and `z`." : "";
    for (const auto& [title, keys] : borrowed)
        text += fmt::format("\n\nAs under {}: {}.", title, join(keys, ", "));
    return text + (rows.empty() ? "\n" : "\n\n" + heading + rows);
}

std::string sensorsPage() {

    const auto isShared = [](const Param& param) {
        return std::ranges::all_of(sensorKinds(), [&](const SensorKind& kind) {
            return !hasLens(kind) || kind.findParam(param.key);
        });
    };
    std::string page =
        "# Sensors\n\n<!-- Made from the parameter tables. To remake it: RIGSIGHT_WRITE_DOCS=1 scripts/test "
        "-R Manual -->\n\n"
        "These are the paths that `rigsight set` takes and the fields that the inspector shows.\n"
        "Every `<sensor>`, of any type, has `pose`, `update_rate`, `topic`, `always_on` and `visualize`.\n"
        "A path marked † is [stored in an element](conventions.md#settings-that-sdf-lacks) that only "
        "Rigsight reads.\n\n## Every camera\n\n" +
        heading;
    std::map<std::string, std::string> listed;
    for (const Param& param : sensorKinds().front().params)
        if (isShared(param))
            page += listed.emplace(rowOf(param), "").first->first;
    for (const SensorKind& kind : sensorKinds()) {
        page += fmt::format("\n## {}\n\nType `{}`", kind.title, kind.name);
        for (const std::string& alias : kind.aliases)
            page += fmt::format(" or `{}`", alias);
        page += kind.classicAlias.empty()
                    ? "."
                    : fmt::format(", or `{}` beside a Gazebo Classic plugin.", kind.classicAlias);
        if (!kind.repeated.empty())
            page += fmt::format(" Its second `<{0}>` has the paths `{0}[2]/…`, and so on.", kind.repeated);
        if (!kind.measure)
            page += " It has no preview" + (kind.whyNoPreview.empty() ? "" : ": " + kind.whyNoPreview) + ".";
        if (kind.spellingOf)
            page += " It is a model's P3D or OdometryPublisher plugin, and each value is written as that "
                    "plugin spells it.";
        else if (const Param* first = &kind.params.front();
                 !first->spellings.empty() && !first->spellings.front().path.empty())
            page += fmt::format(" Gazebo Classic's spelling, such as `{}`, does as well.",
                                first->spellings.front().path);
        page += rowsOf(kind, listed);
    }
    return page;
}

TEST(Manual, TheSensorsPageMatchesTheTables) {
    expectManualPage("reference/sensors.md", sensorsPage());
}

} // namespace
} // namespace rigsight
