#pragma once

// What a recording hands to each format.

#include "core/datasets/files/pixel_encoding.h"
#include "core/model/class_names.h"
#include "core/model/ros_names.h"
#include "core/model/sensor.h"
#include "core/optics/lens.h"
#include "core/ros/messages/stamp.h"
#include "core/sensors/reading.h"

namespace rigsight {

class Scene;

struct RecordedSensor {
    const Sensor* sensor;
    std::string name; ///< Its own, or its id where that is ambiguous.
    std::string stem; ///< For files.
    double rate;      ///< In hertz.
    bool isCamera;
    bool isLidar;
    bool forTraining; ///< Whether the formats that hold only annotated images take it.

    std::string field; ///< The stem as one field of a table.
    PixelEncoding encoding;

    // For ROS. An eye is empty, or one camera of several with a slash after it.
    std::string space;                         ///< For its topics that the file does not name.
    std::map<std::string, std::string> topics; ///< Those that it does, by eye and role.
    std::vector<std::string> frames;           ///< One for each eye.
    std::vector<std::string>
        imageFrames; ///< The same for images and camera info: a right eye has the left one's.
    std::vector<std::string> pixelFormats; ///< The same.
};

/// One labelled object in one image. The solids are there only where a format needs them.
struct Annotation {
    Box box;
    Box::Solid solid;
    Pose worldFromModel;
    Pose worldFromLink; ///< Of the link that has its first visual.
    /// A box that stands level, at its centre, with X as near the model's own as can be.
    Pose worldFromUpright;
    Vec3 uprightSize;
};

/// A marker that the detector found in one image.
struct DetectedMarker {
    std::string frame, dictionary;
    int id;
    double size;
    Pose opticalFromMarker;
    std::optional<Pose> worldFromTruth; ///< Of the marker itself, with no offset.
};

/// One camera's image, with what is in it.
struct AnnotatedImage {
    std::string stem;
    std::string prefix;                ///< Of its readings' names, for one camera of several.
    size_t firstReading, readingCount; ///< Its own, among the measurement's.
    ImageReading image;
    bool givesBoxes; ///< The sensor itself does.
    bool givesSolids;
    Calibration calibration;
    Pose worldFromOptical;
    std::vector<Annotation> objects; ///< Those that pass the filters.
    SharedImage<LabelPixel> labels;  ///< Of all, passed or not.
    SharedImage<uint16_t> instances; ///< Each pixel's place in `objects`, from 1; 0 for none.
    SharedImage<float> depth;        ///< The truth, where a format needs it.
    std::vector<DetectedMarker> markers;
    std::shared_ptr<const RoadView> road; ///< Null where the world has none.
};

struct FrameTransform {
    std::string parent, child;
    Pose parentFromChild;
};

/// One reading of one sensor.
struct SensorSample {
    const RecordedSensor* sensor;
    uint64_t number; ///< From 0, for each sensor.
    Pose worldFromSensor;
    Measurement measurement;
    std::vector<AnnotatedImage> annotatedImages;
};

/// What a drive would say if its wheels never slipped.
struct DriveOdometry {
    std::string topic, frame, child;
    Pose frameFromChild;
    Vec3 velocity, angularVelocity; ///< Along the child's axes.
    Vec3 variances = Vec3::Zero();  ///< Of x, y and yaw, as the plugin states them.
};

/// The joints of one model that move, in radians or metres.
struct JointStates {
    std::string topic;
    bool isStated; ///< A plugin names the topic.
    std::vector<std::string> names;
    std::vector<double> positions, velocities;
};

/// All that fires at one time, from one snapshot of the world.
struct Instant {
    Stamp stamp;
    std::vector<SensorSample> sensorSamples;
    std::vector<FrameTransform> transforms; ///< Those that can change.
    std::vector<DriveOdometry> odometry;
    std::vector<JointStates> joints;
    std::optional<CloudReading> lidar; ///< The first lidar's, fired or not, where a format needs it.
    std::string split;                 ///< Empty where there are none.
    bool heldOut = false; ///< With no splits: whether it validates, in a format that needs such frames.

    /// Calls `take(firing, shot)` for each image of the sensors that are `forTraining`.
    template <typename Visitor>
    void forEachTrainingImage(Visitor take) const {
        for (const SensorSample& sensorSample : sensorSamples)
            for (const AnnotatedImage& annotated : sensorSample.annotatedImages)
                if (sensorSample.sensor->forTraining)
                    take(sensorSample, annotated);
    }
};

/// All that finishing a dataset knows, because shards are merged without their model.
struct DatasetFacts {
    ClassNames classes;
    std::vector<std::string> splits;
    Ros ros = Ros::Jazzy; ///< Whose messages a ROS 2 bag has.

    /// From 0 with no gaps, in the order of the labels.
    size_t indexOf(ClassId label) const { return std::distance(classes.begin(), classes.find(label)); }
};

struct DatasetSetup {
    DatasetFacts facts;
    std::vector<RecordedSensor> sensors;
    bool jpeg = false;
    int jpegQuality = 92;
    bool filtersHidden = false;
    /// The ids of the labelled models whose parts move against each other.
    std::vector<std::string> articulated;
    bool looksDown = false;             ///< Some camera may look down steeply.
    std::shared_ptr<const Scene> scene; ///< At time 0, and not randomised.
    std::vector<FrameTransform> fixedTransforms;
    std::string sceneFrame; ///< The fixed frame that true poses are measured in, where that is not `world`.
    std::map<std::string, std::string> linkFrames; ///< ROS's names, by a link's or a model's id.
};

} // namespace rigsight
