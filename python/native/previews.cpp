// Draws a frame's arrays as a PNG image, for notebooks.

#include "core/datasets/files/image_files.h"
#include "core/datasets/readers/playback.h"
#include "core/sensors/display/scan_plot.h"
#include "python/native/bindings.h"

namespace rigsight {
namespace {

/// A box's left, top, right and bottom edges, its label and its class's name.
using NamedBox = std::tuple<std::array<double, 4>, uint16_t, std::string>;

template <typename Pixel>
SharedImage<Pixel> imageOfBytes(std::string_view bytes, int width) {
    if (width <= 0 || bytes.empty() || bytes.size() % (sizeof(Pixel) * width) != 0)
        throw py::value_error("the array does not have the shape of an image");
    Image<Pixel> image(width, static_cast<int>(bytes.size() / sizeof(Pixel) / width));
    std::ranges::copy(bytes, reinterpret_cast<char*>(image.data()));
    return share(std::move(image));
}

py::bytes imagePng(const std::string& kind, std::string_view bytes, int width,
                   const std::vector<NamedBox>& boxes) {
    ImageReading image{.channel = kind == "depth" ? &depthChannel : &temperatureChannel};
    if (kind == "rgb")
        image = {.pixels = imageOfBytes<Rgb8>(bytes, width)};
    else if (kind == "labels")
        image = {&instanceChannel, imageOfBytes<LabelPixel>(bytes, width)};
    else
        image.pixels = imageOfBytes<float>(bytes, width);
    BoxesReading reading{.image = {.pixels = displayImageOf(image).image}};
    for (const auto& [edges, label, name] : boxes)
        reading.boxes.push_back({.id = {label, 1},
                                 .className = name,
                                 .pixels = {Vec2(edges[0], edges[1]), Vec2(edges[2], edges[3])}});
    return encodePng({.pixels = share(drawBoxes(reading))});
}

py::bytes scanPng(std::string_view bytes, int width) {
    const SharedImage<Vec3f> points = imageOfBytes<Vec3f>(bytes, width);
    const auto rangeOf = [](const Vec3f& point) { return point.allFinite() ? point.norm() : INFINITY; };
    return encodePng({.pixels = plotScan({share(mapPixels<float>(*points, rangeOf)), points}).image.image});
}

} // namespace

void bindPreviews(py::module_& module) {
    module.def("image_png", imagePng, py::arg("kind"), py::arg("pixels"), py::arg("width"), py::arg("boxes"));
    module.def("scan_png", scanPng, py::arg("points"), py::arg("width"));
}

} // namespace rigsight
