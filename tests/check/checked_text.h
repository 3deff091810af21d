// A fixture that checks a text, and matchers for the problems that it finds.
#pragma once

#include "core/base/text.h"
#include "core/check/check.h"
#include "tests/support/worlds.h"

namespace rigsight {

/// Prints a problem in a failed expectation.
inline std::ostream& operator<<(std::ostream& out, const Problem& problem) {
    return out << problem.text();
}

/// Matches a list of exactly one problem, with that severity and with `cause` in its message.
inline testing::Matcher<std::vector<Problem>> isOne(Severity severity, const std::string& cause) {
    return testing::ElementsAre(
        testing::AllOf(testing::Field(&Diagnostic::severity, severity),
                       testing::Field(&Diagnostic::message, testing::HasSubstr(cause))));
}

class CheckedTextTest : public testing::Test {
protected:
    /// Returns the problems with that code, or all problems if `code` is empty.
    std::vector<Problem> check(const std::string& xml, const std::string& code,
                               const char* target = "harmonic") const {
        const Document document = openText(scratch, xml, "f.xml");
        std::vector<Problem> problems = checkWorld({document.snapshot().world, document.sources(),
                                                    document.snapshot().problems, *findTarget(target)});
        std::erase_if(problems,
                      [&](const Problem& problem) { return !code.empty() && problem.code != code; });
        return problems;
    }

    /// Returns the fix of the only problem, as `PATH=TEXT` for each change and as the new text of each
    /// splice.
    static std::vector<std::string> fixOf(const std::vector<Problem>& problems) {
        EXPECT_EQ(problems.size(), 1);
        std::vector<std::string> steps;
        for (const Change& change : problems.at(0).fix.changes)
            steps.push_back(fmt::format(
                "{}={}", change.path.attribute.empty() ? change.path.tags() : change.path.attribute,
                change.text));
        for (const Splice& splice : problems.at(0).fix.splices)
            steps.push_back(splice.text);
        return steps;
    }

    /// A world with a camera named `s`, of 100x80 pixels with a focal length of 100.
    static std::string camera(const std::string& inCamera, const std::string& inSensor = "",
                              const std::string& type = "camera") {
        return worldOf(rig(sensorXml("s", type, inCamera, inSensor)));
    }

    /// A URDF with the links `base` and `arm`, and `rest` from line 2 on.
    static std::string robot(const std::string& rest) {
        const std::string inertial = "<inertial><mass value='1'/><inertia ixx='1' ixy='0' ixz='0' iyy='1' "
                                     "iyz='0' izz='1'/></inertial>";
        return fmt::format(
            "<robot name='r'><link name='base'>{0}</link><link name='arm'>{0}</link>\n{1}</robot>", inertial,
            rest);
    }

    static std::string joint(const std::string& type, const std::string& content = "") {
        return "<joint name='j' type='" + type + "'><parent link='base'/><child link='arm'/>" + content +
               "</joint>";
    }

    static std::string gzSystem(const std::string& name, const std::string& content = "") {
        return fmt::format("<plugin filename='gz-sim-{}-system' name='gz::sim::systems::{}'>{}</plugin>",
                           toLower(name), name, content);
    }

    Scratch scratch;
};

} // namespace rigsight
