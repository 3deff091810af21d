#include "core/analysis/fit/frame_comparison.h"

#include "core/analysis/fit/depth_statistics.h"
#include "core/analysis/fit/still_frames.h"
#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/render/matrices.h"
#include "core/render/passes/infrared_pass.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include <numeric>

namespace rigsight {
namespace {

struct FrameFigure {
    std::string key, label;
    double value;
};

std::vector<FrameFigure> depthFiguresOf(const Image<float>& depth, const Calibration& calibration,
                                        int tileSide) {
    const std::vector<FlatTile> tiles = flatTilesOf({&depth, 1}, calibration, tileSide);
    const auto correlation = [&](size_t axis) {
        return medianOver(
            tiles, [&](const FlatTile& tile) { return tile.rms > 1e-5 ? 1 - tile.variogram[axis][3] : NAN; });
    };
    const std::vector<double> gaps = edgeGapsOf(depth);
    const auto holes = std::ranges::count_if(depth.pixels(), [](float metres) { return std::isnan(metres); });
    return {{"depth", "Depth of the flat tiles, m", medianOver(tiles, &FlatTile::depth)},
            {"noise", "Their noise, mm", 1000 * medianOver(tiles, &FlatTile::rms)},
            {"correlation_x", "Correlation 4 px across", correlation(0)},
            {"correlation_y", "Correlation 4 px down", correlation(1)},
            {"holes", "Holes, %", 100.0 * static_cast<double>(holes) / static_cast<double>(depth.size())},
            {"edge_width", "Holes along an outline, px",
             std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size())}};
}

std::vector<FrameFigure> levelFiguresOf(Modality kind, const Image<float>& values) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(matrixOf(values), mean, deviation);
    const SpatialNoise noise = spatialNoiseOf(matrixOf(values));
    if (kind == Modality::Thermal)
        return {{"mean", "Mean, K", mean[0]},
                {"contrast", "Contrast, K", deviation[0]},
                {"noise", "Noise of pixels, mK", 1000 * noise.pixels},
                {"column_noise", "Noise of columns, mK", 1000 * noise.columns}};
    return {{"mean", "Mean level", mean[0]},
            {"contrast", "Contrast, levels", deviation[0]},
            {"noise", "Noise and fine detail, levels", noise.pixels}};
}

Image<bool> outlinesOf(const Scene& scene, const View& view) {
    const HitBuffer hits = traceView(scene, view);
    const InfraredSurfaces surfaces =
        renderInfrared(scene, view, hits, {.passesGlass = false, .normals = true});
    const auto differ = [&](size_t a, size_t b) {
        if (hits.instance[a] != hits.instance[b] || hits.instance[a] == noInstance)
            return hits.instance[a] != hits.instance[b];
        const double slopeInPixels =
            std::abs(hits.depth[a] - hits.depth[b]) / hits.depth[a] * view.lens->calibration().fx;
        return surfaces.normals[a].dot(surfaces.normals[b]) < 0.8F || slopeInPixels * surfaces.facing[a] > 6;
    };
    Image<bool> outlines(view.lens->width(), view.lens->height(), false);
    for (int y = 1; y < outlines.height(); ++y)
        for (int x = 1; x < outlines.width(); ++x)
            outlines.at(x, y) = differ(outlines.indexOf(x, y), outlines.indexOf(x - 1, y)) ||
                                differ(outlines.indexOf(x, y), outlines.indexOf(x, y - 1));
    return outlines;
}

const ImageReading* imageOfKind(const Measurement& measurement, Modality kind) {
    for (const Reading& reading : measurement.readings)
        if (const auto* image = std::get_if<ImageReading>(&reading.data)) {
            const std::array fits{
                image->channel->type == OutputChannel::Type::Quantity && image->channel->unit == Unit::Metre,
                image->channel == &colourChannel, image->channel == &temperatureChannel, false};
            if (fits.at(static_cast<size_t>(kind)))
                return image;
        }
    return nullptr;
}

template <typename Pixel>
Image<Pixel> resizedTo(const Image<Pixel>& image, int type, const Lens& lens, int interpolation) {
    Image<Pixel> result(lens.width(), lens.height());
    cv::resize(matrixOf(image, type), matrixOf(result, type), {lens.width(), lens.height()}, 0, 0,
               interpolation);
    return result;
}

/// Colours two frames of one size on the scale of the real one, without its extremes.
void showOnOneScale(const Image<float>& real, const Image<float>& simulated, const OutputChannel& channel,
                    FrameComparison& comparison) {
    Image<float> both(real.width(), 2 * real.height());
    std::ranges::copy(simulated.pixels(), std::ranges::copy(real.pixels(), both.data()).out);
    // A thermal core's raw counts have an unknown offset.
    if (const double offset = cv::mean(matrixOf(simulated))[0] - cv::mean(matrixOf(real))[0];
        channel.unit == Unit::Kelvin && std::abs(offset) > 100)
        matrixOf(both).rowRange(0, real.height()) += offset;
    std::vector<double> valid;
    std::ranges::copy_if(both.pixels(), std::back_inserter(valid),
                         [](float value) { return !std::isnan(value); });
    const auto low = static_cast<float>(quantileOf(valid, 0.005));
    const auto high = static_cast<float>(quantileOf(valid, 0.98));
    for (float& value : both.pixels())
        value = std::isnan(value) ? value : std::clamp(value, low, high);
    const SharedImage<Rgb8> colours = falseColour({&channel, share(std::move(both))}).image;
    for (const Rgb8* from = colours->data(); Image<Rgb8> * half : {&comparison.real, &comparison.simulated}) {
        *half = {real.width(), real.height()};
        std::copy_n(std::exchange(from, from + real.size()), real.size(), half->data());
    }
}

} // namespace

Image<Rgb8> FrameComparison::sideBySide() const {
    Image<Rgb8> both(2 * real.width(), real.height());
    cv::hconcat(matrixOf(real, CV_8UC3), matrixOf(simulated, CV_8UC3), matrixOf(both, CV_8UC3));
    return both;
}

Image<Rgb8> FrameComparison::overlay(double opacity) const {
    Image<Rgb8> image(real.width(), real.height());
    cv::addWeighted(matrixOf(real, CV_8UC3), 1 - opacity, matrixOf(simulated, CV_8UC3), opacity, 0,
                    matrixOf(image, CV_8UC3));
    cv::Mat lines;
    const int thickness = 1 + real.width() / 1000;
    cv::dilate(matrixOf(outlines, CV_8UC1), lines, cv::Mat::ones(thickness, thickness, CV_8UC1));
    matrixOf(image, CV_8UC3).setTo(cv::Scalar(255, 0, 255), lines);
    return image;
}

TextTable FrameComparison::table() const {
    TextTable table{stream, {"", "Real", "Simulated"}};
    for (const Statistic& statistic : statistics)
        table.rows.push_back({statistic.label, cellOf(statistic.real, 2), cellOf(statistic.simulated, 2)});
    return table;
}

FrameComparison compareFrames(Frame& frame, const Sensor& sensor, const std::vector<RealStream>& streams,
                              size_t index) {
    const Measurement measurement = isCamera(sensor) ? frame.measure(sensor) : Measurement();
    const auto stream = std::ranges::find_if(
        streams, [&](const RealStream& each) { return imageOfKind(measurement, each.kind) != nullptr; });
    if (stream == streams.end())
        throw Failure(sensor.where, "stream-unknown",
                      fmt::format("the sensor {} gives no image of the kind that {} holds",
                                  inQuotes(sensor.name), inQuotes(streams.front().source->name)));
    if (index >= stream->source->size())
        throw Failure({}, "value-invalid",
                      fmt::format("{} has {}, counted from 0", inQuotes(stream->source->name),
                                  counted(stream->source->size(), "frame")));
    const View view = viewOf(sensor, {kindOf(sensor), sensor.settings}, frame.scene()->placement());
    const Lens& lens = *view.lens;
    const ImageReading real = stream->source->frame(index).view.image;
    if (std::abs(1.0 * real.width() * lens.height() / real.height() / lens.width() - 1) > 0.01)
        throw Failure(sensor.where, "value-invalid",
                      fmt::format("the real frame is {}x{} and the camera {}x{}; give the camera the real "
                                  "one's size, or its calibration",
                                  real.width(), real.height(), lens.width(), lens.height()));
    const ImageReading& own = *imageOfKind(measurement, stream->kind);
    const bool isPhoto = stream->kind == Modality::Image;
    const Image<float> realValues =
        resizedTo(stream->valuesOf(real), CV_32FC1, lens, isPhoto ? cv::INTER_AREA : cv::INTER_NEAREST);
    const Image<float> ownValues =
        RealStream{stream->source, stream->kind, isPhoto ? stream->unitsPerCount : own.unitsPerCount}
            .valuesOf(own);

    FrameComparison comparison{stream->source->name, stream->source->size()};
    if (isPhoto) {
        comparison.real = resizedTo(*displayImageOf(real).image, CV_8UC3, lens, cv::INTER_AREA);
        comparison.simulated = displayImageOf(own).image->clone();
    } else {
        showOnOneScale(realValues, ownValues, *own.channel, comparison);
    }
    comparison.outlines = outlinesOf(*frame.scene(), view);
    const int tileSide =
        stream->kind == Modality::Depth ? tileSideFor({&realValues, 1}, lens.calibration()) : 0;
    const auto figuresOf = [&](const Image<float>& values) {
        return tileSide > 0 ? depthFiguresOf(values, lens.calibration(), tileSide)
                            : levelFiguresOf(stream->kind, values);
    };
    const std::vector<FrameFigure> simulated = figuresOf(ownValues);
    for (size_t i = 0; const auto& [key, label, value] : figuresOf(realValues))
        comparison.statistics.push_back({key, label, value, simulated[i++].value});
    return comparison;
}

} // namespace rigsight
