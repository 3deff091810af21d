#include "core/base/text.h"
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
    return fmt::format("| `{}` | {} | {} | {} |\n", param.key, formatSetting(param.initial),
                       choices.empty() ? range : join(choices, ", "), param.help);
}

std::string sensorsPage() {
    const std::string heading = "| Path | Default | Allowed | Meaning |\n|---|---|---|---|\n";
    const auto isShared = [](const Param& param) {
        return std::ranges::all_of(sensorKinds(), [&](const SensorKind& kind) {
            return !kind.measure || kind.findParam(param.key);
        });
    };
    std::string page =
        "# Sensors\n\n<!-- Made from the parameter tables. To remake it: RIGSIGHT_WRITE_DOCS=1 scripts/test "
        "-R Manual -->\n\n"
        "These are the paths that `rigsight set` takes and the fields that the inspector shows.\n"
        "A sensor of any other type has only `pose`, `update_rate`, `topic`, `always_on` and "
        "`visualize`.\n\n## Every camera\n\n" +
        heading;
    for (const Param& param : sensorKinds().front().params)
        page += isShared(param) ? rowOf(param) : "";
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
            page += " It has no preview.";
        page += "\n\n" + heading;
        for (const Param& param : kind.params)
            page += isShared(param) && param.max == sensorKinds().front().findParam(param.key)->max
                        ? ""
                        : rowOf(param);
    }
    return page;
}

TEST(Manual, TheSensorsPageMatchesTheTables) {
    const fs::path file = projectFolder() / "docs/sensors.md";
    if (std::getenv("RIGSIGHT_WRITE_DOCS"))
        writeFile(file, sensorsPage());
    EXPECT_EQ(readFile(file), sensorsPage());
}

} // namespace
} // namespace rigsight
