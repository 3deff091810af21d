#pragma once

// Serialises and deserialises ROS 1 and ROS 2 messages, given their definitions.

#include "core/model/ros_names.h"
#include "core/text/json.h"

#include <map>

namespace rigsight {

/// A ROS message's layout, parsed from its definition. ROS 1 packs the fields one after another, and ROS 2
/// uses CDR. Member functions throw Failure for a malformed definition or message.
class MessageType {
public:
    /// `name` is `package/Name`. `definition` lists the type's fields, followed by those of every nested
    /// type.
    MessageType(std::string name, std::string definition, Ros ros);
    /// Returns whether `known` has a type of this name.
    static bool isKnown(const std::string& name);
    /// Returns one of the built-in types, which are those that Rigsight writes.
    static const MessageType& known(const std::string& name, Ros ros);

    const std::string& definition() const { return definition_; }
    /// Returns the MD5 sum by which ROS 1 identifies the type.
    std::string md5() const { return md5Of(name_); }
    /// Returns the hash by which ROS 2 identifies the type from Iron on: `RIHS01_` and a SHA-256.
    std::string typeHash() const;
    /// Returns this ROS 1 type with CDR encoding. Used for types that have no built-in ROS 2 definition.
    MessageType inRos2() const;

    /// Serialises a message whose JSON keys are the field names in lower case. Missing fields are zero and
    /// unknown keys are ignored, so the same JSON serves ROS 1 and ROS 2. A byte array is a JSON binary.
    std::string encode(const Json& message) const;
    Json decode(std::string_view bytes) const;

private:
    struct Member {
        std::string type, name, key;
        bool isList = false;
        size_t fixedLength = 0;
        /// The upper bounds of a bounded sequence and of a bounded string; 0 if unbounded.
        size_t mostItems = 0, mostCharacters = 0;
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

/// Removes `/msg` from a type name: `sensor_msgs/msg/Image` gives `sensor_msgs/Image`.
std::string plainTypeName(const std::string& name);

} // namespace rigsight
