// A fixture with one document to edit, and matchers for refusals and poses.
#pragma once

#include "core/base/text.h"
#include "tests/support/edits.h"

namespace rigsight {

/// Matches a Diagnostic with that code, and with `cause` in its message.
inline testing::Matcher<Diagnostic> isRefusal(const std::string& code, const std::string& cause) {
    return testing::AllOf(testing::Field(&Diagnostic::code, code),
                          testing::Field(&Diagnostic::message, testing::HasSubstr(cause)));
}

/// Matches a Pose with that position in metres, and that roll, pitch and yaw in radians.
inline testing::Matcher<Pose> isPose(const Vec3& position, const Vec3& rollPitchYaw = Vec3::Zero()) {
    const auto numbers = [](const Pose& pose) { return xyzRpyOf(pose); };
    return testing::ResultOf(
        numbers, testing::Pointwise(testing::DoubleNear(1e-5), numbers(poseAt(position, rollPitchYaw))));
}

class EditedTextTest : public testing::Test {
protected:
    void open(const std::string& xml, const std::string& name = "test.sdf") {
        document = openText(scratch, xml, name);
    }

    /// Opens a URDF or xacro robot whose root link is `base`.
    void openRobot(const std::string& rest) {
        open("<robot name='r' xmlns:xacro='x'><link name='base'/>\n" + rest + "</robot>", "r.xacro");
    }

    /// A URDF link, and the joint `NAME_joint` that attaches it.
    static std::string limb(const std::string& name, const std::string& type, const std::string& xyz,
                            const std::string& parent = "base", const std::string& inLink = "") {
        return fmt::format("<link name='{0}'>{4}</link><joint name='{0}_joint' type='{1}'><parent "
                           "link='{3}'/><child link='{0}'/><origin xyz='{2}'/><axis xyz='0 1 0'/></joint>\n",
                           name, type, xyz, parent, inLink);
    }

    const World& world() const { return document.world(); }
    const std::string& text() const { return document.sources().file(document.mainFile()).text(); }
    const std::string& projectText() const {
        return document.sources().file(document.sources().idOf(document.entryFile())).text();
    }

    /// Applies the edit, and returns its remarks on one line.
    std::string apply(const Edit& edit) {
        document.apply(edit);
        return join(edit.remarks, "; ");
    }

    Scratch scratch;
    Document document = openText(scratch, worldOf(""));
};

} // namespace rigsight
