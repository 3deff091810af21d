#pragma once

// A fixture that writes a small xacro robot and runs verbs on it.

#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rigsight {

/// A camera of 200 px and 90°, so fx is 100 px.
inline std::string classicEye(const std::string& name, const std::string& y, const std::string& baseline) {
    return "<sensor name='" + name + "' type='camera'><pose>0 " + y +
           " 0 0 0 0</pose><update_rate>5</update_rate><camera>"
           "<horizontal_fov>1.5707963268</horizontal_fov><image><width>200</width><height>100</height></"
           "image></camera>"
           "<plugin name='p' filename='libgazebo_ros_camera.so'><cameraName>" +
           name +
           "</cameraName><frameName>mast</frameName>"
           "<hackBaseline>" +
           baseline + "</hackBaseline></plugin></sensor>";
}

class XacroRobotTest : public testing::Test {
protected:
    void write(const std::string& content) const {
        scratch.write("r.xacro", "<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'>\n" +
                                     link("base") + "<link name='mast'/>" +
                                     joint("mount", "fixed", "mast", "0 0 1") + "\n" + content +
                                     "\n</robot>\n");
    }
    static std::string link(const std::string& name, const std::string& more = "") {
        return "<link name='" + name +
               "'><inertial><mass value='1'/><inertia ixx='1' ixy='0' ixz='0' iyy='1' iyz='0' "
               "izz='1'/></inertial>" +
               more + "</link>";
    }
    static std::string joint(const std::string& name, const std::string& type, const std::string& child,
                             const std::string& xyz) {
        return "<joint name='" + name + "' type='" + type + "'><parent link='base'/><child link='" + child +
               "'/><origin xyz='" + xyz + "'/></joint>";
    }
    static std::string plugin(const std::string& library, const std::string& content) {
        return "<plugin name='p' filename='" + library + "'>" + content + "</plugin>";
    }
    static std::string onModel(const std::string& content) { return "<gazebo>" + content + "</gazebo>"; }
    static std::string onMast(const std::string& content) {
        return "<gazebo reference='mast'>" + content + "</gazebo>";
    }
    auto run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin() + 1, "r.xacro");
        return runRigsight(scratch, arguments);
    }
    /// The expanded result.
    std::string migrated(const std::vector<std::string>& arguments = {}) const {
        const auto result = run({"migrate", "--target", "harmonic"});
        EXPECT_EQ(result.status, 0) << result.err;
        std::vector<std::string> expand{"expand"};
        expand.insert(expand.end(), arguments.begin(), arguments.end());
        return run(expand).out;
    }

    Scratch scratch;
    const std::string scan =
        "<update_rate>5</update_rate><ray><scan><horizontal><samples>9</samples><max_angle>1</max_angle>"
        "</horizontal></scan><range><min>0.1</min><max>9</max></range></ray>";
    const std::string classicStates =
        onModel(plugin("libgazebo_ros_joint_state_publisher.so", "<ros/><joint_name>j</joint_name>"));
    const std::string simStates = onModel("<plugin name='gz::sim::systems::JointStatePublisher' "
                                          "filename='gz-sim-joint-state-publisher-system'/>");
    const std::string wheel = link("wheel") + joint("j", "continuous", "wheel", "0 0 0");
};

} // namespace rigsight
