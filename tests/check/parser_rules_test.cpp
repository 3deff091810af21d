// The rules that imitate libsdformat and urdfdom: each cause of a refusal, beside a text that is accepted.
#include "core/check/sdf_schema.h"
#include "tests/check/checked_text.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ParserRules : public CheckedTextTest {
protected:
    struct Case {
        std::string text; ///< With `@` where the two versions differ.
        std::string refused, accepted, cause;
    };

    /// Expects the refused version to stop the load for its cause, and the accepted one to load.
    void expectAll(const std::vector<Case>& cases) const {
        const auto refusalsOf = [&](const std::string& xml) {
            std::vector<std::string> messages;
            for (const Problem& problem : check(xml, ""))
                if (problem.stopsLoading)
                    messages.push_back(problem.message);
            return messages;
        };
        for (const auto& [text, refused, accepted, cause] : cases) {
            EXPECT_THAT(refusalsOf(replaceAll(text, "@", refused)),
                        testing::Contains(testing::HasSubstr(cause)))
                << refused;
            EXPECT_THAT(refusalsOf(replaceAll(text, "@", accepted)), IsEmpty()) << accepted;
        }
    }

    static std::string inModel(const std::string& content) {
        return worldOf("<model name='m'><link name='a'/><link name='b'/>" + content + "</model>");
    }

    static std::string inVisual(const std::string& content) {
        return worldOf(prop("p", "0 0 0 0 0 0", boxOf("1 1 1"), content));
    }
};

TEST_F(ParserRules, SdfValuesMustHaveTheirTypeAndRange) {
    const std::string bounce =
        worldOf(rig("<collision "
                    "name='c'><geometry><sphere/></geometry><surface><bounce><restitution_coefficient>@</"
                    "restitution_coefficient></bounce></surface></collision>"));
    expectAll({{inModel("<self_collide>@</self_collide>"), "yes", "TRUE", "must be true or false"},
               {bounce, "1.01", "1", "must be at most 1"},
               {bounce, "-0.01", "0", "must be at least 0"},
               {bounce, "half", "0.5m", "must be a number"},
               {worldOf("<wind><linear_velocity>@</linear_velocity></wind>"), "1 2", "1 2 3",
                "must be three numbers"},
               {inVisual(coloured("@")), "1 1 1.1", "1 1 1", "must be three or four numbers from 0 to 1"},
               {inVisual("<pose>@</pose>"), "1 2 3", "1 2 3 0 0 0", "must be 6 numbers"},
               {inVisual("<pose rotation_format='quat_xyzw'>@</pose>"), "0 0 0 0 0 1", "0 0 0 0 0 0 1",
                "where 7 are needed"}});
}

TEST_F(ParserRules, SdfObjectsMustBeComplete) {
    const std::string hinge = "<joint name='j' type='revolute'>";
    expectAll({{worldOf("<model name='@'><link name='a'/></model>"), "world", "worlds", "is reserved"},
               {worldOf("<model name='@'><link name='a'/></model>"), "__a__", "__a", "is reserved"},
               {worldOf("<light name='@' type='point'/>"), "a::b", "a:b", "has '::' in it"},
               {worldOf("<model name='m'><static>@</static></model>"), "false", "true",
                "has no link and is not static"},
               {worldOf("<model name='m' canonical_link='@'><link name='a'/></model>"), "b", "a",
                "the canonical link 'b'"},
               {inModel(hinge + "<parent>a</parent><child>b</child><axis><xyz>0 0 @</xyz></axis></joint>"),
                "0", "1", "has no direction"},
               {inVisual("<material><shader type='@'/></material>"), "flat", "pixel",
                "SDF has no shader type 'flat'"},
               {inVisual("<material><script><uri>a</uri>@</script></material>"), "", "<name>n</name>",
                "has no <name>"},
               {inVisual("<material><script><name>n</name>@</script></material>"), "", "<uri>a</uri>",
                "has no <uri>"},
               {camera("<save enabled='@'/>"), "true", "false", "saving is enabled with no <path>"},
               {camera("<horizontal_fov>@</horizontal_fov>"), "0.099", "0.1", "at least 0.1 rad"},
               {"<sdf version='1.9'>" + rig("") + "@</sdf>", "<light name='l' type='point'/>", "",
                "may hold only one"},
               {"<sdf version='@'>" + rig("") + "</sdf>", "1.12", "1.11", "harmonic reads up to 1.11"}});
}

TEST_F(ParserRules, GazeboClassicOnlyParsesNumbersAndFlags) {
    EXPECT_THAT(check(inVisual(coloured("255 0 0 1")), "sdf-invalid", "classic-ros1"), IsEmpty());
    EXPECT_THAT(check(worldOf("<model name='m'/>"), "sdf-invalid", "classic-ros1"), IsEmpty());
    EXPECT_THAT(check(inModel("<self_collide>yes</self_collide>"), "sdf-invalid", "classic-ros1"),
                isOne(Severity::Error, "so classic-ros1 will not load the file"));
}

TEST_F(ParserRules, SdfFixesCompleteOrScaleTheValue) {
    const auto fixFor = [&](const std::string& xml) { return fixOf(check(xml, "sdf-invalid")); };
    EXPECT_THAT(fixFor(inVisual(coloured("51 0.5 -1 510"))), ElementsAre("0.2 0.5 0 1"));
    EXPECT_THAT(fixFor(inVisual("<pose>1 2 3</pose>")), ElementsAre("1 2 3 0 0 0"));
    EXPECT_THAT(fixFor(inVisual("<pose>1 2 3 0 0 1 7</pose>")), ElementsAre("1 2 3 0 0 1"));
    EXPECT_THAT(fixFor(worldOf("<physics name='p'/>")), ElementsAre(testing::HasSubstr("ode")));
    EXPECT_THAT(fixFor("<sdf version='1.12'>" + rig("") + "</sdf>"), ElementsAre("1.11"));
}

TEST_F(ParserRules, OfTwoSiblingsWithOneNameOnlyOneThatNothingRefersToIsRenamed) {
    const auto fixFor = [&](const std::string& first, const std::string& second) {
        const auto part = [](const std::string& tag) {
            return fmt::format("<{0} name='x'><geometry><sphere/></geometry></{0}>\n", tag);
        };
        return fixOf(check(worldOf(rig(part(first) + part(second))), "name-duplicate"));
    };
    EXPECT_THAT(fixFor("visual", "visual"), ElementsAre("_2"));
    EXPECT_THAT(fixFor("visual", "collision"), ElementsAre("_visual"));
    EXPECT_THAT(fixFor("collision", "visual"), ElementsAre("_visual"));
    EXPECT_THAT(fixFor("collision", "collision"), ElementsAre("_2"));
}

TEST_F(ParserRules, UrdfJointsMustBeComplete) {
    expectAll(
        {{robot(joint("prismatic", "@")), "", "<limit effort='1' velocity='1'/>", "has no <limit>"},
         {robot(joint("revolute", "<limit effort='1' @/>")), "", "velocity='1'", "has no velocity"},
         {robot(joint("revolute", "<limit velocity='1' effort='@'/>")), "1 2", "1", "must be 1 number"},
         {robot(joint("continuous", "<dynamics @/>")), "", "friction='0'", "neither damping nor friction"},
         {robot(joint("continuous", "@")), "<mimic/>", "", "<mimic> names no joint"},
         {robot(joint("@", "<axis xyz='0 0 0'/>")), "continuous", "fixed", "has no direction"},
         {robot("@"), "", joint("fixed"), "no joint joins the link 'arm'"},
         {robot(joint("fixed") + "@"), replaceAll(joint("fixed"), "'j'", "'k'"), "",
          "already has a parent joint"},
         {replaceAll(robot(joint("fixed")), "name='r'", "@"), "", "name='r'", "the robot has no name"},
         {replaceAll(robot(joint("fixed")), "value='1'", "value='@'"), "0", "1", "have no mass"}});
}

TEST_F(ParserRules, ALinkAndAJointShareANamespaceOnlyInGazeboSim) {
    const auto sameName = [](const char* type) { return robot(replaceAll(joint(type), "'j'", "'arm'")); };
    EXPECT_THAT(fixOf(check(sameName("fixed"), "name-duplicate")), ElementsAre("_joint"));
    EXPECT_THAT(fixOf(check(sameName("continuous"), "name-duplicate")), IsEmpty());
    EXPECT_THAT(check(sameName("fixed"), "name-duplicate", "fortress"), IsEmpty());
    EXPECT_THAT(check(sameName("continuous"), "name-duplicate", "fortress"),
                isOne(Severity::Error, "as a link"));
    EXPECT_THAT(check(sameName("continuous"), "name-duplicate", "classic-ros2"), IsEmpty());
}

TEST_F(ParserRules, AnInertiaMustSatisfyTheTriangleInequalityInGazeboSim) {
    const auto body = [](const std::string& mass, const std::string& izz, const std::string& attribute = "") {
        return worldOf(rig(fmt::format(
            "<inertial {}><mass>{}</mass><inertia><ixx>1</ixx><iyy>2</iyy><izz>{}</izz></inertia></inertial>",
            attribute, mass, izz)));
    };
    EXPECT_THAT(check(body("1", "3"), "inertia-invalid"), IsEmpty());
    EXPECT_THAT(check(body("1", "4"), "inertia-invalid"), isOne(Severity::Error, "moments 1, 2 and 4 kg"));
    EXPECT_THAT(check(body("-1", "3"), "inertia-invalid"), isOne(Severity::Error, "negative mass"));
    EXPECT_THAT(check(body("1", "4", "auto='true'"), "inertia-invalid"), IsEmpty());
    EXPECT_THAT(check(body("1", "4"), "inertia-invalid", "classic-ros2"), IsEmpty());
}

TEST(SdfSchemaEntries, CarryTheTypeRangeAndDefinitionOfTheSpecification) {
    const auto entry = [](const char* definition, const char* name) {
        return *std::ranges::find(schemaOf(definition), name, &SchemaEntry::name);
    };
    EXPECT_EQ(entry("lens", "env_texture_size").type, SchemaEntry::Type::Number);
    EXPECT_EQ(entry("lens", "env_texture_size").min, 4);
    EXPECT_EQ(entry("lens", "env_texture_size").max, 2048);
    EXPECT_EQ(entry("clip", "far").max, HUGE_VAL);
    EXPECT_EQ(entry("camera", "noise").definition, "camera.noise");
    EXPECT_EQ(entry("save", "@enabled").type, SchemaEntry::Type::Flag);
    EXPECT_TRUE(entry("save", "@enabled").required);
    EXPECT_FALSE(entry("include", "@merge").required);
    EXPECT_TRUE(schemaOf("no_such_element").empty());
}

} // namespace
} // namespace rigsight
