// A Fast DDS node that shares no code with Rigsight, set up as Jazzy's rmw_fastrtps sets up its own.
//   fast_dds_peer DOMAIN SECONDS [localhost] [localhost-only] [best-effort] [stamped] [still]
// It prints a line for each message, and unless `still` it drives forward for the last third of the time.

#include "rosPubSubTypes.h"

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>

#include <fastdds/dds/domain/DomainParticipantListener.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>

#include <cstring>
#include <iostream>
#include <set>
#include <thread>

namespace {

using namespace eprosima::fastdds::dds;
using namespace sensor_msgs::msg::dds_;
using namespace tf2_msgs::msg::dds_;

std::set<std::string> options;

double now() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::ostream& line(const char* kind, const std_msgs::msg::dds_::Header_& header) {
    return std::cout << '\n'
                     << kind << ' ' << now() << ' ' << header.stamp().sec() + header.stamp().nanosec() * 1e-9
                     << ' ' << header.frame_id();
}

void print(const Image_& image) {
    int red = 0;
    for (size_t x = 0, row = size_t{image.step()} * (image.height() / 2); x < image.width(); ++x)
        red += image.data().at(row + 3 * x) > 187 && image.data().at(row + 3 * x + 2) < 50 ? 1 : 0;
    line("image", image.header()) << ' ' << image.width() << ' ' << image.height() << ' ' << image.encoding()
                                  << ' ' << image.data().size() << ' ' << red;
}

void print(const CameraInfo_& info) {
    line("info", info.header()) << ' ' << info.k()[0] << ' ' << info.k()[2] << ' ' << info.k()[5] << ' '
                                << info.distortion_model();
}

void print(const PointCloud2_& cloud) {
    float x = 0;
    std::memcpy(
        &x,
        &cloud.data().at(size_t{cloud.point_step()} * (cloud.width() / 2) + cloud.fields().at(0).offset()),
        sizeof x);
    line("cloud", cloud.header()) << ' ' << cloud.width() << ' ' << x;
}

void print(const TFMessage_& message) {
    for (const auto& each : message.transforms())
        line("tf", each.header()) << ' ' << each.child_frame_id() << ' '
                                  << each.transform().translation().x();
}

void print(const std_msgs::msg::dds_::String_& description) {
    std::string text = description.data();
    std::replace(text.begin(), text.end(), '\n', ' ');
    std::cout << "\ndescription " << text;
}

void print(const rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_& graph) {
    for (const auto& node : graph.node_entities_info_seq())
        std::cout << "\nnode " << node.node_namespace() << ' ' << node.node_name() << ' '
                  << node.writer_gid_seq().size();
}

/// Prints each writer's topic with its user data, once the node is done.
struct WriterLog : DomainParticipantListener {
    void on_publisher_discovery(DomainParticipant* /*node*/,
                                eprosima::fastrtps::rtps::WriterDiscoveryInfo&& found) override {
        const std::vector<unsigned char>& data = found.info.m_qos.m_userData.data_vec();
        const std::lock_guard lock(mutex);
        lines +=
            "\nwriter " + found.info.topicName().to_string() + ' ' + std::string(data.begin(), data.end());
    }

    std::mutex mutex;
    std::string lines;
};

DomainParticipantQos participantQos() {
    DomainParticipantQos qos;
    const std::string enclave = "enclave=/;";
    qos.user_data().setValue({enclave.begin(), enclave.end()});
    if (options.count("localhost") + options.count("localhost-only") == 0)
        return qos;
    const auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
    qos.transport().use_builtin_transports = false;
    qos.transport().user_transports.push_back(udp);
    if (options.count("localhost-only") > 0) {
        udp->interfaceWhiteList.emplace_back("127.0.0.1");
        return qos;
    }
    udp->maxInitialPeersRange = 32;
    eprosima::fastrtps::rtps::Locator_t locator;
    qos.wire_protocol().builtin.metatrafficUnicastLocatorList.push_back(locator);
    eprosima::fastrtps::rtps::IPLocator::setIPv4(locator, "127.0.0.1");
    qos.wire_protocol().builtin.initialPeersList.push_back(locator);
    return qos;
}

template <typename Type>
Topic* topicOf(DomainParticipant& node, const std::string& name) {
    const TypeSupport type(new Type);
    type->auto_fill_type_information(false);
    type.register_type(&node);
    return node.create_topic(name[0] == '/' ? "rt" + name : name, type.get_type_name(), TOPIC_QOS_DEFAULT);
}

/// With ROS 2's default settings. The result prints whatever has come.
template <typename Type>
std::function<void()> listenTo(DomainParticipant& node, const std::string& name, bool latched = false) {
    DataReaderQos qos;
    const std::string hash = "typehash=RIHS01_" + std::string(64, '0') + ";";
    qos.user_data().setValue({hash.begin(), hash.end()});
    qos.reliability().kind =
        options.count("best-effort") > 0 && !latched ? BEST_EFFORT_RELIABILITY_QOS : RELIABLE_RELIABILITY_QOS;
    qos.durability().kind = latched ? TRANSIENT_LOCAL_DURABILITY_QOS : VOLATILE_DURABILITY_QOS;
    qos.history().depth = 10;
    qos.endpoint().history_memory_policy = eprosima::fastrtps::rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
    DataReader* reader =
        node.create_subscriber(SUBSCRIBER_QOS_DEFAULT)->create_datareader(topicOf<Type>(node, name), qos);
    return [reader] {
        typename Type::type message;
        for (SampleInfo info; reader->take_next_sample(&message, &info) == ReturnCode_t::RETCODE_OK;)
            if (info.valid_data)
                print(message);
    };
}

/// The result sends 0.25 m/s forward.
std::function<void()> advertiseCommands(DomainParticipant& node) {
    using namespace geometry_msgs::msg::dds_;
    const bool stamped = options.count("stamped") > 0;
    DataWriter* writer = node.create_publisher(PUBLISHER_QOS_DEFAULT)
                             ->create_datawriter(stamped ? topicOf<TwistStamped_PubSubType>(node, "/cmd_vel")
                                                         : topicOf<Twist_PubSubType>(node, "/cmd_vel"),
                                                 DATAWRITER_QOS_DEFAULT);
    return [writer, stamped] {
        TwistStamped_ command;
        command.twist().linear().x(0.25);
        writer->write(stamped ? static_cast<void*>(&command) : &command.twist());
    };
}

} // namespace

int main(int count, char** arguments) {
    const double seconds = std::stod(arguments[2]);
    options = {arguments + 3, arguments + count};
    WriterLog writers;
    DomainParticipant& node = *DomainParticipantFactory::get_instance()->create_participant(
        std::stoi(arguments[1]), participantQos(), &writers, StatusMask::none());
    const std::array listeners{
        listenTo<Image_PubSubType>(node, "/camera/image"),
        listenTo<CameraInfo_PubSubType>(node, "/camera/camera_info"),
        listenTo<PointCloud2_PubSubType>(node, "/lidar/points"),
        listenTo<TFMessage_PubSubType>(node, "/tf"),
        listenTo<TFMessage_PubSubType>(node, "/tf_static", true),
        listenTo<std_msgs::msg::dds_::String_PubSubType>(node, "/robot_description", true),
        listenTo<rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_PubSubType>(node, "ros_discovery_info",
                                                                                true)};
    const auto drive = advertiseCommands(node);
    std::cout.precision(12);
    for (int round = 0; now() < seconds; ++round) {
        for (const auto& listen : listeners)
            listen();
        if (now() > seconds * 2 / 3 && round % 50 == 0 && options.count("still") == 0)
            drive();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    node.delete_contained_entities();
    DomainParticipantFactory::get_instance()->delete_participant(&node);
    std::cout << writers.lines << '\n';
}
