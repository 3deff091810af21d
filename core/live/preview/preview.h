// What a sensor gives, made ready to draw.
#pragma once

#include "core/sensors/display/false_colour.h"

namespace rigsight {

class Detectors;
struct DetectorOutput;
class Frame;
struct Sensor;
struct World;

/// One image.
struct PreviewPane {
    std::string name;
    DisplayImage display;
    ImageReading image;        ///< The values behind the image.
    std::string caption;       ///< Shown in place of the image's size.
    double metresPerPixel = 0; ///< Of a plot from above; 0 for a camera's image.
    /// What is truly in it; the masks are null where that is not known.
    BoxesReading truth;
    std::shared_ptr<const DetectorOutput> findings; ///< Null where no detector has looked.

    /// In the optical frame, or on a plot in its plane; empty where the pixel shows nothing.
    std::optional<Vec3> pointAt(int x, int y) const;
};

/// One vector of a sensor that gives numbers, now and over a stretch of time.
struct PreviewSeries {
    std::string name;
    std::vector<double> now;
    std::vector<std::vector<double>> samples; ///< At equal steps from time 0 to `Preview::span`.
};

struct Preview {
    std::string sensorId;
    std::vector<PreviewPane> panes;
    std::vector<PreviewSeries> series;
    std::optional<CloudReading> cloud;
    std::string failure;         ///< Why there is nothing to show.
    std::string detectorFailure; ///< Why a detector that was asked for has not looked.
    double time = 0, span = 0;   ///< In seconds.
    double renderSeconds = 0;
    bool coarse = false; ///< A quick look at fewer pixels; the real one follows.
};

/// How many seconds the timeline and its plots show: the whole motion, and room to add to it.
double shownSpanOf(const World& world);

Preview previewOf(Frame& frame, const Sensor& sensor, std::string_view palette,
                  const Detectors* detectors = nullptr);

/// The same view in few enough pixels to render at once; empty for a sensor that has no more than that.
std::optional<Settings> coarseSettings(const Sensor& sensor, Settings settings);

} // namespace rigsight
