#pragma once

// The data that a recording passes to each dataset writer. Lengths are in metres unless stated otherwise.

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
    std::string name; ///< The sensor's name, or its id if the name is ambiguous.
    std::string stem; ///< The unique stem of the sensor's file names.
    double rate;      ///< The update rate, in hertz.
    bool isCamera;
    bool isLidar;
    bool forTraining; ///< Whether the formats that store only annotated images include this sensor.

    std::string field; ///< The stem in a form that is a single field of a text table.
    PixelEncoding encoding;

    // The members below are for ROS.
    std::string space; ///< The namespace of the topics that the model file does not name.
    /// The topics that the model file names, keyed by role. For a sensor with several cameras, the key is the
    /// camera's name, a slash and the role.
    std::map<std::string, std::string> topics;
    /// The frame_id of each of the sensor's cameras, or of the sensor itself.
    std::vector<std::string> frames;
    /// The frame_id of each camera's images and camera_info. The right camera of a stereo pair uses the
    /// left camera's frame.
    std::vector<std::string> imageFrames;
    /// The SDF image format of each camera; empty for other sensors.
    std::vector<std::string> pixelFormats;
};

/// One labelled object in one image. The 3D boxes are set only if a format needs them.
struct Annotation {
    Box box;
    Box::Solid solid;
    Pose worldFromModel;
    Pose worldFromLink; ///< The pose of the link that has the object's first visual.
    /// The pose of the centre of a level 3D bounding box, whose X axis is as close as possible to the
    /// model's.
    Pose worldFromUpright;
    Vec3 uprightSize;
};

/// A marker that the detector found in one image.
struct DetectedMarker {
    std::string frame, dictionary;
    int id;
    double size; ///< In metres.
    Pose opticalFromMarker;
    /// The ground-truth pose of the marker itself, without its offset; empty if unknown.
    std::optional<Pose> worldFromTruth;
};

/// One camera's image with its annotations.
struct AnnotatedImage {
    std::string stem;
    /// The prefix of this camera's reading names; empty if the sensor has only one camera.
    std::string prefix;
    /// The range of this camera's readings within `Measurement::readings`.
    size_t firstReading, readingCount;
    ImageReading image;
    bool givesBoxes; ///< Whether bounding boxes are an output of the sensor itself.
    bool givesSolids;
    Calibration calibration;
    Pose worldFromOptical;
    std::vector<Annotation> objects; ///< The objects that pass the size and visibility filters.
    /// The label mask of all objects, including those that were filtered out.
    SharedImage<LabelPixel> labels;
    /// Each pixel's index in `objects`, counted from 1; 0 for no object.
    SharedImage<uint16_t> instances;
    SharedImage<float> depth; ///< The ground-truth depth; null unless a format needs it.
    std::vector<DetectedMarker> markers;
    std::shared_ptr<const RoadView> road; ///< The view of the road; null if the world has no road.
};

struct FrameTransform {
    std::string parent, child;
    Pose parentFromChild;
};

/// The output of one sensor at one instant.
struct SensorSample {
    const RecordedSensor* sensor;
    uint64_t number; ///< The sequence number, counted from 0 for each sensor.
    Pose worldFromSensor;
    Measurement measurement;
    std::vector<AnnotatedImage> annotatedImages;
    /// A lidar's labelled cloud without the skew of its sweep; empty unless a format needs it.
    std::optional<CloudReading> compensatedScan;
};

/// The odometry that a drive would report if its wheels never slipped.
struct DriveOdometry {
    std::string topic, frame, child;
    Pose frameFromChild;
    Vec3 velocity, angularVelocity; ///< The velocities in the child frame, in m/s and rad/s.
    Vec3 variances = Vec3::Zero();  ///< The variances of x, y and yaw that the plugin specifies.
};

/// The states of a model's movable joints. Positions are in radians or metres, and velocities in those units
/// per second.
struct JointStates {
    std::string topic;
    bool isStated; ///< Whether a plugin names the topic.
    std::vector<std::string> names;
    std::vector<double> positions, velocities;
};

/// All sensor samples that are due at one time, taken from one snapshot of the world.
struct Instant {
    Stamp stamp;
    std::vector<SensorSample> sensorSamples;
    /// The dynamic transforms. The static ones are in `DatasetSetup::fixedTransforms`.
    std::vector<FrameTransform> transforms;
    std::vector<DriveOdometry> odometry;
    std::vector<JointStates> joints;
    /// The first lidar's cloud at this time, even if that lidar is not due; empty unless a format needs it.
    std::optional<CloudReading> lidar;
    std::string split; ///< The name of the frame's split; empty if the dataset has no splits.
    /// In a dataset without splits, whether the frame is held out for a format that needs validation frames.
    bool heldOut = false;

    /// Calls `take(sample, image)` for each image of the sensors that are `forTraining`.
    template <typename Visitor>
    void forEachTrainingImage(Visitor take) const {
        for (const SensorSample& sample : sensorSamples)
            for (const AnnotatedImage& annotated : sample.annotatedImages)
                if (sample.sensor->forTraining)
                    take(sample, annotated);
    }
};

/// The only metadata available for finishing a dataset, because shards are merged without their model.
struct DatasetMetadata {
    ClassNames classes;
    std::vector<std::string> splits;
    Ros ros = Ros::Jazzy; ///< The ROS release whose message definitions a ROS 2 bag uses.

    /// Returns a class's index, counted from 0 without gaps in the order of the labels.
    size_t indexOf(ClassId label) const { return std::distance(classes.begin(), classes.find(label)); }
};

struct DatasetSetup {
    DatasetMetadata facts;
    std::vector<RecordedSensor> sensors;
    bool jpeg = false;
    int jpegQuality = 92;
    bool filtersHidden = false;
    /// The ids of the labelled models whose parts move relative to each other.
    std::vector<std::string> articulated;
    bool looksDown = false;             ///< Whether some camera may look steeply downwards.
    std::shared_ptr<const Scene> scene; ///< The scene at time 0, without randomisation.
    std::vector<FrameTransform> fixedTransforms;
    /// The fixed frame in which ground-truth poses are expressed; empty for `world`.
    std::string sceneFrame;
    /// The ROS frame_id of each link or model, by its id.
    std::map<std::string, std::string> linkFrames;
};

} // namespace rigsight
