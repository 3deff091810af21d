// What Embree needs for a world's cameras and nothing else: in packets of 16, one ray for each pixel of each
// different view, and for colour one to each light that casts shadows. None of Rigsight's own costs are in
// it.
//   ray_floor WORLD FRAMES

#include "core/analysis/benchmark.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/frame.h"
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
static_assert(size_t{packetSide} * packetSide == packetSize);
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

void setRay(RTCRay16& rays, size_t i, const Vec3f& origin, const Vec3f& direction, float near, float far) {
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
        std::ranges::copy_if(scene.lights(), std::back_inserter(lights_), &Light::castsShadows);
        for (const Instance& instance : scene.instances())
            shapeFromWorld_.emplace_back(instance.shapeFromScene.linear());
    }

    /// Returns how many shadow rays reach their light.
    size_t trace(const View& view, bool isColour) const {
        const Calibration& lens = view.lens->calibration();
        const Eigen::Matrix3d cameraMatrix = Eigen::Matrix3d(lens.cameraMatrix().data()).transpose();
        const Eigen::Matrix3f worldFromPixel =
            (view.worldFromOptical.linear() * cameraMatrix.inverse()).cast<float>();
        std::atomic<size_t> lit = 0;
        parallelFor(lens.height / packetSide, [&](size_t row) {
            size_t inRow = 0;
            for (int left = 0; left < lens.width; left += packetSide)
                inRow +=
                    tracePacket(view, worldFromPixel, left, static_cast<int>(row) * packetSide, isColour);
            lit += inRow;
        });
        return lit;
    }

private:
    size_t tracePacket(const View& view, const Eigen::Matrix3f& worldFromPixel, int left, int top,
                       bool isColour) const {
        const Vec3f origin = view.worldFromOptical.translation().cast<float>();
        RTCRayHit16 packet;
        alignas(64) Validity valid;
        valid.fill(-1);
        for (int i = 0; i < packetSide * packetSide; ++i) {
            const Eigen::Vector3i pixel(left + i % packetSide, top + i / packetSide, 1);
            setRay(packet.ray, i, origin, worldFromPixel * pixel.cast<float>(), view.near, view.far);
            packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        intersect(scene_, valid, packet);
        size_t lit = 0;
        for (size_t light = 0; isColour && light < lights_.size(); ++light)
            lit += traceShadows(packet, origin, lights_[light]);
        return lit;
    }

    size_t traceShadows(const RTCRayHit16& seen, const Vec3f& origin, const Light& light) const {
        const bool isSun = light.type == Light::Type::Directional;
        const Vec3f toSun = -(light.parentFromLight.linear() * light.direction).normalized().cast<float>();
        const Vec3f lamp = light.parentFromLight.translation().cast<float>();
        const auto& [sight, hit] = seen;
        RTCRay16 rays;
        alignas(64) Validity valid;
        int any = 0;
        for (size_t i = 0; i < packetSize; ++i) {
            const Vec3f point =
                origin + Vec3f(sight.dir_x[i], sight.dir_y[i], sight.dir_z[i]) * sight.tfar[i];
            const Vec3f toLight = isSun ? toSun : Vec3f(lamp - point);
            const bool facesLight = hit.geomID[i] != RTC_INVALID_GEOMETRY_ID &&
                                    Vec3f(hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i])
                                            .dot(shapeFromWorld_[hit.instID[0][i]] * toLight) > 0;
            any |= valid[i] = facesLight ? -1 : 0;
            setRay(rays, i, point, toLight, 1e-3F, isSun ? infinity : 0.999F);
        }
        if (any != 0)
            occlude(scene_, valid, rays);
        size_t lit = 0;
        for (size_t i = 0; i < packetSize; ++i)
            lit += valid[i] != 0 && rays.tfar[i] > 0 ? 1 : 0;
        return lit;
    }

    RTCScene scene_;
    std::vector<Light> lights_;
    std::vector<Eigen::Matrix3f> shapeFromWorld_;
};

/// Returns the different views of one frame, each with whether a camera wants it in colour.
std::vector<std::pair<View, bool>> viewsAt(const World& world, int frame) {
    std::vector<const Sensor*> cameras;
    for (const Sensor& sensor : world.sensors)
        if (isCamera(sensor) && canMeasure(sensor))
            cameras.push_back(&sensor);
    const Placement placement = place(world, swayRigs(world, cameras, frame));
    std::vector<std::pair<View, bool>> views;
    for (const Sensor* camera : cameras) {
        const View view = viewOf(*camera, {kindOf(*camera), camera->settings}, placement);
        auto same = std::ranges::find(views, view, &std::pair<View, bool>::first);
        if (same == views.end())
            same = views.emplace(views.end(), view, false);
        same->second |=
            camera->type == "camera" || camera->type == "rgbd_camera" || camera->type == "boundingbox_camera";
    }
    return views;
}

void run(const fs::path& file, int frames) {
    const Document document(file, {}, std::make_shared<Assets>());
    const World& world = document.world();

    const Floor floor(Scene(document.snapshot().world, place(world), *document.assets()));
    std::vector<std::pair<View, bool>> views;
    for (int frame = 0; frame < frames; ++frame)
        std::ranges::copy(viewsAt(world, frame), std::back_inserter(views));
    size_t lit = 0;
    const auto start = std::chrono::steady_clock::now();
    for (const auto& [view, isColour] : views)
        lit += floor.trace(view, isColour);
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
