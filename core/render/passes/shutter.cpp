#include "core/render/passes/shutter.h"

#include "core/base/random/keyed_random.h"
#include "core/optics/lens_window.h"

namespace rigsight {
namespace {

constexpr double slicesPerPixel = 2; ///< Time slices for each pixel of image motion.
/// Covers motion that the estimate misses, such as a moving shadow.
constexpr int fewestSlices = 8;
constexpr int mostSlices = 256;
constexpr int mostSlicesPerRow = 32;

} // namespace

std::optional<double> travelInImage(const Scene& scene, const HitBuffer& hits, const Timeline& timeline,
                                    const ViewIn& viewIn, double span) {
    constexpr int steps = 4;
    const View view = viewIn(scene.placement());
    std::vector<std::vector<Pose>> thenFromNow(scene.world().links.size()); // in the optical frame, by link
    bool moves = false;
    for (int step = 0; step <= steps; ++step) {
        const Placement then = timeline.placeAt(span * (static_cast<double>(step) / steps - 0.5));
        const Pose opticalFromWorld = viewIn(then).worldFromOptical.inverse();
        moves |= then.actors != scene.placement().actors;
        for (size_t link = 0; link < thenFromNow.size(); ++link) {
            const Pose& now = scene.placement().worldFromLink[link];
            moves |= then.worldFromLink[link].matrix() != now.matrix();
            thenFromNow[link].push_back(opticalFromWorld * then.worldFromLink[link] * now.inverse() *
                                        view.worldFromOptical);
        }
    }
    if (!moves)
        return std::nullopt;

    double longest = 0;
    const int stride = 1 + static_cast<int>(std::sqrt(static_cast<double>(hits.depth.size()) / 8000));
    for (int y = 0; y < hits.depth.height(); y += stride) {
        for (int x = 0; x < hits.depth.width(); x += stride) {
            const auto ray = view.lens->rayThrough({x, y});
            if (hits.instance.at(x, y) == noInstance || !ray)
                continue;
            double travel = 0;
            Vec2 last = Vec2::Constant(NAN);
            for (const Pose& moved : thenFromNow[scene.instances()[hits.instance.at(x, y)].link]) {
                const Vec2 pixel = view.lens->project(moved * Vec3(*ray * hits.depth.at(x, y)))
                                       .value_or(Vec2::Constant(NAN));
                travel += std::fmax((pixel - last).norm(), 0); // fmax ignores a NaN
                last = pixel;
            }
            longest = std::max(longest, travel);
        }
    }
    return longest;
}

namespace {

/// Adds some rows of a band that starts at row `top`, each with its share. An empty band has nothing to add.
void addRows(Image<Colour>& sum, int height, const Image<Colour>& band, int top,
             const std::vector<std::pair<int, float>>& shares) {
    if (sum.size() == 0 && band.size() > 0)
        sum = {band.width(), height, Colour::Zero()};
    for (const auto& [y, share] : shares)
        for (int x = 0; x < band.width(); ++x)
            sum.at(x, y) += band.at(x, y - top) * share;
}

} // namespace

Radiance renderWithShutter(const Shutter& shutter, FrameRenderer& renderer, const Timeline& timeline,
                           const ViewIn& viewIn, const ShadingOptions& shading, float gain) {
    const View still = viewIn(renderer.scene().placement());
    const auto hits = renderer.hits(still);
    const double exposure = std::max(shutter.exposure, 1e-9);
    const double span = exposure + shutter.readout;
    const auto travel = shutter.exposure + shutter.readout > 0
                            ? travelInImage(renderer.scene(), *hits, timeline, viewIn, span)
                            : std::nullopt;
    if (!travel)
        return integrate(renderer.scene(), still, *hits, shading, gain);

    // The span is cut into slices. Each is rendered once, for the rows that are gathering light then.
    const auto slices = static_cast<int>(
        std::clamp<double>(std::ceil(*travel * slicesPerPixel), fewestSlices,
                           std::min<double>(mostSlices, mostSlicesPerRow * span / exposure)));
    const int height = still.lens->height();
    Radiance radiance;
    // A row's paths are shared out among its slices.
    ShadingOptions ofSlice = shading;
    ofSlice.photo.samples =
        static_cast<int>(std::ceil(shading.photo.samples / std::max(1.0, slices * exposure / span)));
    for (int slice = 0; slice < slices; ++slice) {
        const double from = span * slice / slices;
        const double to = span * (slice + 1) / slices;
        std::vector<std::pair<int, float>> shares; // by row
        for (int y = 0; y < height; ++y) {
            const double opens = shutter.readout * (y + 0.5) / height;
            if (const double overlap = std::min(to, opens + exposure) - std::max(from, opens); overlap > 0)
                shares.emplace_back(y, overlap / exposure);
        }
        if (shares.empty())
            continue;
        const auto scene = timeline.sceneAt((from + to - span) / 2, renderer.scene().origin());
        View view = viewIn(scene->placement());
        // Edges are found between neighbours, so one more row is rendered on each side.
        const int top = std::max(0, shares.front().first - 1);
        view.lens = std::make_shared<const LensWindow>(view.lens, top,
                                                       std::min(height, shares.back().first + 2) - top);
        ofSlice.photo.firstSample = slice * ofSlice.photo.samples;
        ofSlice.photo.seed = mixKey(shading.photo.seed, top);
        const Radiance band = integrate(*scene, view, traceView(*scene, view), ofSlice, gain);
        for (const auto image : {&Radiance::light, &Radiance::albedo, &Radiance::normal})
            addRows(radiance.*image, height, band.*image, top, shares);
    }
    return radiance;
}

} // namespace rigsight
