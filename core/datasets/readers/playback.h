#pragma once

// Recordings, made here or elsewhere, as images with their annotations.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/optics/lens.h"
#include "core/sensors/display/false_colour.h"

#include <map>

namespace rigsight {

struct PlayedFrame {
    std::string name;           ///< Of its file, if it has one.
    std::optional<double> time; ///< In seconds.
    /// Its masks may be null. A box's label only picks its colour, and a 3D one is not yet projected.
    BoxesReading view;
    std::optional<Calibration> calibration;

    /// Null with no camera info. Throws Failure.
    std::shared_ptr<const Lens> lens() const;
    bool needsFov() const {
        return !calibration &&
               std::ranges::any_of(view.boxes, [](const Box& box) { return box.solid.has_value(); });
    }
};

/// What a recording knows of a frame, beyond what it shows.
struct PlayedFacts {
    struct Marker {
        std::string dictionary;
        int id;
        double size;
        Pose worldFromMarker;
    };

    std::string imageId;      ///< COCO's.
    std::vector<bool> crowds; ///< For each of the stream's `boxes`, where the format has crowds.
    std::map<std::string, std::string> categories; ///< COCO's names, by their ids.
    std::optional<Pose> worldFromOptical;
    std::string ownFrame;               ///< The name that a bag stamps the image with.
    std::map<std::string, Pose> frames; ///< Those of TF that are joined to the camera's, from their root.
    std::vector<Marker> markers;        ///< The truth about those that were found while recording.
};

/// One camera's frames, or one set of images. Threads may share it, and it throws Failure.
class PlayedStream {
public:
    PlayedStream(std::string ownName, std::string ownFormat)
        : name(std::move(ownName)), format(std::move(ownFormat)) {}
    virtual ~PlayedStream() = default;

    virtual size_t size() const = 0;
    virtual PlayedFrame frame(size_t index) const = 0;
    /// The same as the frame's, without decoding its image.
    virtual std::vector<Box> boxes(size_t index) const = 0;
    /// In seconds, and quickly: for a bag, when it was logged.
    virtual std::optional<double> timeOf(size_t /*index*/) const { return std::nullopt; }
    virtual PlayedFacts facts(size_t /*index*/) const { return {}; }
    /// Whether a frame with no boxes is known to show nothing.
    virtual bool isAnnotated() const { return format != "pictures"; }

    std::string name, format;
};

using PlayedStreams = std::vector<std::shared_ptr<PlayedStream>>;

/// All that is in a file, or in a folder and a few levels below it. Throws Failure when there is nothing.
PlayedStreams openDataset(const fs::path& path, Diagnostics& problems);
/// Whether it is a dataset rather than a model, by a quick look.
bool looksLikeDataset(const fs::path& path);
/// The one of that name, or those whose names end in it. Throws Failure, naming `path`.
PlayedStreams streamsNamed(const PlayedStreams& all, const std::string& name, const std::string& path);

struct ShowOptions {
    bool rectifies = false;
    double assumedFov =
        1.047; ///< Across the image, in radians, for 3D boxes with no camera info. It is SDF's default.
};

/// With its 3D boxes projected, and rectified if that is asked for and it has a camera info. Throws Failure.
BoxesReading shownFrame(const PlayedFrame& frame, const ShowOptions& options);
/// To look at. Sixteen bits of unknown meaning are stretched over the greys.
DisplayImage displayImageOf(const ImageReading& image);

struct StreamStatistics {
    struct Class {
        std::string name;
        uint16_t label;
        size_t boxes = 0;
    };
    size_t frames = 0, emptyFrames = 0, boxes = 0;
    std::vector<Class> classes; ///< The commonest first.
    /// Boxes by the square root of their area in pixels: under 4, then from 4 to 8 and so on, doubling.
    std::array<size_t, 9> sizes{};

    static int lowestSizeOf(size_t bin) { return bin == 0 ? 0 : 2 << bin; }
};

/// It counts its steps in the current job.
StreamStatistics statisticsOf(const PlayedStream& stream);

} // namespace rigsight
