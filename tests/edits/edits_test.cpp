#include "core/base/text.h"
#include "core/edits/sensors/sensor_edits.h"
#include "core/sensors/kinds.h"
#include "tests/support/worlds.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

const std::string original = "<?xml version='1.0'?>\r\n"
                             "<sdf version='1.9'><model name='m'><link name='l'>\r\n"
                             "\t<sensor name='s'  type='thermal' >\r\n"
                             "\t\t<pose>0.10  0 <!-- up --> 1e-1\t0 0 1.5707963267948966</pose>\r\n"
                             "\t\t<camera>\r\n"
                             "\t\t\t<image><width> 640 <!-- px --></width></image>\r\n"
                             "\t\t\t<unknown a='1'>2</unknown> <!-- keep -->\r\n"
                             "\t\t</camera>\r\n"
                             "\t\t<topic/>\r\n"
                             "\t</sensor>\r\n"
                             "</link></model></sdf>";

class Edits : public testing::Test {
protected:
    void set(const std::vector<Assignment>& assignments) {
        document.apply(editSensor(document, "m::l::s", assignments));
    }
    const std::string& text() const { return document.sources().file(0).text(); }

    Scratch scratch;
    Document document = openText(scratch, original);
};

TEST_F(Edits, OneEditChangesOneValue) {
    const std::vector<std::tuple<Assignment, std::string, std::string>> cases{
        {{"camera/image/width", "848"}, " 640 ", " 848 "},
        {{"pose", "0.1 0 25cm 0 0 1.5707963267949"}, "1e-1", "0.25"},
        {{"topic", "a<b&c"}, "<topic/>", "<topic>a&lt;b&amp;c</topic>"},
        {{"camera/unknown/@a", "it's"}, "a='1'", "a='it&apos;s'"},
        {{"camera/image/height", "480"}, "</width>", "</width><height>480</height>"},
        {{"camera/horizontal_fov", "90deg"},
         "keep -->",
         "keep -->\r\n\t\t\t<horizontal_fov>1.5707963</horizontal_fov>"},
        {{"camera/clip/far", "5.0"},
         "keep -->",
         "keep -->\r\n\t\t\t<clip>\r\n\t\t\t\t<far>5.0</far>\r\n\t\t\t</clip>"},
        {{"thermal/min_temp", "10C"},
         "<topic/>",
         "<topic/>\r\n\t\t<plugin filename='gz-sim-thermal-sensor-system' "
         "name='gz::sim::systems::ThermalSensor'>"
         "\r\n\t\t\t<min_temp>283.15</min_temp>\r\n\t\t</plugin>"},
        {{"topic", std::nullopt}, "\t\t<topic/>\r\n", ""},
    };
    for (const auto& [assignment, before, after] : cases) {
        set({assignment});
        EXPECT_EQ(text(), replaceAll(original, before, after));
        document.undo();
        EXPECT_EQ(text(), original);
    }
}

TEST_F(Edits, RefusalsSayWhyAndChangeNothing) {
    const std::vector<std::pair<std::vector<Assignment>, std::string>> cases{
        {{{"camera/image/width", "0"}}, "from 1 to 16384 px"},
        {{{"camera/image/widht", "5"}}, "did you mean 'camera/image/width'"},
        {{{"camera/image", "5"}}, "holds other elements"},
        {{{"update_rate", "5"}, {"camera/clip/near", "200"}}, "not below camera/clip/far"},
        {{{"topic", "a\x01"}}, "characters that XML cannot"},
    };
    for (const auto& refused : cases) {
        EXPECT_THAT(failureOf([&] { set(refused.first); }).message, HasSubstr(refused.second));
        EXPECT_FALSE(document.isModified());
    }
    set({{"camera/clip/near", "200"}, {"camera/clip/far", "300"}});
    EXPECT_THAT(text(), HasSubstr("<near>200</near>"));
}

TEST_F(Edits, SeveralValuesAreOneStepAndTheSameValueIsNone) {
    set({{"camera/image/width", "640"}});
    EXPECT_EQ(document.nextUndo(), nullptr);
    set({{"camera/clip/near", "1"}, {"camera/clip/far", "2"}, {"update_rate", "5"}});
    const std::string edited = text();
    document.undo();
    EXPECT_FALSE(document.isModified());
    EXPECT_FALSE(document.world().sensors[0].settings.contains("update_rate"));
    document.redo();
    EXPECT_EQ(text(), edited);
    EXPECT_EQ(document.world().sensors[0].settings.at("update_rate"), Setting(5.0));
}

TEST_F(Edits, SavingNoticesAnotherEditor) {
    set({{"update_rate", "5"}});
    scratch.write("test.sdf", original + " ");
    EXPECT_EQ(failureOf([&] { document.save(); }).code, "file-changed");
    EXPECT_EQ(scratch.read("test.sdf"), original + " ");
    document.save(SourceSet::OnClash::Overwrite);
    EXPECT_EQ(scratch.read("test.sdf"), text());
    document.undo();
    document.save();
    EXPECT_EQ(scratch.read("test.sdf"), original);
}

TEST(PoseEdits, KeepTheFilesNotation) {
    const Scratch scratch;
    for (const auto& [before, after] :
         {std::pair{"<pose degrees='true'>1 2 3 0.0 0 10</pose>",
                    "<pose degrees='true'>1 2 3 0.0 0 90</pose>"},
          {"<pose rotation_format='quat_xyzw'>1 2 3 0 0 0 1</pose>",
           "<pose rotation_format='quat_xyzw'>1 2 3 0 0 0.70710677 0.70710679</pose>"}}) {
        Document document = openText(scratch, worldOf(rig(sensorXml("s", "camera", "", before))));
        document.apply(editSensor(document, "rig::link::s", {{"pose", "1 2 3 0 0 90deg"}}));
        EXPECT_THAT(document.sources().file(0).text(), HasSubstr(after));
    }
}

TEST(IncludeEdits, LandInTheIncludedFileAndKeepItsEncoding) {
    const Scratch scratch;
    const auto utf16 = [](const std::string& text) { return encodeText(text, {"utf-16le", true}); };
    const std::string model = "<sdf><!-- é -->" + rig(sensorXml("s", "camera")) + "</sdf>";
    scratch.write("rig.sdf", utf16(model));
    const std::string world = worldOf("<include><uri>rig.sdf</uri></include>");
    Document document = openText(scratch, world);
    document.apply(editSensor(document, "rig::link::s", {{"camera/image/height", "90"}}));
    document.save();
    EXPECT_EQ(scratch.read("test.sdf"), world);
    EXPECT_EQ(scratch.read("rig.sdf"), utf16(replaceAll(model, ">80<", ">90<")));
}

/// A value that is allowed and is not the default.
std::string otherValueFor(const Param& param, const Setting& current) {
    if (param.key == "camera/rectification" || param.key == "camera/projection")
        return param.key == "camera/projection" ? "9 0 4 0 0 9 3 0 0 0 1 0" : "1 0 0 0 1 0 0 0 1";
    if (param.key == "lidar/elevations" || param.key == "lidar/azimuth_offsets")
        return "0.1";
    if (param.key.ends_with("/center") || param.key.ends_with("/custom_rpy"))
        return param.key.ends_with("/center") ? "0.4 0.6" : "0 0 1";
    switch (param.type) {
    case ParamType::Flag: return "true";
    case ParamType::Text: return param.key == "camera/channels" ? "normals" : "text";
    case ParamType::Pose: return "1 2 3 0.1 0.2 0.3";
    case ParamType::Choice: return param.choices.back().value;
    case ParamType::Integer: return formatSetting(std::abs(std::get<double>(current) - 1));
    case ParamType::Number: break;
    }
    if (param.key.starts_with("camera/distortion/") || param.key.starts_with("camera/fisheye/"))
        return "0.01";
    if (param.max <= 1)
        return formatSetting(param.max / 4);
    return formatSetting(std::round(std::get<double>(current)) + 0.5);
}

TEST(Tables, EveryRowOfEveryKindIsWrittenReadBackAndRemovedWithoutATrace) {
    const Scratch scratch;
    for (const SensorKind& kind : sensorKinds()) {
        if (kind.spellingOf)
            continue; // a plugin, which has tests of its own
        const std::string before =
            worldOf(rig("\n  <sensor name='s' type='" + kind.name +
                        "'>\n    <camera id='1'>\n      <other/>\n    </camera>\n  </sensor>\n"));
        Document document = openText(scratch, before);
        for (const Param& param : kind.params) {
            if (param.convert)
                continue; // stored as another row
            SCOPED_TRACE(kind.name + " " + param.key);
            const auto current = [&] {
                return Config(kind, document.world().sensors[0].settings).value(param.key);
            };
            const std::string wanted = otherValueFor(param, current());
            document.apply(editSensor(document, "rig::link::s", {{param.key, wanted}}));
            EXPECT_EQ(formatSetting(current()), wanted);
            document.apply(editSensor(document, "rig::link::s", {{param.key, std::nullopt}}));
            if (!param.needs.first.empty())
                document.apply(editSensor(document, "rig::link::s", {{param.needs.first, std::nullopt}}));
            ASSERT_EQ(document.sources().file(0).text(), before);
        }
    }
}

} // namespace
} // namespace rigsight
