// The steps of a draft, the consent that they need, and the copies that replace installed files.
#include "core/edits/draft/draft.h"
#include "core/edits/draft/file_copies.h"
#include "tests/edits/edited_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DraftSteps : public EditedTextTest {
protected:
    Edit make(const std::function<void(Draft&)>& steps, EditConsent consent = {}) const {
        return Draft::make(document, "Test", consent, steps);
    }

    EditMaker setting(const std::string& path, const std::string& value,
                      const std::string& sensor = "s") const {
        return [=, place = Place{sensorIn(document, sensor)}.below(path)](const Document& now,
                                                                          EditConsent consent) {
            return Draft::make(now, "Set " + path, consent, [&](Draft& draft) { draft.set(place, value); });
        };
    }

    /// Opens a world that includes a model with the sensor `s` twice, as `one` and `two`.
    void openTwoIncludes() {
        scratch.write("part.sdf",
                      "<sdf version='1.9'>" +
                          rig("<sensor name='s' type='imu'><update_rate>5</update_rate></sensor>") +
                          "</sdf>");
        open(worldOf("<include><uri>part.sdf</uri><name>one</name></include>\n<include><uri>part.sdf</"
                     "uri><name>two</name></include>"));
    }

    static std::string imuOnBase(const std::string& content) {
        return "<gazebo reference='base'><sensor name='s' type='imu'>" + content + "</sensor></gazebo>";
    }
};

TEST_F(DraftSteps, EachStepSeesTheLastAndTheDocumentStaysAsItIs) {
    open(worldOf(rig("")));
    const Place link{linkIn(document, "link")};
    const Edit edit = make([&](Draft& draft) {
        draft.set(link.below("inertial/mass"), "2");
        EXPECT_EQ(draft.world().links.at(0).inertial->mass, 2);
        draft.add(link, {.name = "gravity", .value = {"false"}}, Draft::Position::First);
        draft.remark("done");
    });
    EXPECT_EQ(text(), worldOf(rig("")));
    EXPECT_EQ(apply(edit), "done");
    EXPECT_EQ(world().links[0].element->children.at(0).name, "gravity");
    EXPECT_EQ(textAt(*world().links[0].element, "inertial/mass"), "2");
}

TEST_F(DraftSteps, UnsettingRemovesEmptyParentsUnlessTheyHaveAttributes) {
    const auto afterUnset = [&](const std::string& inLink) {
        open(worldOf(rig(inLink)));
        apply(make([&](Draft& draft) {
            draft.unset(Place{linkIn(document, "link")}.below("inertial/inertia/ixx"));
        }));
        return text();
    };
    EXPECT_EQ(afterUnset("<inertial><inertia><ixx>1</ixx></inertia></inertial>"), worldOf(rig("")));
    EXPECT_EQ(afterUnset("<inertial auto='0'><inertia><ixx>1</ixx></inertia></inertial>"),
              worldOf(rig("<inertial auto='0'></inertial>")));
    EXPECT_EQ(afterUnset("<inertial/>"), worldOf(rig("<inertial/>")));
}

TEST_F(DraftSteps, AStepThatWouldDamageTheFileIsRefused) {
    open(worldOf(rig(sensorXml("s", "camera"))));
    const auto refusalOf = [&](const std::string& path, const std::string& value) {
        return failureOf([&] { setting(path, value)(document, {}); });
    };
    EXPECT_EQ(refusalOf("topic", "a\x01").code, "value-invalid");
    EXPECT_EQ(refusalOf("topic", "\xFF").code, "value-invalid");
    EXPECT_THAT(refusalOf("camera/image", "1"), isRefusal("param-unknown", "<image> holds other elements"));
    EXPECT_THAT(refusalOf("camera/image/width", "wide"), isRefusal("value-invalid", "nothing was changed"));
}

TEST_F(DraftSteps, AModelOfAPopulationCannotBeEdited) {
    open(worldOf(
        "<population name='crowd'><box><size>2 2 "
        "1</size></box><model_count>2</model_count><distribution><type>linear-x</type></distribution>" +
        rig("") + "</population>"));
    const Place placed = placeOfModel(world(), {Entity::Kind::Model, world().models.at(0).id});
    EXPECT_THAT(failureOf([&] { make([&](Draft& draft) { draft.set(placed.below("name"), "x"); }); }),
                isRefusal("edit-ineffective", "<population>"));
}

TEST_F(DraftSteps, FramesCameWithSdf17) {
    for (const auto& [version, knows] : {std::pair{"1.6", false}, {"1.7", true}, {"1.10", true}}) {
        open(fmt::format("<sdf version='{}'>{}</sdf>", version, rig("")));
        bool answer = false;
        make([&](Draft& draft) { answer = draft.knowsFrames(modelIn(document, "rig")); });
        EXPECT_EQ(answer, knows) << version;
    }
}

TEST_F(DraftSteps, AValueFromAYamlFileIsWrittenThereInYamlsSpelling) {
    const auto yamlAfter = [&](const std::string& entry, const std::string& path, const std::string& value) {
        const fs::path yaml = scratch.write("c.yaml", "v: " + entry + "\n");
        openRobot(
            fmt::format(R"(<xacro:property name="c" value="${{xacro.load_yaml('{}')}}"/>)", yaml.string()) +
            imuOnBase(fmt::format("<{0}>${{c['v']}}</{0}>", path)));
        apply(setting(path, value)(document, {}));
        return document.sources().file(document.sources().idOf(yaml)).text();
    };
    EXPECT_EQ(yamlAfter("5", "update_rate", "1e2"), "v: 1.0e+2\n");
    EXPECT_EQ(yamlAfter("5", "update_rate", "2.5e-1"), "v: 2.5e-1\n");
    EXPECT_EQ(yamlAfter("a", "topic", "b: it's"), "v: 'b: it''s'\n");
    EXPECT_EQ(yamlAfter(R"("a")", "topic", R"(b"c)"), "v: \"b\\\"c\"\n");
}

TEST_F(DraftSteps, AnOverrideModifiesAddsOrRemovesInOneIncludeOnly) {
    openTwoIncludes();
    const Place sensor{sensorIn(document, "two::link::s")};
    const auto settingsAfter = [&](const std::function<void(Draft&)>& steps) {
        EXPECT_THAT(failureOf([&] { make(steps); }), isRefusal("edit-shared", "one::link::s"));
        Document changed = document;
        changed.apply(make(steps, {.useOverride = true}));
        EXPECT_EQ(changed.sources().modifiedFiles(), std::vector{changed.mainFile()});
        EXPECT_EQ(changed.world().sensors.at(0).settings, world().sensors.at(0).settings);
        return changed.world().sensors.at(1).settings;
    };
    EXPECT_EQ(
        settingsAfter([&](Draft& draft) { draft.set(sensor.below("update_rate"), "9"); }).at("update_rate"),
        Setting(9.0));
    EXPECT_EQ(settingsAfter([&](Draft& draft) { draft.set(sensor.below("topic"), "t"); }).at("topic"),
              Setting(std::string("t")));
    EXPECT_FALSE(settingsAfter([&](Draft& draft) {
                     draft.unset(sensor.below("update_rate"));
                 }).contains("update_rate"));
}

TEST_F(DraftSteps, OnlyTheChoicesThatWouldWorkAreOffered) {
    openTwoIncludes();
    const EditMaker rate = setting("update_rate", "9", "two::link::s");
    EXPECT_THAT(choicesFor(document, rate), ElementsAre("--shared", "--override"));
    EXPECT_TRUE(choicesAfter({.code = "value-invalid"}, document, rate, {}).empty());
    openRobot(imuOnBase("<update_rate>${2 * 5}</update_rate>"));
    EXPECT_THAT(choicesFor(document, setting("update_rate", "9")), ElementsAre("--replace-expression"));
}

TEST_F(DraftSteps, ChainedEditsAreOneStepWithEachRemarkOnce) {
    openRobot(imuOnBase(""));
    const std::string before = text();
    const EditMaker remark = [](const Document&, EditConsent) { return Edit{.remarks = {"mind"}}; };
    const Edit whole =
        chainEdits(document, {remark, setting("topic", "first"), remark, setting("topic", "second")}, {});
    EXPECT_EQ(whole.label, "Set topic");
    EXPECT_EQ(apply(whole), "mind");
    EXPECT_THAT(text(), HasSubstr("<topic>second</topic>"));
    document.undo();
    EXPECT_EQ(text(), before);
}

using DocumentCopies = EditedTextTest;

TEST_F(DocumentCopies, ANameIsNumberedBeforeAllItsExtensions) {
    const auto nameFor = [&](const fs::path& original) {
        return pathForCopy(document.sources(), original, scratch.folder()).filename();
    };
    EXPECT_EQ(nameFor("/x/arm.urdf.xacro"), "arm.urdf.xacro");
    scratch.write("arm.urdf.xacro", "");
    scratch.write("arm_2.urdf.xacro", "");
    EXPECT_EQ(nameFor("/x/arm.urdf.xacro"), "arm_3.urdf.xacro");
    scratch.write("m/model.config", "<model><name>Big Table</name></model>");
    EXPECT_EQ(nameFor(scratch / "m/model.sdf"), "Big_Table.sdf");
}

TEST_F(DocumentCopies, ACopyInAnotherFolderStillFindsItsFiles) {
    scratch.write("a/meshes/m.obj", "");
    scratch.write("a/w.sdf", worldOf(prop("p", "0 0 0 0 0 0", "<mesh><uri>meshes/m.obj</uri></mesh>")));
    open("version: 1\nmodel: w.sdf\npaths: [meshes]\nclasses: {1: box}\n", "a/w.rigsight.yaml");
    createFolder(scratch / "b");
    document = copyOfDocument(document, scratch / "b/copy.sdf");
    document.save();
    EXPECT_THAT(scratch.read("b/copy.sdf"), HasSubstr("<uri>../a/meshes/m.obj</uri>"));
    EXPECT_THAT(scratch.read("b/copy.rigsight.yaml"),
                testing::AllOf(HasSubstr("copy.sdf"), HasSubstr("../a/meshes"), HasSubstr("1: box")));
    EXPECT_THAT(scratch.read("a/w.sdf"), HasSubstr("<uri>meshes/m.obj</uri>"));
}

TEST_F(DocumentCopies, ACopyMayNotReplaceAPartOrBeInstalled) {
    scratch.write("part.sdf", "<sdf version='1.9'>" + rig("") + "</sdf>");
    open(worldOf("<include><uri>part.sdf</uri></include>"));
    createFolder(scratch / "share/ament_index");
    EXPECT_EQ(failureOf([&] { copyOfDocument(document, scratch / "part.sdf"); }).code, "file-exists");
    EXPECT_EQ(failureOf([&] { copyOfDocument(document, scratch / "share/w.sdf"); }).code, "edit-installed");
}

} // namespace
} // namespace rigsight
