// The inspector's editors for one value: what they show, and the text that they try, commit or abandon.

#include "core/base/units.h"
#include "core/sensors/params/param.h"
#include "tests/widgets/panel_fixture.h"
#include "widgets/panels/inspector/field_editor.h"
#include "widgets/panels/inspector/number_editor.h"

#include <QCheckBox>
#include <QSlider>
#include <gmock/gmock.h>

namespace rigsight {
namespace {

using testing::ElementsAre;

/// An editor and a log of its signals.
template <typename Editor>
struct Watched {
    Watched(const auto& first, const auto& second) : editor(first, second) {
        QObject::connect(&editor, &Editor::tried,
                         [this](const QString& text) { log.push_back("try " + text.toStdString()); });
        QObject::connect(&editor, &Editor::committed,
                         [this](const QString& text) { log.push_back("commit " + text.toStdString()); });
        QObject::connect(&editor, &Editor::abandoned, [this] { log.emplace_back("abandon"); });
    }

    QLineEdit& box() const { return childOf<QLineEdit>(editor); }

    std::vector<std::string> log;
    Editor editor;
};

TEST(WidgetNumberEditor, ShowsValuesInTheDisplayUnitWithoutRoundingNoise) {
    for (const auto& [unit, stored, shown] : {std::tuple{Unit::Radian, 1.5708, "90"},
                                              {Unit::Radian, 1.0, "57.3"},
                                              {Unit::Millimetre, 0.026, "26"},
                                              {Unit::Metre, -9e-7, "0"},
                                              {Unit::Metre, 0.0025, "0.0025"},
                                              {Unit::None, 1.0 / 3, "0.333333"}}) {
        NumberEditor editor("n", {.unit = unit});
        editor.setValue(stored);
        EXPECT_EQ(childOf<QLineEdit>(editor).text(), shown);
    }
}

TEST(WidgetNumberEditor, TriesEachKeystrokeAndCommitsOnReturn) {
    Watched<NumberEditor> metres("n", NumberEditor::Form{.unit = Unit::Metre});
    commitText(metres.box(), "12");
    QTest::keyClick(&metres.box(), Qt::Key_Return);
    EXPECT_THAT(metres.log, ElementsAre("try 1", "try 12", "commit 12"));
}

TEST(WidgetNumberEditor, ABareNumberIsInTheDisplayUnit) {
    for (const auto& [unit, typed, expected] : {std::tuple{Unit::Radian, "45", "commit 45°"},
                                                {Unit::Radian, "1 rad", "commit 1rad"},
                                                {Unit::Millimetre, " 26 ", "commit 26mm"},
                                                {Unit::Metre, "5 cm", "commit 5cm"}}) {
        Watched<NumberEditor> number("n", NumberEditor::Form{.unit = unit});
        commitText(number.box(), typed);
        EXPECT_EQ(number.log.back(), expected);
    }
}

TEST(WidgetNumberEditor, RetypingTheShownValueKeepsTheFilesDigits) {
    Watched<NumberEditor> angle("n", NumberEditor::Form{.unit = Unit::Radian});
    angle.editor.setValue(1.5708);
    commitText(angle.box(), "90");
    EXPECT_EQ(angle.log.back(), "abandon");
}

TEST(WidgetNumberEditor, EscapeRestoresTheValue) {
    Watched<NumberEditor> number("n", NumberEditor::Form());
    number.editor.setValue(7);
    retype(number.box(), "9");
    QTest::keyClick(&number.box(), Qt::Key_Escape);
    QTest::keyClick(&number.box(), Qt::Key_Return);
    EXPECT_EQ(number.box().text(), "7");
    EXPECT_EQ(number.log.back(), "abandon");
}

TEST(WidgetNumberEditor, AHeldArrowKeyIsOneEdit) {
    Watched<NumberEditor> metres("n", NumberEditor::Form{.unit = Unit::Metre});
    metres.editor.setValue(0.1);
    QTest::keyPress(&metres.box(), Qt::Key_Up);
    QKeyEvent repeated(QEvent::KeyRelease, Qt::Key_Up, {}, "", true);
    QCoreApplication::sendEvent(&metres.box(), &repeated);
    QTest::keyClick(&metres.box(), Qt::Key_Up);
    EXPECT_THAT(metres.log, ElementsAre("try 0.11", "try 0.12", "commit 0.12"));
}

TEST(WidgetNumberEditor, ShiftTakesTenSteps) {
    Watched<NumberEditor> count("n", NumberEditor::Form{.whole = true, .slider = {16, 1024}});
    count.editor.setValue(100);
    QTest::keyClick(&count.box(), Qt::Key_Down, Qt::ShiftModifier);
    EXPECT_EQ(count.log.back(), "commit 90");
}

TEST(WidgetNumberEditor, ASliderTriesRoundValuesAndCommitsOnRelease) {
    Watched<NumberEditor> width("n",
                                NumberEditor::Form{.unit = Unit::Pixel, .whole = true, .slider = {16, 1024}});
    width.editor.setValue(640);
    auto& slider = childOf<QSlider>(width.editor, "n slider");
    EXPECT_EQ(slider.minimum(), 16 / 8);
    EXPECT_EQ(slider.value(), 640 / 8);
    slider.setSliderDown(true);
    slider.setSliderPosition(81);
    slider.setSliderPosition(100);
    slider.setSliderDown(false);
    EXPECT_THAT(width.log, ElementsAre("try 648", "try 800", "commit 800"));
}

TEST(WidgetNumberEditor, ADragThatEndsWhereItBeganChangesNothing) {
    Watched<NumberEditor> angle("n", NumberEditor::Form{.unit = Unit::Radian, .slider = {0, pi}});
    angle.editor.setValue(60.25 * degree);
    auto& slider = childOf<QSlider>(angle.editor);
    slider.setSliderDown(true);
    slider.setSliderPosition(70);
    slider.setSliderPosition(60);
    slider.setSliderDown(false);
    sendWheel(slider, {5, 5}, 1);
    EXPECT_THAT(angle.log, ElementsAre("try 70°", "try 60°", "abandon"));
    EXPECT_EQ(angle.box().text(), "60.25");
}

TEST(WidgetFieldEditor, OnePartOfAPoseIsCommittedWithTheOtherFiveUnrounded) {
    Watched<FieldEditor> pose(Param{.type = ParamType::Pose}, "pose");
    pose.editor.setValue(std::vector{1.23456789, 2.0, 3.0, 0.0, 0.5, 0.0});
    EXPECT_EQ(childOf<QLineEdit>(pose.editor, "pose pitch").text(), "28.65");
    commitText(childOf<QLineEdit>(pose.editor, "pose yaw"), "90");
    EXPECT_EQ(pose.log.back(), "commit 1.23456789 2 3 0 0.5 90°");
}

TEST(WidgetFieldEditor, AFlagSignalsOnlyForClicks) {
    Watched<FieldEditor> flag(Param{.type = ParamType::Flag}, "on");
    flag.editor.setValue(true);
    childOf<QCheckBox>(flag.editor, "on").click();
    EXPECT_THAT(flag.log, ElementsAre("try false", "commit false"));
}

TEST(WidgetFieldEditor, AChoiceShowsLabelsCommitsValuesAndIgnoresTheWheel) {
    Watched<FieldEditor> choice(
        Param{.type = ParamType::Choice, .choices = {{"a", "One"}, {"b", "Two"}, {"c", "Three"}}}, "kind");
    choice.editor.setValue(std::string("b"));
    auto& box = childOf<QComboBox>(choice.editor, "kind");
    sendWheel(box, {5, 5}, 1);
    EXPECT_EQ(box.currentText(), "Two");
    QTest::keyClick(&box, Qt::Key_Down);
    EXPECT_THAT(choice.log, ElementsAre("try c", "commit c"));
}

TEST(WidgetFieldEditor, TextIsCommittedButNeverTried) {
    Watched<FieldEditor> topic(Param{.type = ParamType::Text}, "topic");
    topic.editor.setValue(std::string("/old"));
    QTest::keyClick(&topic.box(), Qt::Key_Return);
    commitText(topic.box(), "/new");
    EXPECT_THAT(topic.log, ElementsAre("commit /new"));
}

} // namespace
} // namespace rigsight
