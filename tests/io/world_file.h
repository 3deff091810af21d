// A fixture that writes a model file and reads it with the real readers, and checks on what they return.
#pragma once

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/world_reader.h"
#include "core/model/world.h"
#include "core/text/source_set.h"
#include "core/text/xml/element_path.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace rigsight {

struct ExpectedProblem {
    std::string place; ///< The line and the severity, as in `2: error`, or the severity alone.
    std::string code;
    std::string cause; ///< A part of the message.
};

/// Checks that `problems` are exactly the `expected` ones, in order.
inline void expectDiagnostics(const Diagnostics& problems, const std::vector<ExpectedProblem>& expected) {
    const std::vector<std::string> texts = textsOf(problems);
    ASSERT_EQ(texts.size(), expected.size()) << testing::PrintToString(texts);
    for (size_t i = 0; i < texts.size(); ++i) {
        EXPECT_THAT(texts[i], testing::HasSubstr(expected[i].place + ": "));
        EXPECT_THAT(texts[i], testing::HasSubstr(expected[i].cause));
        EXPECT_EQ(problems[i].code, expected[i].code) << texts[i];
    }
}

/// Compares a pose with x, y, z, roll, pitch and yaw, in metres and radians.
inline testing::AssertionResult isAtPose(const Pose& pose, const std::array<double, 6>& xyzRpy) {
    if ((pose.matrix() - poseFromXyzRpy(xyzRpy).matrix()).cwiseAbs().maxCoeff() < 1e-7)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the pose is " << testing::PrintToString(xyzRpyOf(pose));
}

inline testing::AssertionResult isRgb(const Colour& colour, float red, float green, float blue) {
    if ((colour - Colour(red, green, blue)).abs().maxCoeff() < 1e-6F)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "the colour is " << colour[0] << " " << colour[1] << " " << colour[2];
}

inline Element parsedElement(const std::string& xml) {
    SourceSet sources;
    return parseXml(sources, sources.add("/element.xml", xml)).front();
}

/// Prints an element on one line, with single quotes.
inline std::string flatXmlOf(const Element& element) {
    return printXml(element, {.indent = "", .lineEnd = "", .quote = '\''});
}

inline std::string pluginXmlOf(const std::string& library, const std::string& content = "") {
    return fmt::format("<plugin name='node' filename='{}'>{}</plugin>", library, content);
}

/// One of gazebo_ros_pkgs' plugins, by what follows `libgazebo_ros_`.
inline std::string rosPluginXmlOf(const std::string& name, const std::string& content = "") {
    return pluginXmlOf("libgazebo_ros_" + name + ".so", content);
}

inline std::string systemXmlOf(const std::string& systemClass, const std::string& content = "") {
    return fmt::format("<plugin name='gz::sim::systems::{}' filename='gz-sim-system'>{}</plugin>",
                       systemClass, content);
}

class WorldFileTest : public testing::Test {
protected:
    void read(const std::string& text, const std::string& name = "test.sdf",
              const ReadOptions& options = {}) {
        SourceSet sources;
        problems = {};
        world = readWorld(sources, scratch.write(name, text), options, problems);
    }

    // In these three, the content starts on line 2.
    void readInWorld(const std::string& content) { read(worldOf(content)); }
    void readModel(const std::string& content, const std::string& version = "1.11") {
        read(fmt::format("<sdf version='{}'><model name='m'>\n{}</model></sdf>", version, content));
    }
    void readRobot(const std::string& content) {
        read("<robot name='r'>\n" + content + "</robot>", "test.urdf");
    }

    void expectProblems(const std::vector<ExpectedProblem>& expected) const {
        expectDiagnostics(problems, expected);
    }

    const Link& linkNamed(const std::string& name) const {
        return world.links.at(std::ranges::find(world.links, name, &Link::name) - world.links.begin());
    }
    const Sensor& sensorNamed(const std::string& name) const { return world.sensorNamed(name, ""); }

    Scratch scratch;
    World world;
    Diagnostics problems;
};

} // namespace rigsight
