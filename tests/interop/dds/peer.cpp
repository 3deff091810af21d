// A Fast DDS node that shares no code with Rigsight. For SECONDS it prints a line for each message, and for
// the last third of them it drives forward.

#include "rosPubSubTypes.h"

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>

#include <cstring>
#include <iostream>
#include <thread>

namespace {

using namespace eprosima::fastdds::dds;
using namespace sensor_msgs::msg::dds_;
using namespace tf2_msgs::msg::dds_;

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

template <typename Type>
Topic* topicOf(DomainParticipant& node, const std::string& name) {
    const TypeSupport type(new Type);
    type->auto_fill_type_information(false);
    type.register_type(&node);
    return node.create_topic("rt" + name, type.get_type_name(), TOPIC_QOS_DEFAULT);
}

/// With ROS 2's default settings. The result prints whatever has come.
template <typename Type>
std::function<void()> listenTo(DomainParticipant& node, const std::string& name, bool latched = false) {
    DataReaderQos qos;
    qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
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

} // namespace

int main(int /*count*/, char** arguments) {
    const double seconds = std::stod(arguments[2]);
    DomainParticipantQos qos;
    qos.transport().listen_socket_buffer_size = std::stoi(arguments[3]);
    DomainParticipant& node =
        *DomainParticipantFactory::get_instance()->create_participant(std::stoi(arguments[1]), qos);
    const std::array listeners{listenTo<Image_PubSubType>(node, "/camera/image"),
                               listenTo<CameraInfo_PubSubType>(node, "/camera/camera_info"),
                               listenTo<PointCloud2_PubSubType>(node, "/lidar/points"),
                               listenTo<TFMessage_PubSubType>(node, "/tf"),
                               listenTo<TFMessage_PubSubType>(node, "/tf_static", true)};
    DataWriter* drive =
        node.create_publisher(PUBLISHER_QOS_DEFAULT)
            ->create_datawriter(topicOf<geometry_msgs::msg::dds_::Twist_PubSubType>(node, "/cmd_vel"),
                                DATAWRITER_QOS_DEFAULT);
    geometry_msgs::msg::dds_::Twist_ twist;
    twist.linear().x(0.25);
    std::cout.precision(12);
    for (int round = 0; now() < seconds; ++round) {
        for (const auto& listen : listeners)
            listen();
        if (now() > seconds * 2 / 3 && round % 50 == 0)
            drive->write(&twist);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    std::cout << '\n';
}
