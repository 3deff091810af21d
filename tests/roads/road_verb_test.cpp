#include "core/base/files/folders.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/roads/section_builder.h"
#include "tests/support/datasets.h"
#include "tests/support/verbs.h"

#include <fmt/format.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

class RoadVerbs : public VerbTest {};

TEST_F(RoadVerbs, OnlyTilesThatChangeArePaintedAgain) {
    // Tiles are 2 m wide, and the first is centred on the start. The three in the middle are alike.
    scratch.write("a.road.yaml", "version: 1\nsections:\n  - {type: straight, length: 8}\n");
    const std::vector<std::string> build{"road", "a.road.yaml", "--out", "w"};
    const nlohmann::json first = json(build);
    EXPECT_EQ(first["tiles"], 5);
    EXPECT_EQ(first["painted"], 3);
    const auto written = fs::last_write_time(scratch / "w/world.sdf");
    EXPECT_EQ(json(build)["painted"], 0);
    EXPECT_EQ(fs::last_write_time(scratch / "w/world.sdf"), written);
    run({"road", "a.road.yaml", "--add", "obstacles={at: 4}", "--add",
         "0/markings={kind: stop_line, at: 4}"});
    EXPECT_EQ(json(build)["painted"], 1);
    run({"road", "a.road.yaml", "--set", "0/length=8.5"});
    const nlohmann::json longer = json(build);
    EXPECT_EQ(longer["painted"], 1);
    EXPECT_EQ(longer["removed"], 1);
    fs::resize_file(entriesOf(scratch / "w/textures").front(), 50);
    EXPECT_EQ(json(build)["painted"], 1) << "a damaged one";
    scratch.write("mine/world.sdf", "<sdf/>");
    EXPECT_THAT(refusal(1, {"road", "a.road.yaml", "--out", "mine"}), HasSubstr("written over"));
}

TEST_F(RoadVerbs, TheWrittenWorldLooksAsTheRoadDoesAndSuitsEachTarget) {
    const std::string road = bundledModels() / "roads/circuit.road.yaml";
    const std::string car = bundledModels() / "roads/car.sdf";
    for (const std::string target : {"classic-ros1", "fortress", "harmonic"}) {
        run({"road", road, "--out", target, "--target", target});
        EXPECT_THAT(json({"check", target + "/world.sdf", "--target", target})["problems"],
                    testing::IsEmpty());
    }
    for (const nlohmann::json checked = json({"check", car, "--world", road});
         const nlohmann::json& problem : checked["problems"])
        EXPECT_EQ(problem["code"], "gazebo-differs");
    const auto labelsIn = [&](const fs::path& world) {
        return measure(openToRender(
                           car, {.surroundings = ReadOptions::Surroundings::WorldFile, .worldFile = world}),
                       "labels")
            .get<BoxesReading>("boxes");
    };
    const BoxesReading live = labelsIn(road);
    const BoxesReading written = labelsIn(scratch / "harmonic/world.sdf");
    const Image<Rgb8>& image = live.image.as<Rgb8>();
    size_t unlike = 0;
    for (size_t i = 0; i < image.size(); ++i)
        unlike += std::abs(image[i].g - written.image.as<Rgb8>()[i].g) > 30 ? 1 : 0;
    EXPECT_LT(unlike, image.size() / 500);
    for (const Box& box : live.boxes)
        EXPECT_EQ(std::ranges::count(written.boxes, box.id, &Box::id), box.id.label < 200 ? 1 : 0)
            << box.className;

    const nlohmann::json section = json({"road", road, "--section", "0"});
    EXPECT_EQ(section, nlohmann::json::parse(scratch.read("harmonic/groundtruth.json"))["sections"][0]);
    EXPECT_EQ(section["type_id"], 5);
    EXPECT_EQ(section["left"], nlohmann::json::parse("[[0, 0.4], [3.6, 0.4]]"));
    EXPECT_EQ(section["parking"][0]["spots"].size(), 4U);
    EXPECT_THAT(refusal(1, {"road", road, "--section", "99"}), HasSubstr("from 0 to"));
}

TEST_F(RoadVerbs, EditsKeepCommentsAndRefuseWhatCannotBeBuilt) {
    const std::string head = "# mine\r\nversion: 1\r\nsections:\r\n";
    const std::string bend = "  # the bend\r\n  - type: left_arc\r\n    radius: 1 # tight\r\n    angle: 1";
    const std::string straight = "  - {type: straight}";
    scratch.write("a.road.yaml", head + straight + "\r\n" + bend);
    run({"road", "a.road.yaml", "--move", "1=0"});
    EXPECT_EQ(scratch.read("a.road.yaml"), head + bend + "\r\n" + straight);
    run({"road", "a.road.yaml", "--set", "0/radius=2", "--remove", "1"});
    const std::string edited = scratch.read("a.road.yaml");
    EXPECT_THAT(edited, testing::StartsWith(head + replaceAll(bend, "1 #", "2 #")));
    EXPECT_THAT(refusal(1, {"road", "a.road.yaml", "--set", "0/radius=0"}), HasSubstr("a.road.yaml:6"));
    EXPECT_THAT(refusal(1, {"road", "a.road.yaml", "--remove", "3"}), HasSubstr("no number 3"));
    EXPECT_THAT(refusal(1, {"move", "a.road.yaml", "--model", "road_surface", "--by", "1 0 0"}),
                HasSubstr("road file"));
    EXPECT_THAT(refusal(1, {"remove", "a.road.yaml", "--model", "road_surface"}), HasSubstr("road file"));
    EXPECT_EQ(scratch.read("a.road.yaml"), edited);

    scratch.write("bad.road.yaml", replaceAll(edited, "radius: 2", "radius: 0"));
    run({"road", "bad.road.yaml", "--set", "0/radius=2"});
    EXPECT_EQ(scratch.read("bad.road.yaml"), edited);

    run({"road", "r.road.yaml", "--random", "5", "--set", "close_loop=true"});
    const nlohmann::json random = json({"road", "r.road.yaml"});
    run({"road", "r.road.yaml", "--set", "0/left_line=solid"});
    EXPECT_THAT(scratch.read("r.road.yaml"), testing::Not(HasSubstr("random")));
    EXPECT_EQ(json({"road", "r.road.yaml"}), random);
}

TEST_F(RoadVerbs, AnyRobotStandsOnTheRoadAndRecordsItsLap) {
    scratch.write("a.road.yaml", "version: 1\nsections: [{type: straight, length: 2}]\n");
    scratch.write("bot.urdf", "<robot name='bot'><link name='base'><visual><geometry><sphere "
                              "radius='0.05'/></geometry></visual></link><gazebo reference='base'>" +
                                  sensorXml("s", "camera", "", "<update_rate>2</update_rate>") +
                                  "</gazebo></robot>");
    run({"road", "bot.urdf", "--world", "a.road.yaml", "--drive", "speed=0.8", "--drive", "lane=left"});
    run({"record", "bot.rigsight.yaml", "--out", "lap", "--format", "native"});
    const std::vector<Json> lines = jsonLinesIn(scratch, "lap/native/s/frames.jsonl");
    ASSERT_EQ(lines.size(), 5U);
    EXPECT_LT((Vec3(lines[4]["world_from_optical"]["position"].get<std::vector<double>>().data()) -
               Vec3(1.6, 0.2, 0.05))
                  .norm(),
              1e-3);
    run({"export", "bot.rigsight.yaml", "--whole", "--out", "whole"});
    EXPECT_THAT(json({"info", "whole/world.sdf"})["problems"], testing::IsEmpty());
    for (const fs::path& tiny : entriesOf(bundledModels() / "roads/tiny"))
        EXPECT_THAT(json({"info", tiny})["problems"], testing::IsEmpty()) << tiny;
}

std::string roadTableOf(const RoadFields& fields) {
    std::string table = "| Key | Default | Meaning |\n|---|---|---|\n";
    for (const RoadField& field : fields) {
        const bool listed = !field.choices.empty() && field.choices.size() < 8;
        table += fmt::format("| `{}` | {} | {}{} |\n", field.key,
                             field.usual.empty() ? "" : "`" + field.usual + "`",
                             listed ? fmt::format("`{}`. ", fmt::join(field.choices, "`, `")) : "",
                             field.items.empty() ? field.help : "A list, as in `[" + field.example + "]`");
    }
    return table;
}

TEST(Manual, TheRoadSettingsPageMatchesTheTables) {
    std::string page =
        "# Road settings\n\nThese are the keys of a [road file](roads.md). Lengths are in metres and angles "
        "in radians unless they carry a unit. `a/b` is `b` in the map `a`.\n\n## The road\n\n" +
        roadTableOf(roadFields());
    page += "\n## Every section\n\n" + roadTableOf(SectionKind{.hasOwnSigns = true}.allFields());
    for (const SectionKind& kind : sectionKinds()) {
        page += fmt::format(
            "\n## {}\n\n`{}`, with the `type_id` {}.{}\n\n{}", kind.title, kind.exampleText(), kind.id,
            kind.middleLine == "dashed" ? "" : " Its middle line is `" + kind.middleLine + "` by default.",
            roadTableOf(kind.fields));
        if (!kind.fields.back().items.empty())
            page += "\nEach of those has:\n\n" + roadTableOf(kind.fields.back().items);
    }
    for (const RoadField& list : objectFields())
        page += fmt::format("\n## Each of `{}`\n\n{}", list.key, roadTableOf(list.items));
    page += "\n## Classes\n\n| Id | `kind` | Class name |\n|---|---|---|\n";
    for (const RoadClass& each : roadClasses())
        if (!each.kind.starts_with("zone") || each.kind[5] == '1')
            page += fmt::format(
                "| {}{} | `{}` | `{}` |\n", each.id,
                each.kind.starts_with("zone") ? fmt::format(" to {}, for 10 to 90", each.id + 8) : "",
                each.kind, each.name());
    page += "\n## A project's `drive`\n\n" + roadTableOf(driveFields());
    expectManualPage("reference/road-settings.md", page);
}

} // namespace
} // namespace rigsight
