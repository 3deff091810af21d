// The forms for dataset settings, road files and xacro values: what they show and what they write.

#include "core/base/units.h"
#include "core/io/world_reader.h"
#include "core/text/yaml/yaml_reader.h"
#include "tests/widgets/panel_fixture.h"
#include "widgets/common/values_dialog.h"
#include "widgets/panels/datasets/config_form.h"
#include "widgets/panels/datasets/folder_box.h"
#include "widgets/panels/roads/road_form.h"

#include <QDir>
#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

/// Types `text` into box number `box` of a key's field, and returns the YAML that the field commits.
std::string yamlAfterTyping(const std::string& path, const QString& text, int box = 0) {
    std::string yaml = "no commit";
    const ConfigField field(path,
                            [&](const ConfigChange& change) { yaml = change.second.value_or("default"); });
    commitText(*field.findChildren<QLineEdit*>().at(box), text);
    return yaml;
}

TEST(WidgetConfigField, AnEmptyEndOfARangeTakesItsDefaultOrElseTheOtherEnd) {
    EXPECT_EQ(yamlAfterTyping("randomise/viewpoint/elevation", "45", 1), "[20deg, 45deg]");
    EXPECT_EQ(yamlAfterTyping("randomise/viewpoint/elevation", "0.1rad"), "[0.1rad, 80deg]");
    EXPECT_EQ(yamlAfterTyping("randomise/viewpoint/distance", "2"), "[2, 2]");
}

TEST(WidgetConfigField, AnEmptyCoordinateIsZeroButAnEmptySizeIsNot) {
    EXPECT_EQ(yamlAfterTyping("randomise/scatter/centre", "2", 1), "[0, 2, 0]");
    EXPECT_EQ(yamlAfterTyping("randomise/scatter/area", "2", 1), "[2, 2]");
}

TEST(WidgetConfigField, ListsAndMapsAreTypedWithoutBrackets) {
    EXPECT_EQ(yamlAfterTyping("randomise/scatter/models", "nut, ,bolt "), "[nut, bolt]");
    EXPECT_EQ(yamlAfterTyping("record/splits", "train: 8, val: 2"), "{train: 8, val: 2}");
    EXPECT_EQ(yamlAfterTyping("record/splits", "{train: 1}"), "{train: 1}");
    EXPECT_EQ(yamlAfterTyping("record/splits", " "), "default");
}

TEST(WidgetConfigField, OnlyHeatIsShownInCelsius) {
    EXPECT_THAT(ConfigField("detect/hot_spots/temperature", {}).title().toStdString(),
                testing::EndsWith("(°C)"));
    EXPECT_EQ(ConfigField("randomise/lights/colour", {}).title(), "Colour (K)");
    EXPECT_EQ(ConfigField("record/seconds", {}).title(), "Seconds");
}

TEST(WidgetConfigForm, AFolderIsStoredRelativeToTheProject) {
    const Scratch scratch;
    ConfigForm form(DatasetConfig(scratch / "project"));
    form.addKeys({"randomise/textures/folder"});
    commitText(childOf<QLineEdit>(form), QString::fromStdString(scratch / "photos"));
    EXPECT_EQ(form.datasetConfig().word("randomise/textures/folder"), "../photos");
}

TEST(WidgetConfigForm, ARejectedEntryStaysInItsBoxUntilItIsCorrected) {
    ConfigForm form{DatasetConfig()};
    form.addKeys({"record/jpeg_quality", "record/seed"});
    auto& quality = childOf<QLineEdit>(form, "record/jpeg_quality");
    commitText(quality, "101");
    commitText(childOf<QLineEdit>(form, "record/seed"), "4");
    EXPECT_THAT(form.fault().toStdString(), testing::HasSubstr("not a number from 1 to 100"));
    EXPECT_EQ(quality.text(), "101");
    EXPECT_FALSE(form.datasetConfig().has("record/jpeg_quality"));
    commitText(quality, "100");
    EXPECT_EQ(form.fault(), "");
    EXPECT_EQ(form.datasetConfig().whole("record/jpeg_quality"), 100U);
}

TEST(WidgetConfigForm, ASectionThatIsTurnedOnAgainHasItsValuesBack) {
    ConfigForm form{DatasetConfig()};
    form.addSections("randomise");
    auto& section = childOf<QCheckBox>(form, "randomise/viewpoint");
    auto& wander = childOf<QLineEdit>(form, "randomise/viewpoint/wander");
    EXPECT_FALSE(wander.isVisibleTo(&form));
    section.click();
    EXPECT_TRUE(wander.isVisibleTo(&form));
    commitText(wander, "12");
    section.click();
    EXPECT_FALSE(form.datasetConfig().has("randomise/viewpoint"));
    section.click();
    EXPECT_NEAR(form.datasetConfig().number("randomise/viewpoint/wander"), 12 * degree, 1e-12);
    EXPECT_EQ(wander.text(), "12");
}

TEST(WidgetConfigForm, AtLeastOneFormatMustBeTicked) {
    ConfigForm form{DatasetConfig()};
    form.addKeys({"record/formats"});
    childOf<QCheckBox>(form, "coco").click();
    EXPECT_EQ(form.fault(), "Choose at least one of the formats.");
    childOf<QCheckBox>(form, "yolo").click();
    EXPECT_EQ(form.fault(), "");
    EXPECT_THAT(form.datasetConfig().value("record/formats").words, ElementsAre("yolo"));
}

TEST(WidgetFolderBox, ExpandsOnlyTheUsersOwnTilde) {
    const FolderBox folder("folder", "");
    const std::string home = QDir::homePath().toStdString();
    for (const auto& [typed, path] :
         {std::pair{" ~/data ", home + "/data"}, {"~", home}, {"~other/a", "~other/a"}, {"", ""}}) {
        folder.box().setText(typed);
        EXPECT_EQ(folder.path(), path);
    }
}

class WidgetRoadForm : public testing::Test {
protected:
    void showValues(const std::string& yaml) {
        using enum RoadField::Type;
        const RoadFields fields{
            {"radius", Length, "1.5"},
            {"angle", Angle},
            {"at", Point},
            {"closed", Flag, "false"},
            {.key = "side", .type = Choice, .usual = "left", .choices = {"left", "right"}},
            {.key = "signs", .type = List, .items = {{"along", Length}}, .example = "{along: 0}"}};
        const auto record = [this](const RoadChange& change) {
            last = change;
            return accepts;
        };
        form.setParts({{"Arc", {}, Yaml::parseValue(yaml, ""), fields, record}});
    }

    QLineEdit& box(const QString& key) const { return childOf<QLineEdit>(form, "road " + key); }

    FreshSettings settings;
    RoadForm form;
    RoadChange last{};
    bool accepts = true;
};

TEST_F(WidgetRoadForm, ShowsMetresAndDegreesAndKeepsItsBoxesForNewValues) {
    showValues("{angle: 90deg, at: [1, 2]}");
    const QLineEdit* radius = &box("radius");
    EXPECT_EQ(radius->placeholderText(), "1.5 m");
    EXPECT_EQ(box("angle").text(), "90°");
    EXPECT_EQ(box("at").text(), "1, 2");
    showValues("{radius: 50cm}");
    EXPECT_EQ(&box("radius"), radius);
    EXPECT_EQ(box("radius").text(), "0.5 m");
    EXPECT_EQ(box("angle").text(), "");
}

TEST_F(WidgetRoadForm, TypedTextBecomesYaml) {
    showValues("{radius: 2}");
    for (const auto& [key, typed, yaml] :
         {std::tuple{"radius", "25 cm", "0.25"}, {"angle", "45", "45deg"}, {"at", "3 4", "[3, 4]"}}) {
        commitText(box(key), typed);
        EXPECT_EQ(last.kind, RoadChange::Kind::Set);
        EXPECT_EQ(last.path, YamlPath{std::string(key)});
        EXPECT_EQ(last.value, yaml);
    }
    commitText(box("radius"), "");
    EXPECT_EQ(last.kind, RoadChange::Kind::Remove);
}

TEST_F(WidgetRoadForm, AFlagAtItsDefaultIsRemovedAndRefusedChoicesSpringBack) {
    showValues("{closed: true}");
    auto& closed = childOf<QCheckBox>(form, "road closed");
    auto& side = childOf<QComboBox>(form, "road side");
    accepts = false;
    closed.click();
    EXPECT_EQ(last.kind, RoadChange::Kind::Remove);
    EXPECT_TRUE(closed.isChecked());
    QTest::keyClick(&side, Qt::Key_Down);
    EXPECT_EQ(last.value, "right");
    EXPECT_EQ(side.currentText(), "Left");
}

TEST_F(WidgetRoadForm, AListHasButtonsToAddAndRemoveItems) {
    showValues("{signs: [{along: 1}, {along: 3}]}");
    EXPECT_EQ(box("signs/1/along").text(), "3 m");
    childOf<QPushButton>(form, "road signs").click();
    EXPECT_EQ(last.kind, RoadChange::Kind::Add);
    EXPECT_EQ(last.value, "{along: 0}");
    auto& remove = childOf<QPushButton>(form, "road signs/1");
    EXPECT_EQ(remove.text(), "Remove this sign");
    remove.click();
    EXPECT_EQ(last.kind, RoadChange::Kind::Remove);
    EXPECT_EQ(last.path, (YamlPath{"signs", size_t{1}}));
}

TEST(WidgetValuesDialog, IsNeededForUndefinedNamesAndUncalledMacros) {
    EXPECT_FALSE(wantsValues({}));
    EXPECT_TRUE(wantsValues({.undefined = {"hz"}}));
    EXPECT_TRUE(wantsValues({.macros = {{"eye", {}}}}));
    EXPECT_FALSE(wantsValues({.macros = {{"eye", {}}}, .called = "eye"}));
}

TEST(WidgetValuesDialog, ListsTheChosenMacrosParametersAndDropsClearedValues) {
    const XacroNeeds needs{.macros = {{"arm", {{"length"}}}, {"eye", {{"name"}, {"rate", "30"}}}}};
    ReadOptions options{.arguments = {{"rate", "5"}}};
    onNextDialog([](QDialog& dialog) {
        childOf<QComboBox>(dialog).setCurrentText("eye");
        EXPECT_EQ(dialog.findChildren<QLineEdit*>().size(), 2);
        auto& rate = childOf<QLineEdit>(dialog, "rate");
        EXPECT_EQ(rate.text() + " or " + rate.placeholderText(), "5 or 30");
        rate.clear();
        childOf<QLineEdit>(dialog, "name").setText("left");
        dialog.accept();
    });
    EXPECT_TRUE(askForValues(nullptr, needs, options));
    EXPECT_EQ(options.macro, "eye");
    EXPECT_THAT(options.arguments, ElementsAre(testing::Pair("name", "left")));
}

} // namespace
} // namespace rigsight
