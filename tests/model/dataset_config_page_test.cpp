// docs/reference/recording-settings.md is made from the table. To write it anew, set RIGSIGHT_WRITE_DOCS.

#include "core/model/recording/dataset_config_table.h"
#include "tests/support/scratch.h"

#include <fmt/format.h>

namespace rigsight {
namespace {

std::string recipePage() {
    std::string page =
        "# Recording and detector settings\n\nThese are the keys of a project's `record`, `randomise`, "
        "`render` and "
        "`detect`; see [Detecting](detecting.md), [Photo quality](photo-quality.md) and [Recording "
        "datasets](datasets.md#what-to-record). A randomiser is\n"
        "off unless it is there, and `true` gives it its defaults. A range is `[low, high]`, or one number. "
        "Numbers are in the\n"
        "unit shown unless they carry their own, as in `45deg`. Folders are measured from the project's.\n"
        "Scenery is every model that is not labelled, is not scattered and carries no recorded sensor.\n";
    for (const ConfigSection& section : configSections()) {
        page += fmt::format("\n## {}\n\n`{}`: {}\n\n| Key | Name | Default | Meaning |\n|---|---|---|---|\n",
                            section.title, section.path, section.help);
        for (const ConfigKey& key : section.keys) {
            const bool range = key.type == ConfigKey::Type::Range || key.type == ConfigKey::Type::WholeRange;
            page += fmt::format(
                "| `{}` | {}{}{} | {} | {}{} |\n", key.name, key.label, range ? ", a range" : "",
                key.unit == Unit::None ? "" : fmt::format(" ({})", symbolOf(key.unit)),
                key.initial.empty() ? "" : "`" + key.initial + "`",
                key.type == ConfigKey::Type::Choice ? fmt::format("`{}`. ", fmt::join(key.choices, "`, `"))
                                                    : "",
                key.help);
        }
    }
    return page;
}

TEST(Manual, TheRecordingSettingsPageMatchesTheTable) {
    expectManualPage("reference/recording-settings.md", recipePage());
}

} // namespace
} // namespace rigsight
