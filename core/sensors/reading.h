#pragma once

// What sensors give. Previews and writers switch on these, never on the kind of sensor.

#include "core/base/geometry.h"
#include "core/base/image.h"
#include "core/model/settings.h"
#include "core/sensors/output_channel.h"

#include <optional>

namespace rigsight {

class Lens;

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
                 SharedImage<LabelPixel>>
        pixels;
    double unitsPerCount = 1;
    bool wideLabels = false; ///< Some class of the world, in view or not, needs more than 8 bits.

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

/// One point for each pixel in a camera's optical frame, or for each beam in a lidar's own; NaN where there
/// is no reading.
struct CloudReading {
    SharedImage<Vec3f> points;
    SharedImage<Rgb8> colours;      ///< Null for none.
    SharedImage<float> intensities; ///< The same.
    SharedImage<LabelPixel> labels; ///< The same.
    Pose worldFromCloud = Pose::Identity();
};

/// A lidar's or sonar's ranges in metres: a row for each ring from the lowest, a column for each beam
/// counter-clockwise. Too near is -inf, and too far +inf.
struct ScanReading {
    SharedImage<float> ranges;
    SharedImage<Vec3f> points; ///< Where each was found, in the sensor's frame.
};

struct Box {
    LabelPixel id;
    std::string className;
    std::string model;
    size_t visiblePixels = 0;
    size_t object = 0; ///< Among the scene's labelled objects.
    /// In pixel edges. With 3D boxes, the bounds of what is visible.
    Eigen::AlignedBox2d pixels;

    struct Solid {
        Pose opticalFromBox; ///< At the centre, along the model's axes.
        Vec3 size;
        std::vector<std::array<Vec2, 2>> edges; ///< As the lens shows them, in pixel edges.
    };
    std::optional<Solid> solid;

    /// What the object would cover if nothing hid it.
    struct Amodal {
        size_t pixels = 0;
        double truncation = 0;     ///< The share of its whole 2D box that lies outside the image.
        SharedImage<uint8_t> mask; ///< 255 on the object; null unless masks were asked for.
        Eigen::AlignedBox2d whole; ///< It may reach outside the image.
        /// With masks and a pinhole: `pixels`, and those up to one image's size beyond each edge.
        size_t uncroppedPixels = 0;
    };
    std::optional<Amodal> amodal;

    /// In a road's world: the middle of its footprint, in pixel edges. It may lie outside the image.
    std::optional<Vec2> groundPoint;
};

/// What a camera sees of the road itself.
struct RoadView {
    /// One unbroken stretch of a line, within the image.
    struct Line {
        std::string role, style;
        int section;
        std::vector<Vec2> points; ///< In pixel edges, along the road.
        bool hidden;              ///< Behind something that stands on the road.
    };
    std::vector<Line> lines;
    SharedImage<uint8_t> areas; ///< Each pixel's `RoadArea`.
};

struct BoxesReading {
    bool solid = false;     ///< Whether the boxes are 3D.
    std::vector<Box> boxes; ///< By label, then instance.
    ImageReading image;
    SharedImage<LabelPixel> masks; ///< Null unless annotations were asked for.
    bool isAnnotation = false;     ///< Added to a camera that gives no boxes of its own.
    /// The true depth behind each pixel, and the lens that makes it a point.
    SharedImage<float> depth;
    std::shared_ptr<const Lens> lens;
    Pose worldFromOptical = Pose::Identity();
    std::shared_ptr<const RoadView> road; ///< Null where the world has none.
};

/// Named values that are neither image nor cloud, such as camera info.
struct RecordReading {
    std::vector<std::pair<std::string, Setting>> fields;
};

struct Reading {
    std::string name; ///< The end of its file's name: `rgb`, `depth`, `left_camera_info`.
    std::variant<ImageReading, CloudReading, ScanReading, BoxesReading, RecordReading> data;
};

/// All that one sensor gives at one instant.
struct Measurement {
    std::string sensorId;
    std::string sensorName; ///< Its own name, or its id where that is ambiguous.
    std::vector<Reading> readings;
    std::string silence; ///< Why there are none, when there are none.

    /// Throws unless there is a reading of that name and type.
    template <typename Data>
    const Data& get(std::string_view name) const {
        const auto index = std::ranges::find(readings, name, &Reading::name) - readings.begin();
        return std::get<Data>(readings.at(index).data);
    }
};

} // namespace rigsight
