// Edits of a UWSim scene by the names of its own fields, and the references that follow a rename or removal.
#include "core/edits/draft/format_editor.h"
#include "core/edits/scene/part_edits.h"
#include "core/edits/scene/paste_edits.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::HasSubstr;
using testing::Not;

class UwsimSceneEdits : public EditedTextTest {
protected:
    UwsimSceneEdits() {
        scratch.write("sub.urdf", "<robot name='r'><link name='hull'/></robot>");
        open(R"(<UWSimScene>
  <camera><objectToTrack>sub/hull</objectToTrack></camera>
  <vehicle><name>sub</name><file>sub.urdf</file>
    <rangeSensor><name>s</name><relativeTo>hull</relativeTo><range>9</range></rangeSensor>
  </vehicle>
  <rosInterfaces><RangeSensorToROSRange><name>s</name><topic>echo</topic><rate>5</rate></RangeSensorToROSRange></rosInterfaces>
</UWSimScene>)",
             "scene.xml");
    }

    void set(const std::string& key, const std::optional<std::string>& value) {
        apply(editSensor(document, "sub::hull::s", {{key, value}}));
    }
};

TEST_F(UwsimSceneEdits, OneCoordinateBringsTheOthersThatTheDtdRequires) {
    set("position/z", "-5cm");
    EXPECT_THAT(text(),
                testing::ContainsRegex(R"(<position>\s*<x>0</x>\s*<y>0</y>\s*<z>-0.05</z>\s*</position>)"));
    EXPECT_THAT(failureOf([&] { set("position/z", std::nullopt); }),
                isRefusal("edit-ineffective", "needs every value"));
    set("pose", std::nullopt);
    EXPECT_THAT(text(), Not(HasSubstr("position")));
}

TEST_F(UwsimSceneEdits, FieldsThatAreNotPlainValuesAreRefused) {
    EXPECT_THAT(failureOf([&] { set("name", "t"); }), isRefusal("edit-ineffective", "by renaming"));
    EXPECT_THAT(failureOf([&] { set("relativeTo", "t"); }), isRefusal("edit-ineffective", "by moving"));
    EXPECT_THAT(failureOf([&] { set("position/w", "1"); }), isRefusal("param-unknown", "is not one value"));
    EXPECT_THAT(failureOf([&] { set("rnage", "1"); }), isRefusal("param-unknown", "did you mean 'range'"));
    EXPECT_TRUE(hasPlaceFor(world(), world().sensors.at(0), "topic"));
    EXPECT_FALSE(hasPlaceFor(world(), world().sensors.at(0), "always_on"));
}

TEST_F(UwsimSceneEdits, TheRateAndTopicAreInTheRosInterface) {
    set("update_rate", "1");
    set("topic", "depth");
    EXPECT_THAT(text(), HasSubstr("<topic>depth</topic><rate>1</rate>"));
    for (const char* rate : {"0", "2.5"})
        EXPECT_THAT(failureOf([&] { set("update_rate", rate); }),
                    isRefusal("value-invalid", "a whole number from 1"));
    set("update_rate", std::nullopt);
    EXPECT_THAT(text(), HasSubstr("<topic>depth</topic></RangeSensorToROSRange>"));
    set("topic", std::nullopt);
    EXPECT_THAT(text(), Not(HasSubstr("RangeSensorToROSRange")));
}

TEST_F(UwsimSceneEdits, TheViewerFollowsARenamedVehicleAndForgetsARemovedOne) {
    EXPECT_EQ(failureOf([&] { renameEntity(document, modelIn(document, "sub"), "s"); }).code,
              "name-duplicate");
    EXPECT_EQ(failureOf([&] { renameEntity(document, modelIn(document, "sub"), "a::b"); }).code,
              "name-invalid");
    apply(renameEntity(document, modelIn(document, "sub"), "auv"));
    EXPECT_THAT(text(), HasSubstr("<objectToTrack>auv/hull<"));
    EXPECT_EQ(failureOf([&] { duplicateEntity(document, modelIn(document, "auv"), "b"); }).code,
              "edit-ineffective");
    apply(removeEntity(document, modelIn(document, "auv")));
    EXPECT_THAT(text(), testing::AllOf(Not(HasSubstr("auv")), Not(HasSubstr("echo"))));
}

TEST_F(UwsimSceneEdits, APastedDeviceGoesOntoTheVehicleAndAnInterfaceIntoItsList) {
    const std::string imu = "<imu><name>i</name><relativeTo>hull</relativeTo></imu>";
    apply(paste(
        document, modelIn(document, "sub"),
        readPasted("clipboard",
                   imu + "<ImuToROSImu><name>i</name><topic>spin</topic><rate>20</rate></ImuToROSImu>", {})));
    EXPECT_EQ(world().sensorNamed("i", "").settings.at("update_rate"), Setting(20.0));
    EXPECT_EQ(
        failureOf([&] { paste(document, modelIn(document, "sub"), readPasted("clipboard", imu, {})); }).code,
        "name-duplicate");
}

} // namespace
} // namespace rigsight
