// The least that any ray tracer must do for a world's first camera: in packets of 16, one ray for each pixel
// and one to the sun for each hit that faces it. It calls Embree itself, so none of Rigsight's own costs are
// in it.
//   ray_floor WORLD FRAMES

#include "core/analysis/benchmark.h"
#include "core/base/threads/parallel.h"
#include "core/document/document.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"
#include "core/sensors/camera_view.h"
#include "core/sensors/kinds.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/core.h>

#include <chrono>
#include <cstring>

namespace rigsight {
namespace {

constexpr int packetSide = 4;
constexpr int packetSize = packetSide * packetSide;
using Validity = std::array<int, packetSize>;

// Coherent shadow packets can hang on instanced scenes.
#if RTC_VERSION_MAJOR >= 4
void intersect(RTCScene scene, const Validity& valid, RTCRayHit16& packet) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid.data(), scene, &packet, &arguments);
}

void occlude(RTCScene scene, const Validity& valid, RTCRay16& packet) {
    rtcOccluded16(valid.data(), scene, &packet);
}
#else
void intersect(RTCScene scene, const Validity& valid, RTCRayHit16& packet) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid.data(), scene, &context, &packet);
}

void occlude(RTCScene scene, const Validity& valid, RTCRay16& packet) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded16(valid.data(), scene, &context, &packet);
}
#endif

RTCScene sceneOfMesh(RTCDevice device, const TriangleMesh& mesh) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto upload = [&](RTCBufferType type, RTCFormat format, const auto& items) {
        std::memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(items[0]), items.size()),
                    items.front().data(), items.size() * sizeof(items[0]));
    };
    upload(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    upload(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, geometry);
    rtcCommitScene(scene);
    return scene;
}

/// Instances of meshes, and of primitives with 32 segments. It is built once, outside the time.
RTCScene sceneOfInstances(const Scene& scene) {
    RTCDevice device = rtcNewDevice(nullptr);
    RTCScene whole = rtcNewScene(device);
    std::map<std::pair<const MeshPart*, Primitive>, RTCScene> shapes;
    for (const Instance& instance : scene.instances()) {
        RTCScene& shape = shapes[{instance.part.get(), instance.primitive}];
        if (!shape)
            shape =
                sceneOfMesh(device, instance.part ? instance.part->mesh : tessellate(instance.primitive, 32));
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        const Eigen::Matrix<float, 3, 4> transform = instance.worldFromShape.affine().cast<float>();
        rtcSetGeometryInstancedScene(geometry, shape);
        rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, transform.data());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(whole, geometry);
    }
    rtcCommitScene(whole);
    return whole;
}

void setRay(RTCRay16& rays, int i, const Vec3f& origin, const Vec3f& direction, float near, float far) {
    rays.org_x[i] = origin.x();
    rays.org_y[i] = origin.y();
    rays.org_z[i] = origin.z();
    rays.dir_x[i] = direction.x();
    rays.dir_y[i] = direction.y();
    rays.dir_z[i] = direction.z();
    rays.tnear[i] = near;
    rays.tfar[i] = far;
    rays.time[i] = 0;
    rays.mask[i] = ~0U;
}

class Floor {
public:
    explicit Floor(const Scene& scene) : scene_(sceneOfInstances(scene)) {
        const Light& sun = scene.lights().at(0);
        toSun_ = -(sun.parentFromLight.linear() * sun.direction).normalized().cast<float>();
        for (const Instance& instance : scene.instances())
            toSunInShape_.emplace_back(instance.shapeFromScene.linear() * toSun_);
    }

    /// How many pixels the sun reaches.
    size_t trace(const View& view) const {
        const Calibration& lens = view.lens->calibration();
        const Eigen::Matrix3d cameraMatrix = Eigen::Matrix3d(lens.cameraMatrix().data()).transpose();
        const Eigen::Matrix3f worldFromPixel =
            (view.worldFromOptical.linear() * cameraMatrix.inverse()).cast<float>();
        std::atomic<size_t> lit = 0;
        parallelFor(lens.height / packetSide, [&](size_t row) {
            size_t inRow = 0;
            for (int left = 0; left < lens.width; left += packetSide)
                inRow += tracePacket(view, worldFromPixel, left, static_cast<int>(row) * packetSide);
            lit += inRow;
        });
        return lit;
    }

private:
    size_t tracePacket(const View& view, const Eigen::Matrix3f& worldFromPixel, int left, int top) const {
        const Vec3f origin = view.worldFromOptical.translation().cast<float>();
        RTCRayHit16 packet;
        alignas(64) Validity valid;
        valid.fill(-1);
        for (int i = 0; i < packetSize; ++i) {
            const Eigen::Vector3i pixel(left + i % packetSide, top + i / packetSide, 1);
            setRay(packet.ray, i, origin, worldFromPixel * pixel.cast<float>(), view.near, view.far);
            packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        intersect(scene_, valid, packet);
        RTCRay16& rays = packet.ray;
        const RTCHit16& hit = packet.hit;
        int any = 0;
        for (int i = 0; i < packetSize; ++i) {
            const bool facesSun =
                hit.geomID[i] != RTC_INVALID_GEOMETRY_ID &&
                Vec3f(hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i]).dot(toSunInShape_[hit.instID[0][i]]) > 0;
            any |= valid[i] = facesSun ? -1 : 0;
            setRay(rays, i, origin + Vec3f(rays.dir_x[i], rays.dir_y[i], rays.dir_z[i]) * rays.tfar[i],
                   toSun_, 1e-3F, infinity);
        }
        if (any != 0)
            occlude(scene_, valid, rays);
        size_t lit = 0;
        for (int i = 0; i < packetSize; ++i)
            lit += valid[i] != 0 && rays.tfar[i] > 0 ? 1 : 0;
        return lit;
    }

    RTCScene scene_;
    Vec3f toSun_;
    std::vector<Vec3f> toSunInShape_;
};

void run(const fs::path& file, int frames) {
    const Document document(file, {}, std::make_shared<Assets>());
    const World& world = document.world();
    const Sensor& sensor = world.sensors.at(0);
    const Floor floor(Scene(document.snapshot().world, place(world), *document.assets()));
    std::vector<View> views;
    views.reserve(frames);
    for (int frame = 0; frame < frames; ++frame)
        views.push_back(viewOf(sensor, {kindOf(sensor), sensor.settings},
                               place(world, swayRigs(world, {&sensor}, frame))));
    size_t lit = 0;
    const auto start = std::chrono::steady_clock::now();
    for (const View& view : views)
        lit += floor.trace(view);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    fmt::print("{{\"fps\": {:.3f}, \"lit_pixels\": {}}}\n", frames / elapsed.count(), lit / frames);
}

} // namespace
} // namespace rigsight

int main(int argc, char** argv) try {
    if (argc != 3 || std::stoi(argv[2]) < 1)
        throw std::invalid_argument("usage: ray_floor WORLD FRAMES");
    rigsight::run(argv[1], std::stoi(argv[2]));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
