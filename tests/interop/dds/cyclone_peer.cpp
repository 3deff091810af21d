// A Cyclone DDS node that shares no code with Rigsight, set up as Humble's rmw_cyclonedds sets up its own.
//   cyclone_peer DOMAIN SECONDS
// CYCLONEDDS_URI gives its range. It prints lines as fast_dds_peer does, and drives forward for the last
// third.

#include "ros.h"

#include <dds/dds.h>

#include <chrono>
#include <cstring>
#include <functional>
#include <iostream>
#include <thread>

namespace {

double now() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void printHeader(const char* kind, const std_msgs_msg_dds__Header_& header) {
    std::cout << '\n'
              << kind << ' ' << now() << ' ' << header.stamp.sec + header.stamp.nanosec * 1e-9 << ' '
              << header.frame_id;
}

void print(const sensor_msgs_msg_dds__Image_& image) {
    printHeader("image", image.header);
    std::cout << ' ' << image.width << ' ' << image.height << ' ' << image.encoding << ' '
              << image.data._length;
}

void print(const tf2_msgs_msg_dds__TFMessage_& message) {
    for (size_t i = 0; i < message.transforms._length; ++i) {
        const auto& each = message.transforms._buffer[i];
        printHeader("tf", each.header);
        std::cout << ' ' << each.child_frame_id << ' ' << each.transform.translation.x;
    }
}

void print(const rmw_dds_common_msg_dds__ParticipantEntitiesInfo_& graph) {
    for (size_t i = 0; i < graph.node_entities_info_seq._length; ++i) {
        const auto& node = graph.node_entities_info_seq._buffer[i];
        std::cout << "\nnode " << node.node_namespace << ' ' << node.node_name << ' '
                  << node.writer_gid_seq._length;
    }
}

/// The result prints whatever has come.
template <typename Message>
std::function<void()> listenTo(dds_entity_t node, const dds_topic_descriptor_t& type, const char* topic,
                               bool latched = false) {
    dds_qos_t* qos = dds_create_qos();
    dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_SECS(1));
    dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, 10);
    dds_qset_durability(qos, latched ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
    const dds_entity_t reader =
        dds_create_reader(node, dds_create_topic(node, &type, topic, nullptr, nullptr), qos, nullptr);
    dds_delete_qos(qos);
    return [reader] {
        dds_sample_info_t info{};
        for (void* sample = nullptr; dds_take(reader, &sample, &info, 1, 1) == 1; sample = nullptr) {
            if (info.valid_data)
                print(*static_cast<const Message*>(sample));
            dds_return_loan(reader, &sample, 1);
        }
    };
}

} // namespace

int main(int /*count*/, char** arguments) {
    const double seconds = std::stod(arguments[2]);
    dds_qos_t* qos = dds_create_qos();
    dds_qset_userdata(qos, "enclave=/;", std::strlen("enclave=/;"));
    const dds_entity_t node = dds_create_participant(std::stoi(arguments[1]), qos, nullptr);
    dds_delete_qos(qos);
    const auto listeners = {
        listenTo<sensor_msgs_msg_dds__Image_>(node, sensor_msgs_msg_dds__Image__desc, "rt/camera/image"),
        listenTo<tf2_msgs_msg_dds__TFMessage_>(node, tf2_msgs_msg_dds__TFMessage__desc, "rt/tf"),
        listenTo<rmw_dds_common_msg_dds__ParticipantEntitiesInfo_>(
            node, rmw_dds_common_msg_dds__ParticipantEntitiesInfo__desc, "ros_discovery_info", true)};
    const dds_entity_t drive = dds_create_writer(
        node, dds_create_topic(node, &geometry_msgs_msg_dds__Twist__desc, "rt/cmd_vel", nullptr, nullptr),
        nullptr, nullptr);
    const geometry_msgs_msg_dds__Twist_ twist{{0.25, 0, 0}, {}};
    std::cout.precision(12);
    for (int round = 0; now() < seconds; ++round) {
        for (const auto& listen : listeners)
            listen();
        if (now() > seconds * 2 / 3 && round % 50 == 0)
            dds_write(drive, &twist);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    dds_delete(node);
    std::cout << '\n';
}
