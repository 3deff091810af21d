#pragma once

// Small worlds, written as SDF and read by the real readers.

#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "tests/support/scratch.h"

namespace rigsight {

/// A static model of one visual. `inVisual` goes inside the visual; a label of 0 adds no plugin.
std::string prop(const std::string& name, const std::string& pose, const std::string& geometry,
                 const std::string& inVisual = "", int label = 0);
std::string boxOf(const std::string& size);
std::string coloured(const std::string& rgba);
std::string glowing(const std::string& rgb);
std::string heated(double kelvin);
/// Fills the view of a camera at the origin, with its face at that X.
std::string wallAt(double x, const std::string& inVisual = "");
std::string sun(const std::string& direction);
/// A `<rigsight:NAME>` element.
std::string own(const std::string& name, const std::string& content);
/// By the sRGB standard's own formula, from 0 to 255.
double srgbLevel(double linear);

/// 100x80 pixels with a focal length of 100. `inCamera` comes first, so it wins over those.
std::string sensorXml(const std::string& name, const std::string& type, const std::string& inCamera = "",
                      const std::string& inSensor = "");
/// A model named `rig` at the origin, looking along +X.
std::string rig(const std::string& inLink);
std::string worldOf(const std::string& content);

Document openText(const Scratch& scratch, const std::string& xml, const std::string& name = "test.sdf");
Document openToRender(const fs::path& file, ReadOptions options = {});

Measurement measure(const Document& document, const std::string& sensor, const FrameOptions& options = {});
/// Renders the sensor named `s` of a world with that content, which must have no problems.
Measurement measureWorld(const std::string& content, const FrameOptions& options = {});

/// A world with that content, in a project with those entries of `motion`.
Document openProject(const Scratch& scratch, const std::string& content, const std::string& motion);
/// The sensor named `s`.
Measurement measureAt(const Document& document, double time, const FrameOptions& options = {});
std::vector<double> numbersIn(const Measurement& measurement, std::string_view reading,
                              std::string_view field);

struct Statistics {
    double mean, deviation;
};
Statistics statisticsOf(const std::vector<double>& values);

template <typename Pixel>
const Image<Pixel>& imageOf(const Measurement& measurement, std::string_view name) {
    return measurement.get<ImageReading>(name).as<Pixel>();
}

} // namespace rigsight
