#include "core/live/topics/bag_publisher.h"
#include "core/ros/messages/message_type.h"
#include "tests/support/ros_peer.h"
#include "tests/support/verbs.h"

#include <sqlite3.h>

namespace rigsight {
namespace {

using testing::HasSubstr;

class SqliteBag : public VerbTest {
protected:
    /// With Humble's tables.
    SqliteBag() {
        fs::create_directory(scratch / "my bag?");
        sqlite3_open((scratch / "my bag?/bag_0.db3").c_str(), &database_);
        execute(
            "CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format, "
            "offered_qos_profiles);"
            "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data);"
            "INSERT INTO topics VALUES (1, '/scan', 'sensor_msgs/msg/LaserScan', 'cdr', ''),"
            "(2, '/tf_static', 'tf2_msgs/msg/TFMessage', 'cdr', ''), (3, '/own', 'own/msg/Own', 'cdr', '')");
    }
    ~SqliteBag() override { sqlite3_close(database_); }

    void execute(const std::string& statements) const {
        ASSERT_EQ(sqlite3_exec(database_, statements.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    }
    void add(int topic, int milliseconds, const std::string& type, const Json& fields) const {
        std::string hex;
        for (const unsigned char byte : MessageType::known(type, Ros::Humble).encode(fields))
            hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
        execute("INSERT INTO messages VALUES (NULL, " + std::to_string(topic) + ", " +
                std::to_string(milliseconds) + "000000, x'" + hex + "')");
    }

    RosPeer peer;

private:
    sqlite3* database_ = nullptr;
};

TEST_F(SqliteBag, ListsItsTopicsAndShowsItsScans) {
    add(3, 1, "std_msgs/Bool", {});
    EXPECT_THAT(run({"play", "my bag?"}), HasSubstr("/own (own/Own): 1 message"));
    add(1, 2, "sensor_msgs/LaserScan", {{"range_max", 9}, {"ranges", {1}}});
    EXPECT_EQ(json({"play", "my bag?"})["streams"][0]["frames"], 1);
    run({"play", "my bag?", "--out", "scan.png"});
    execute("DROP TABLE messages");
    EXPECT_THAT(refusal(1, {"play", "my bag?"}),
                HasSubstr("bag_0.db3: error: SQLite cannot read it as a bag"));
}

TEST_F(SqliteBag, IsReplayedInOrderWithItsClockAndAllFixedTransforms) {
    for (const char* child : {"a", "b"})
        add(2, 1000, "tf2_msgs/TFMessage", {{"transforms", Json::array({{{"child_frame_id", child}}})}});
    add(1, 1200, "sensor_msgs/LaserScan", {{"range_max", 2}});
    add(1, 1100, "sensor_msgs/LaserScan", {{"range_max", 1}});
    const BagPublisher publisher(scratch / "my bag?", peer.network, {.loops = true});
    EXPECT_EQ(RosPeer::await(*peer.subscribe("/clock", "rosgraph_msgs/Clock"))["clock"]["sec"], 1);
    const auto scans = peer.subscribe("/scan", "sensor_msgs/LaserScan");
    std::vector<double> order;
    RosPeer::await(*scans, [&](const Json& scan) {
        if (!order.empty() || scan["range_max"] == 1)
            order.push_back(scan["range_max"]);
        return order.size() == 3;
    });
    EXPECT_THAT(order, testing::ElementsAre(1, 2, 1));
    EXPECT_EQ(RosPeer::await(*peer.subscribe("/tf_static", "tf2_msgs/TFMessage", true))["transforms"].size(),
              2U);
}

} // namespace
} // namespace rigsight
