// Google Benchmark cases for the loops that a frame spends its time in, on one thread.
//   hot_loops [WORLD] [--benchmark_filter=REGEX]     by default the yard; the world needs a camera and a
//   light

#include "core/base/png.h"
#include "core/base/random/gaussians.h"
#include "core/base/threads/parallel.h"
#include "core/document/document.h"
#include "core/render/assets/assets.h"
#include "core/render/object_extents.h"
#include "core/render/passes/colour_pass.h"
#include "core/render/raycast/ray_caster.h"
#include "core/render/scene.h"
#include "core/render/shading/lighting.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#include <benchmark/benchmark.h>

namespace rigsight {
namespace {

struct TracedTile {
    RayBatch rays;
    HitBatch hits;
    SurfaceBatch surfaces{};
    LightSamples sun;
};

/// The first camera's view of a world, with the input of each loop ready.
struct Traced {
    explicit Traced(const fs::path& file) : document(file, {}, std::make_shared<Assets>()) {
        forEachTile(*view.lens, [&](const PixelBatch& pixels) {
            TracedTile& tile = tiles.emplace_back();
            generateCameraRays(view, scene.origin(), pixels, tile.rays);
            hits.gather(pixels, tile.hits);
            findSurfaces(scene, tile.rays, tile.hits, tile.surfaces);
            PerRay<float> met;
            for (size_t i = 0; i < pixels.count; ++i) {
                met[i] = tile.hits.instance[i] == noInstance ? 0 : 1;
                setVector(tile.surfaces.shadowStart, i,
                          vectorAt(tile.surfaces.shadowStart, i) + vectorAt(tile.surfaces.normal, i) * 1e-3F);
            }
            sampleLight(scene.lights().at(0), tile.surfaces, met, pixels.count, tile.sun);
        });
    }

    Document document;
    Scene scene{document.snapshot().world, place(document.world()), *document.assets()};
    const Sensor& sensor = document.world().sensors.at(0);
    View view = viewOf(sensor, {kindOf(sensor), sensor.settings}, scene.placement());
    HitBuffer hits = traceView(scene, view);
    Image<Rgb8> image = renderColour(scene, view, hits, {});
    std::deque<TracedTile> tiles;
};

/// `work` does one frame's worth.
void addCase(const char* name, const std::function<void()>& work) {
    benchmark::RegisterBenchmark(name, [work](benchmark::State& state) {
        for ([[maybe_unused]] const auto round : state)
            work();
    })->Unit(benchmark::kMillisecond);
}

void addTileCase(const char* name, const Traced& traced, const std::function<void(const TracedTile&)>& work) {
    addCase(name, [&traced, work] { std::ranges::for_each(traced.tiles, work); });
}

void addCastingCases(const std::string& way, const Traced& traced, const auto& caster) {
    addTileCase(("primary rays/" + way).c_str(), traced, [&caster](const TracedTile& tile) {
        HitBatch hits;
        caster.intersect(tile.rays, hits);
    });
    addTileCase(("shadow rays/" + way).c_str(), traced, [&caster](const TracedTile& tile) {
        PerRay<bool> blocked;
        caster.findOccluded(tile.sun.toLight, blocked);
    });
}

void addCases(const Traced& traced) {
    const Scene& scene = traced.scene;
    addCase("scene", [&] {
        Scene(traced.document.snapshot().world, scene.placement(), *traced.document.assets())
            .caster(UINT32_MAX);
    });
    addCastingCases("beams", traced, scene.caster(UINT32_MAX));
    addCastingCases("embree", traced, scene.caster(UINT32_MAX).embree());
    addCase("hit buffer", [&] { traceView(scene, traced.view); });
    addTileCase("surfaces", traced, [&](const TracedTile& tile) {
        SurfaceBatch surfaces;
        findSurfaces(scene, tile.rays, tile.hits, surfaces);
    });
    addTileCase("textures", traced, [&](const TracedTile& tile) {
        VectorPerRay colour{};
        const PerRay<float> finest{};
        forEachRun(tile.hits, tile.rays.count, [&](RayRun run, uint32_t met) {
            if (met != noInstance && scene.instances()[met].albedo)
                multiplyByTexture(*scene.instances()[met].albedo, run, tile.surfaces.u, tile.surfaces.v,
                                  finest, colour);
        });
    });
    addCase("colour/centres", [&] { renderColour(scene, traced.view, traced.hits, {.antiAliased = false}); });
    addCase("colour/with edges", [&] { renderColour(scene, traced.view, traced.hits, {}); });
    addCase("visible boxes", [&] { visibleExtents(scene, traced.hits); });
    addCase("noise", [&] {
        std::array<float, gaussianRun> draws;
        for (size_t first = 0; first < 3 * traced.image.size(); first += gaussianRun)
            fillGaussians(1, first, draws);
    });
    addCase("png",
            [&] { pngFileOf({traced.image.width(), traced.image.height(), 3, 1, traced.image.data()}); });
}

} // namespace
} // namespace rigsight

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const rigsight::ThreadLimit limit(1);
    const rigsight::Traced traced(argc > 1 ? argv[1] : RIGSIGHT_SOURCE_DIR "/tests/bench/yard/world.sdf");
    rigsight::addCases(traced);
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
