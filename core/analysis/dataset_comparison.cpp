#include "core/analysis/dataset_comparison.h"

#include "core/base/text.h"
#include "core/base/threads/parallel.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

namespace rigsight {
namespace {

struct MeasureKind {
    const char* name;
    const char* title;
    double tolerance; ///< How far the reference may lie outside the dataset's range.
    const char* ifLower;
    const char* ifHigher;
};

enum Measured : uint8_t { Size, Position, Overlap, Count, Brightness, Sharpness };

constexpr std::array<MeasureKind, 6> measureKinds{{
    {"size", "Box size, in image widths", 0.01,
     "smaller objects: lower randomise/viewpoint/object_size, or raise randomise/viewpoint/distance",
     "larger objects: raise randomise/viewpoint/object_size, or lower randomise/viewpoint/distance"},
    {"position", "Box centre, from the middle (0) to an edge (1)", 0.12,
     "objects nearer the middle: lower randomise/viewpoint/wander",
     "objects nearer the edges: raise randomise/viewpoint/wander"},
    {"occlusion", "Fraction of a box under other boxes", 0.1, "less overlap: raise randomise/scatter/spread",
     "more overlap: lower randomise/scatter/spread, or raise randomise/scatter/piles"},
    {"count", "Boxes in an image", 2, "fewer objects in an image: lower randomise/scatter/count",
     "more objects in an image: raise randomise/scatter/count"},
    {"brightness", "Mean level, from 0 to 1", 0.04, "darker images: lower randomise/noise/exposure",
     "brighter images: raise randomise/noise/exposure"},
    {"sharpness", "Sharpness, from 0 to 1", 0.04, "softer images: raise randomise/response/blur",
     "sharper images: lower randomise/response/blur"},
}};

struct Profile {
    std::array<std::vector<double>, measureKinds.size()> values;
    std::map<std::string, double> classes;
};

/// Sharpness is the fraction of the variation between neighbours that a blur removes (after Crete et al.,
/// 2007).
void addImageMeasures(const ImageReading& image, Profile& profile) {
    constexpr int width = 640;
    Image<Rgb8> rgb = displayImageOf(image).image->clone();
    cv::Mat grey;
    cv::cvtColor(cv::Mat(rgb.height(), rgb.width(), CV_8UC3, rgb.data()), grey, cv::COLOR_RGB2GRAY);
    profile.values[Brightness].push_back(cv::mean(grey)[0] / 255);
    cv::resize(grey, grey, {width, std::max(1, rgb.height() * width / rgb.width())}, 0, 0, cv::INTER_AREA);
    grey.convertTo(grey, CV_32F);
    const auto variation = [&] { return cv::norm(grey.colRange(1, width), grey.colRange(0, width - 1)); };
    const double before = variation();
    cv::blur(grey, grey, {5, 1});
    profile.values[Sharpness].push_back(before > 0 ? 1 - variation() / before : 0);
}

/// Returns the fraction of a box that the others cover, from a grid of points.
double overlapOf(const Box& box, const std::vector<Box>& all) {
    constexpr int side = 10;
    int covered = 0;
    for (int i = 0; i < side * side; ++i) {
        const Vec2 step = (Eigen::Array2i(i % side, i / side).cast<double>() + 0.5) / side;
        const Vec2 point = box.pixels.min() + box.pixels.sizes().cwiseProduct(step);
        covered += std::ranges::any_of(
            all, [&](const Box& other) { return &other != &box && other.pixels.contains(point); });
    }
    return static_cast<double>(covered) / (side * side);
}

Profile profileOfFrame(const PlayedStream& stream, size_t index) {
    Profile profile;
    const BoxesReading view = stream.frame(index).view;
    addImageMeasures(view.image, profile);
    if (stream.isAnnotated())
        profile.values[Count].push_back(static_cast<double>(view.boxes.size()));
    const Vec2 size(view.image.width(), view.image.height());
    for (const Box& box : view.boxes) {
        ++profile.classes[box.className];
        if (box.pixels.isEmpty())
            continue;
        profile.values[Size].push_back(std::sqrt(box.pixels.volume()) / size.x());
        profile.values[Position].push_back(
            (box.pixels.center().cwiseQuotient(size / 2).array() - 1).abs().maxCoeff());
        profile.values[Overlap].push_back(overlapOf(box, view.boxes));
    }
    return profile;
}

Profile profileOf(const PlayedStreams& streams) {
    constexpr size_t mostImages = 200;
    std::vector<std::pair<const PlayedStream*, size_t>> images;
    const bool hasLabels = std::ranges::any_of(streams, &PlayedStream::isAnnotated);
    for (const auto& stream : streams)
        for (size_t i = 0; stream->kind == PlayedStream::Kind::Images && stream->isAnnotated() == hasLabels &&
                           i < stream->size();
             ++i)
            images.emplace_back(stream.get(), i);
    if (images.empty())
        throw Failure({}, "dataset-damaged", "only datasets with images can be compared");
    std::vector<Profile> each(std::min(images.size(), mostImages));
    parallelFor(each.size(), [&](size_t i) {
        const auto& [stream, index] = images[i * images.size() / each.size()];
        each[i] = profileOfFrame(*stream, index);
    });
    Profile all;
    for (const Profile& one : each) {
        for (size_t kind = 0; kind < measureKinds.size(); ++kind)
            all.values[kind].insert(all.values[kind].end(), one.values[kind].begin(), one.values[kind].end());
        for (const auto& [name, count] : one.classes)
            all.classes[name] += count;
    }
    double boxes = 0;
    for (const auto& entry : all.classes)
        boxes += entry.second;
    for (auto& entry : all.classes)
        entry.second /= boxes;
    return all;
}

std::optional<DatasetComparison::Spread> spreadOf(std::vector<double> values) {
    if (values.empty())
        return std::nullopt;
    std::ranges::sort(values);
    return DatasetComparison::Spread{values[values.size() / 10], values[values.size() / 2],
                                     values[values.size() * 9 / 10]};
}

void compareClasses(const Profile& own, const Profile& reference, DatasetComparison& comparison) {
    std::map<std::string, DatasetComparison::ClassShare> shares;
    for (const auto& [name, share] : own.classes)
        shares[name].own = share;
    for (const auto& [name, share] : reference.classes)
        shares[name].reference = share;
    for (const auto& [name, share] : shares) {
        comparison.classes.push_back({name, share.own, share.reference});
        if (share.own == 0 && !own.classes.empty())
            comparison.advice.push_back("The reference has the class " + inQuotes(name) +
                                        ", and this dataset has no box of that name.");
        else if (share.own > 0 && share.reference > 2 * share.own)
            comparison.advice.push_back("The reference has more of " + inQuotes(name) +
                                        ": raise its weight in randomise/scatter/weights.");
    }
}

} // namespace

DatasetComparison compareDatasets(const PlayedStreams& own, const PlayedStreams& reference) {
    const Profile first = profileOf(own);
    const Profile second = profileOf(reference);
    DatasetComparison comparison;
    for (size_t i = 0; i < measureKinds.size(); ++i) {
        const MeasureKind& kind = measureKinds[i];
        const DatasetComparison::Measure& measure =
            comparison.measures.emplace_back(DatasetComparison::Measure{
                kind.name, kind.title, spreadOf(first.values[i]), spreadOf(second.values[i])});
        if (!measure.own || !measure.reference)
            continue;
        // Training data may vary more than the reference, but must cover it.
        if (measure.reference->front() < measure.own->front() - kind.tolerance)
            comparison.advice.push_back(fmt::format("The reference has {}.", kind.ifLower));
        if (measure.reference->back() > measure.own->back() + kind.tolerance)
            comparison.advice.push_back(fmt::format("The reference has {}.", kind.ifHigher));
    }
    compareClasses(first, second, comparison);
    return comparison;
}

std::vector<std::array<std::string, 3>> tableOf(const DatasetComparison& comparison) {
    std::vector<std::array<std::string, 3>> rows{
        {"Median (10th to 90th percentile)", "This dataset", "The reference"}};
    const auto textOf = [](const std::optional<DatasetComparison::Spread>& spread) {
        return spread ? fmt::format("{:.2g} ({:.2g} to {:.2g})", (*spread)[1], (*spread)[0], (*spread)[2])
                      : "";
    };
    for (const DatasetComparison::Measure& measure : comparison.measures)
        rows.push_back({measure.title, textOf(measure.own), textOf(measure.reference)});
    using ClassShare = DatasetComparison::ClassShare;
    const auto percentOf = [&](const ClassShare& share, double ClassShare::* side) {
        const bool hasBoxes = std::ranges::max(comparison.classes, {}, side).*side > 0;
        return hasBoxes ? fmt::format("{:.0f}%", share.*side * 100) : "";
    };
    for (const ClassShare& share : comparison.classes)
        rows.push_back({"Boxes of " + share.name, percentOf(share, &ClassShare::own),
                        percentOf(share, &ClassShare::reference)});
    return rows;
}

} // namespace rigsight
