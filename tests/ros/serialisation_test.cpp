// Parsing of message definitions, the ROS 1 and CDR wire formats, and the common parts of messages.

#include "core/base/files/digest.h"
#include "core/base/random/rng.h"
#include "core/base/units.h"
#include "core/ros/messages/message_parts.h"
#include "core/ros/messages/message_type.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string littleEndianCdr = "\0\1\0\0"s;

TEST(MessageEncoding, EachNumberTypeHasItsWidthAndSign) {
    struct Case {
        std::string type;
        Json value;
        std::string bytes;
    };
    for (const Case& each : std::vector<Case>{{"bool", 1, "\1"s},
                                              {"byte", 200, "\xC8"s},
                                              {"char", 200, "\xC8"s},
                                              {"int8", -2, "\xFE"s},
                                              {"uint8", 254, "\xFE"s},
                                              {"int16", -2, "\xFE\xFF"s},
                                              {"uint16", 65534, "\xFE\xFF"s},
                                              {"int32", -2, "\xFE\xFF\xFF\xFF"s},
                                              {"uint32", 4294967294U, "\xFE\xFF\xFF\xFF"s},
                                              {"int64", -2, "\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF"s},
                                              {"uint64", 258, "\2\1\0\0\0\0\0\0"s},
                                              {"float32", -1.5, "\0\0\xC0\xBF"s},
                                              {"float64", -1.5, "\0\0\0\0\0\0\xF8\xBF"s}}) {
        const MessageType type("p/T", each.type + " x", Ros::Noetic);
        EXPECT_EQ(type.encode({{"x", each.value}}), each.bytes) << each.type;
        EXPECT_EQ(type.decode(each.bytes)["x"], each.value) << each.type;
    }
}

TEST(MessageEncoding, CdrAlignsEachNumberToItsSizeAfterTheEncapsulationHeader) {
    const MessageType type("p/T", "uint8 a\nuint16 b\nuint8 c\nuint64 d\nuint8 e\nuint32 f", Ros::Humble);
    const Json message{{"a", 1}, {"b", 2}, {"c", 3}, {"d", 4}, {"e", 5}, {"f", 6}};
    const std::string bytes =
        littleEndianCdr + "\1\0\2\0\3\0\0\0"s + "\4\0\0\0\0\0\0\0"s + "\5\0\0\0\6\0\0\0"s;
    EXPECT_EQ(type.encode(message), bytes);
    EXPECT_EQ(type.decode(bytes), message);
}

TEST(MessageEncoding, OnlySequencesHaveALengthAndShortArraysArePadded) {
    const MessageType type("p/T", "int8[3] fixed\nint8[] free\nuint8[] data\nstring[] words", Ros::Noetic);
    const std::string bytes = "\7\0\0"s + "\2\0\0\0\1\2"s + "\2\0\0\0hi"s + "\1\0\0\0\1\0\0\0w"s;
    EXPECT_EQ(type.encode({{"fixed", {7}}, {"free", {1, 2}}, {"data", binaryOf("hi")}, {"words", {"w"}}}),
              bytes);
    EXPECT_EQ(type.decode(bytes),
              Json({{"fixed", {7, 0, 0}}, {"free", {1, 2}}, {"data", binaryOf("hi")}, {"words", {"w"}}}));
}

TEST(MessageEncoding, MissingFieldsAreZeroAndUnknownKeysAreIgnored) {
    const MessageType type("p/T", "int16 Upper\nstring name\ntime when", Ros::Noetic);
    EXPECT_EQ(type.encode({{"other", 9}}), std::string(2 + 4 + 8, '\0'));
    EXPECT_EQ(type.encode({{"upper", 3}, {"when", {{"nanosec", 5}}}}),
              "\3\0"s + "\0\0\0\0"s + "\0\0\0\0\5\0\0\0"s);
}

TEST(MessageEncoding, AnEmptyStructureTakesOneByteOnlyInCdr) {
    const std::string definition = "Nothing gap\nuint8 x\n===\nMSG: p/msg/Nothing\n";
    EXPECT_EQ(MessageType("p/T", definition, Ros::Noetic).encode({{"x", 9}}), "\x09");
    const MessageType cdr("p/T", definition, Ros::Jazzy);
    EXPECT_EQ(cdr.encode({{"x", 9}}), littleEndianCdr + "\0\x09"s);
    EXPECT_EQ(cdr.decode(littleEndianCdr + "\0\x09"s)["x"], 9);
}

TEST(MessageEncoding, RandomJointStatesSurviveARoundTripInEveryRelease) {
    Rng rng(5);
    for (int round = 0; round < 40; ++round) {
        Json names = Json::array();
        Json positions = Json::array();
        for (size_t left = rng.below(5); left > 0; --left) {
            names.push_back(std::string(rng.below(9), 'j'));
            positions.push_back(rng.angle());
        }
        const std::string frame(rng.below(9), 'f');
        for (const Ros ros : {Ros::Noetic, Ros::Humble, Ros::Jazzy}) {
            const MessageType& type = MessageType::known("sensor_msgs/JointState", ros);
            const Json read = type.decode(
                type.encode({{"header", headerOf(0, frame)}, {"name", names}, {"position", positions}}));
            EXPECT_EQ(read["header"]["frame_id"], frame);
            EXPECT_EQ(read["name"], names);
            EXPECT_EQ(read["position"], positions);
        }
    }
}

TEST(MessageEncoding, ConvertingToRos2DropsTheSequenceNumber) {
    const MessageType old(
        "p/T", "Header header\nMSG: std_msgs/Header\nuint32 seq\ntime stamp\nstring frame_id", Ros::Noetic);
    const Json message{{"header", headerOf(2'000'000'003, "f", 9)}};
    EXPECT_EQ(old.encode(message), "\x09\0\0\0\2\0\0\0\3\0\0\0\1\0\0\0f"s);
    EXPECT_EQ(old.inRos2().encode(message), littleEndianCdr + "\2\0\0\0\3\0\0\0\2\0\0\0f\0"s);
}

TEST(MessageDefinitions, TheMd5TextHasConstantsFirstAndNestedTypesAsTheirSums) {
    const MessageType type("p/T", "int32[4] a # note\nint8 K=3\nInner[] b\nstring[] c\nMSG: p/Inner\nbool on",
                           Ros::Noetic);
    EXPECT_EQ(type.md5(), md5Of("int8 K=3\nint32[4] a\n" + md5Of("bool on") + " b\nstring[] c"));
}

// The ids are those of type_description_interfaces/FieldType.
TEST(MessageDefinitions, TheTypeHashDescribesArraysAndBounds) {
    struct Case {
        std::string type;
        int id, capacity, characters;
    };
    for (const Case& each : std::vector<Case>{{"int16", 4, 0, 0},
                                              {"uint64", 9, 0, 0},
                                              {"byte", 16, 0, 0},
                                              {"int64[3]", 56, 3, 0},
                                              {"float32[<=5]", 106, 5, 0},
                                              {"bool[]", 159, 0, 0},
                                              {"string<=8", 21, 0, 8},
                                              {"string<=8[<=2]", 117, 2, 8}}) {
        const std::string text = fmt::format(
            R"({{"type_description": {{"type_name": "p/msg/T", "fields": [{{"name": "x", "type": )"
            R"({{"type_id": {}, "capacity": {}, "string_capacity": {}, "nested_type_name": ""}}}}]}}, )"
            R"("referenced_type_descriptions": []}})",
            each.id, each.capacity, each.characters);
        EXPECT_EQ(MessageType("p/T", each.type + " x", Ros::Jazzy).typeHash(),
                  "RIHS01_" + Digest().add(text).text())
            << each.type;
    }
}

TEST(MessageDefinitions, AKnownTypeListsEachNestedTypeOnce) {
    EXPECT_EQ(MessageType::known("geometry_msgs/Twist", Ros::Humble).definition(),
              "geometry_msgs/Vector3 linear\ngeometry_msgs/Vector3 angular\n" + std::string(80, '=') +
                  "\nMSG: geometry_msgs/Vector3\nfloat64 x\nfloat64 y\nfloat64 z\n");
    EXPECT_TRUE(MessageType::isKnown("sensor_msgs/Imu"));
    EXPECT_FALSE(MessageType::isKnown("sensor_msgs/msg/Imu"));
    EXPECT_EQ(plainTypeName("sensor_msgs/msg/Imu"), "sensor_msgs/Imu");
}

TEST(MessageDefinitions, EachFaultIsNamed) {
    const auto expectFault = [](const std::string& code, const std::string& cause,
                                const std::function<void()>& job) {
        const Diagnostic problem = failureOf(job);
        EXPECT_EQ(problem.code, code) << cause;
        EXPECT_THAT(problem.message, HasSubstr(cause));
    };
    expectFault("dataset-damaged", "'float64'", [] { MessageType("p/T", "float64", Ros::Jazzy); });
    expectFault("dataset-damaged", "'p/Gone'", [] { MessageType("p/T", "Gone g", Ros::Noetic).decode(""); });
    expectFault("format-unknown", "'p/Own'", [] { MessageType::known("p/Own", Ros::Jazzy); });
    expectFault("format-unknown", "little-endian",
                [] { MessageType("p/T", "uint8 x", Ros::Jazzy).decode("\0\0\0\0\1"s); });
    // Four thousand million empty structures would fit in these four bytes.
    expectFault("dataset-damaged", "p/T",
                [] { MessageType("p/T", "E[] all\nMSG: p/E", Ros::Noetic).decode("\xFF\xFF\xFF\xFF"); });
}

TEST(MessageParts, APoseEncodesAsAPoseAndAsATransform) {
    const Json pose = rosPoseOf(poseAt({1, 2, 3}, {0, 0, pi}));
    for (const auto& [name, position, orientation] :
         {std::array{"geometry_msgs/Pose", "position", "orientation"},
          std::array{"geometry_msgs/Transform", "translation", "rotation"}}) {
        const MessageType& type = MessageType::known(name, Ros::Jazzy);
        const Json read = type.decode(type.encode(pose));
        EXPECT_EQ(read[position], Json({{"x", 1}, {"y", 2}, {"z", 3}}));
        EXPECT_EQ(read[orientation], Json({{"x", 0}, {"y", 0}, {"z", 1}, {"w", 0}}));
    }
}

TEST(MessageParts, ABoxHasItsCentreWhereEachReleaseLooksForIt) {
    const auto through = [](Ros ros) {
        const MessageType& type = MessageType::known("vision_msgs/BoundingBox2D", ros);
        return type.decode(type.encode(rosBoxOf({Vec2(10, 20), Vec2(14, 50)})));
    };
    EXPECT_EQ(through(Ros::Noetic),
              Json({{"center", {{"x", 12}, {"y", 35}, {"theta", 0}}}, {"size_x", 4}, {"size_y", 30}}));
    EXPECT_EQ(through(Ros::Jazzy)["center"]["position"], Json({{"x", 12}, {"y", 35}}));
    EXPECT_THAT(diagonalOf({1, 2, 3}), ElementsAre(1, 0, 0, 0, 2, 0, 0, 0, 3));
}

} // namespace
} // namespace rigsight
