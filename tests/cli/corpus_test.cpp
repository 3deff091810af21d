// Other people's robots, which are read in place from a folder beside the project.

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/document/sensor_edits.h"
#include "core/source/diff.h"
#include "core/source/element_path.h"
#include "core/source/xml_parser.h"
#include "core/source/xml_printer.h"
#include "tests/support/program.h"

#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using nlohmann::json;

class Corpus : public testing::Test {
protected:
    void SetUp() override {
        if (!isFile(folder / "manifest.json"))
            GTEST_SKIP() << "there is no corpus at " << folder;
        entries = json::parse(readFile(folder / "manifest.json"));
    }

    ReadOptions optionsOf(const json& entry) const {
        ReadOptions options{.arguments = entry["xacro_args"]};
        for (const json& path : entry["search_paths"])
            options.searchPaths.push_back(folder / path.get<std::string>());
        return options;
    }

    Outcome run(std::vector<std::string> arguments, const json& entry) const {
        arguments.push_back(folder / entry["file"].get<std::string>());
        const ReadOptions options = optionsOf(entry);
        for (const fs::path& path : options.searchPaths)
            arguments.insert(arguments.end(), {"--path", path});
        for (const auto& [name, value] : options.arguments)
            arguments.insert(arguments.end(), {"--arg", std::string(name).append("=").append(value)});
        return runRigsight(Scratch(), arguments);
    }

    fs::path folder = canonicalPath(projectFolder() / "../shared/corpus");
    json entries;
};

std::multiset<std::string> summariesOf(const json& sensors, bool withModel) {
    std::multiset<std::string> summaries;
    for (const json& sensor : sensors) {
        std::string summary = withModel ? sensor["model"].dump() : "";
        for (const char* key : {"name", "type", "link", "joint", "width", "height", "hfov", "update_rate"}) {
            const json value = sensor.value(key, json());
            summary += " " + (value.is_number() ? formatNumber(value, 5) : value.dump());
        }
        summaries.insert(summary);
    }
    return summaries;
}

void normalise(Element& element) {
    std::ranges::sort(element.attributes, {}, &Attribute::name);
    const auto words = splitWords(element.value.text);
    element.value.text = join({words.begin(), words.end()}, " ");
    std::ranges::for_each(element.children, normalise);
}

std::string normalXml(const std::string& text) {
    SourceSet sources;
    Element root = parseXml(sources, sources.add("expansion", text)).front();
    normalise(root);
    return printXml(root);
}

TEST_F(Corpus, LinksAndSensorsMatchTheManifest) {
    for (const json& entry : entries) {
        SCOPED_TRACE(entry["file"].dump());
        const Outcome outcome = run({"info", "--json"}, entry);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr(": error: ")));
        const json info = json::parse(outcome.out);
        const json& sensors = entry["expected"]["sensors"];
        const bool withModel = !sensors.empty() && sensors[0].contains("model");
        EXPECT_EQ(info["links"], entry["expected"]["links"]);
        EXPECT_EQ(summariesOf(info["sensors"], withModel), summariesOf(sensors, withModel));
    }
}

TEST_F(Corpus, ExpansionsMatchXacros) {
    int compared = 0;
    for (const json& entry : entries) {
        if (!entry.contains("expansion"))
            continue;
        const std::string expected =
            replaceAll(readFile(folder / entry["expansion"].get<std::string>()), "@CORPUS@", folder.string());
        EXPECT_EQ(normalXml(run({"expand"}, entry).out), normalXml(expected)) << entry["file"];
        ++compared;
    }
    EXPECT_GT(compared, 10);
}

TEST_F(Corpus, ChangingARateAndChangingItBackRestoresEveryByte) {
    for (const json& entry : entries) {
        Document document(folder / entry["file"].get<std::string>(), optionsOf(entry), nullptr);
        const auto world = document.snapshot().world;
        for (const Sensor& sensor : world->sensors) {
            SCOPED_TRACE(entry["file"].dump() + " " + sensor.id);
            std::optional<std::string> written;
            if (const Element* rate = sensor.element->child("update_rate")) {
                const Span span = rate->value.origins.back().span;
                written = document.sources().file(span.file).slice(span.range);
            }
            const auto set = [&](const std::optional<std::string>& text) {
                document.apply(editSensor(document, sensor.id, {{"update_rate", text}}, {.shared = true}));
            };
            set("12.25");
            EXPECT_EQ(document.world().findSensor(sensor.id)->settings.at("update_rate"), Setting(12.25));
            const std::string diff = unsavedChanges(document.sources());
            EXPECT_EQ(std::ranges::count_if(split(diff, '\n'),
                                            [](std::string_view line) { return line.starts_with('+'); }),
                      2)
                << diff;
            set(written);
            EXPECT_EQ(unsavedChanges(document.sources()), "");
        }
    }
}

} // namespace
} // namespace rigsight
