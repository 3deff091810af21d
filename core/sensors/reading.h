#pragma once

// The data that sensors produce. Previews and writers switch on these types, never on the kind of sensor.
// "Pixel-edge coordinates" put (0, 0) at the top-left corner of the image.

#include "core/base/geometry.h"
#include "core/base/image.h"
#include "core/model/settings.h"
#include "core/sensors/output_channel.h"

#include <optional>

namespace rigsight {

class Lens;
struct RoadView;

/// A class, and which object of that class, counted from 1. Both are 0 for the background.
struct LabelPixel {
    uint16_t label, instance;

    bool operator==(const LabelPixel&) const = default;
};

template <typename Pixel>
using SharedImage = std::shared_ptr<const Image<Pixel>>;

template <typename Pixel>
SharedImage<Pixel> share(Image<Pixel> image) {
    return std::make_shared<const Image<Pixel>>(std::move(image));
}

struct ImageReading {
    const OutputChannel* channel = &colourChannel; ///< Never null.
    std::variant<SharedImage<Rgb8>, SharedImage<uint8_t>, SharedImage<uint16_t>, SharedImage<float>,
                 SharedImage<LabelPixel>, SharedImage<Vec3f>>
        pixels;
    double unitsPerCount = 1;
    bool wideLabels = false; ///< Some class of the world, in view or not, needs more than 8 bits.
    double baseline = 0;     ///< Of a disparity image, in metres; otherwise 0.

    int width() const {
        return std::visit([](const auto& image) { return image->width(); }, pixels);
    }
    int height() const {
        return std::visit([](const auto& image) { return image->height(); }, pixels);
    }
    /// Throws unless the pixels are of that type.
    template <typename Pixel>
    const Image<Pixel>& as() const {
        return *std::get<SharedImage<Pixel>>(pixels);
    }
};

/// A point cloud in metres: one point for each pixel in a camera's optical frame, or for each beam in a
/// lidar's sensor frame. A point with no reading is NaN.
struct CloudReading {
    SharedImage<Vec3f> points;
    SharedImage<Rgb8> colours;      ///< Null if the cloud has no colours.
    SharedImage<float> intensities; ///< Null if the cloud has no intensities.
    SharedImage<LabelPixel> labels; ///< Null if the cloud has no labels.
    Pose worldFromCloud = Pose::Identity();
    /// When each column was measured, in seconds after the cloud's stamp; empty for an instant. Each point is
    /// in the frame that the sensor had then.
    std::vector<float> times;
};

/// A lidar's or sonar's ranges in metres: a row for each ring from the lowest, a column for each beam
/// counter-clockwise. Too near is -inf, and too far +inf.
struct ScanReading {
    SharedImage<float> ranges;
    SharedImage<Vec3f> points; ///< The hit points in the sensor frame; NaN where the range is not finite.
};

struct Box {
    LabelPixel id;
    std::string className;
    std::string model;
    size_t visiblePixels = 0;
    size_t object = 0; ///< An index into the scene's labelled objects.
    /// The 2D box, in pixel-edge coordinates. For a 3D box, it bounds the object's visible pixels.
    Eigen::AlignedBox2d pixels;

    struct Solid {
        Pose opticalFromBox; ///< The box's frame is at its centre, along the model's axes.
        Vec3 size;
        std::vector<std::array<Vec2, 2>> edges; ///< The projected edges, in pixel-edge coordinates.
    };
    std::optional<Solid> solid;

    /// What the object would cover if nothing hid it.
    struct Amodal {
        size_t pixels = 0;
        double truncation = 0;     ///< The fraction of the whole 2D box that is outside the image.
        SharedImage<uint8_t> mask; ///< 255 on the object; null unless masks were asked for.
        Eigen::AlignedBox2d whole; ///< The whole 2D box, which may reach outside the image.
        /// `pixels`, plus those up to one image's size beyond each edge. It equals `pixels` unless
        /// `MeasureOptions::amodalMasks` is set and the lens is a pinhole.
        size_t uncroppedPixels = 0;
    };
    std::optional<Amodal> amodal;

    /// The centre of the object's footprint, in pixel-edge coordinates. It may lie outside the image. Set
    /// only in a road world.
    std::optional<Vec2> groundPoint;
    struct SeenKeypoint {
        std::string name;
        Vec2 pixel; ///< In pixel-edge coordinates; NaN where the lens cannot see.
        /// As in COCO: 0 outside the image, 1 hidden, and 2 visible.
        int visibility = 0;
    };
    std::vector<SeenKeypoint> keypoints; ///< Those of its class, in the project's order.
};

struct BoxesReading {
    bool solid = false;     ///< Whether the boxes are 3D.
    std::vector<Box> boxes; ///< Sorted by label, then by instance.
    ImageReading image;
    SharedImage<LabelPixel> masks; ///< Null unless annotations were asked for.
    bool isAnnotation = false;     ///< Whether the boxes were added to a camera that gives none of its own.
    /// The noise-free depth of each pixel, in metres; null unless it was asked for. `lens` back-projects it.
    SharedImage<float> depth;
    std::shared_ptr<const Lens> lens;
    Pose worldFromOptical = Pose::Identity();
    std::shared_ptr<const RoadView> road; ///< Null if the world has no road.
};

/// Named values that are neither image nor cloud, such as camera info.
struct RecordReading {
    std::vector<std::pair<std::string, Setting>> fields;
};

struct Reading {
    std::string name; ///< The suffix of its file's name: `rgb`, `depth`, `left_camera_info`.
    std::variant<ImageReading, CloudReading, ScanReading, BoxesReading, RecordReading> data;
};

/// All that one sensor gives at one instant.
struct Measurement {
    std::string sensorId;
    std::string sensorName; ///< The sensor's name, or its id where the name is ambiguous.
    std::vector<Reading> readings;
    std::string silence; ///< Why `readings` is empty, if it is.

    /// Throws unless there is a reading of that name and type.
    template <typename Data>
    const Data& get(std::string_view name) const {
        const auto index = std::ranges::find(readings, name, &Reading::name) - readings.begin();
        return std::get<Data>(readings.at(index).data);
    }
};

} // namespace rigsight
