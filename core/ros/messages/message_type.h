#pragma once

#include "core/model/ros_names.h"
#include "core/text/json.h"

#include <map>

namespace rigsight {

/// A ROS message's layout, from its definition. ROS 1 packs the fields one after another, and ROS 2 uses CDR.
/// All of it throws Failure.
class MessageType {
public:
    /// `name` is `package/Name`. `definition` has its fields, and then those of all that it holds.
    MessageType(std::string name, std::string definition, Ros ros);
    /// Whether `known` has it.
    static bool isKnown(const std::string& name);
    /// One of those that Rigsight writes.
    static const MessageType& known(const std::string& name, Ros ros);

    const std::string& definition() const { return definition_; }
    /// By which ROS 1 tells types apart.
    std::string md5() const { return md5Of(name_); }
    /// By which ROS 2 does, from Iron on: `RIHS01_` and a SHA-256.
    std::string typeHash() const;
    /// The same fields in CDR, for a type of ROS 1 that Rigsight does not know in ROS 2.
    MessageType inRos2() const;

    /// Fields go by their names in lower case. What `message` lacks is zero, and what the type lacks is
    /// passed over, so one message serves both generations. A list of bytes is a JSON binary.
    std::string encode(const Json& message) const;
    Json decode(std::string_view bytes) const;

private:
    struct Member {
        std::string type, name, key;
        bool isList = false;
        size_t fixedLength = 0;
        size_t mostItems = 0, mostCharacters = 0; ///< Of a bounded list or string; 0 for no bound.
    };
    struct Layout {
        std::vector<std::string> constants;
        std::vector<Member> members;
    };
    class Encoder;
    class Decoder;

    void addLine(const std::string& owner, std::string_view line);
    const Layout& layoutOf(const std::string& type) const;
    std::string md5Of(const std::string& type) const;
    std::string descriptionOf(const std::string& type) const;

    std::string name_, definition_;
    Ros ros_;
    std::map<std::string, Layout> layouts_;
};

/// `sensor_msgs/msg/Image` gives `sensor_msgs/Image`.
std::string plainTypeName(const std::string& name);

} // namespace rigsight
