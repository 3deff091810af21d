// Reading the DDS domain and the discovery range from ROS's variables. No domain is joined.

#include "core/ros/dds/network_options.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::HasSubstr;

class RosVariables : public testing::Test {
protected:
    NetworkOptions read(const std::string& name, const std::string& value,
                        const std::string& interface = "") {
        const Variable variable(name, value);
        problems = {};
        return networkFromEnvironment(interface, problems);
    }

    Diagnostics problems;

private:
    Variable domain_{"ROS_DOMAIN_ID", ""};
    Variable localOnly_{"ROS_LOCALHOST_ONLY", ""};
    Variable range_{"ROS_AUTOMATIC_DISCOVERY_RANGE", ""};
};

TEST_F(RosVariables, TheDomainIsAWholeNumberUpTo232) {
    EXPECT_EQ(read("ROS_DOMAIN_ID", "").domain, 0);
    EXPECT_EQ(read("ROS_DOMAIN_ID", "0").domain, 0);
    EXPECT_EQ(read("ROS_DOMAIN_ID", " 232 ").domain, 232);
    for (const std::string text : {"233", "-1", "1.5", "seven"}) {
        const Diagnostic problem = failureOf([&] { read("ROS_DOMAIN_ID", text); });
        EXPECT_EQ(problem.code, "value-invalid");
        EXPECT_THAT(problem.message, HasSubstr(text));
    }
}

TEST_F(RosVariables, NoVariableOpensTheNetwork) {
    EXPECT_EQ(read("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET").text(), "domain 0, on this machine only");
    EXPECT_EQ(read("ROS_LOCALHOST_ONLY", "0", "lo").interface, "");
    EXPECT_TRUE(problems.empty());
    EXPECT_EQ(failureOf([&] { read("ROS_DOMAIN_ID", "1", "no such name"); }).code, "interface-unknown");
    EXPECT_EQ((NetworkOptions{3, "eth7"}.text()), "domain 3, on the network of eth7");
}

TEST_F(RosVariables, DiscoveryIsOffUnlessLocalhostOnlyTakesPrecedence) {
    EXPECT_EQ(read("ROS_AUTOMATIC_DISCOVERY_RANGE", "OFF").text(), "domain 0, with discovery off");
    EXPECT_THAT(textsOf(problems), testing::ElementsAre(HasSubstr("[network-closed]")));
    const Variable localOnly("ROS_LOCALHOST_ONLY", "1");
    EXPECT_FALSE(read("ROS_AUTOMATIC_DISCOVERY_RANGE", "OFF").isDiscoveryOff);
    EXPECT_TRUE(problems.empty());
}

} // namespace
} // namespace rigsight
