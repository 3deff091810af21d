#include "core/render/raycast/embree_caster.h"

#include "core/base/diagnostic.h"
#include "core/render/raycast/embree_handles.h"
#include "core/render/raycast/mesh_trees.h"
#include "core/render/raycast/primitive_rays.h"

#include <cstring>

namespace rigsight {

RTCDevice embreeDevice() {
    // Never released: worker threads may still hold scenes while the program exits.
    static RTCDeviceTy* const shared = rtcNewDevice(nullptr);
    if (!shared)
        throw Failure({}, "renderer", "Embree cannot start on this processor");
    return shared;
}

void commitEmbreeScene(RTCScene scene) {
    rtcCommitScene(scene);
    const RTCError error = rtcGetDeviceError(embreeDevice());
    if (error == RTC_ERROR_OUT_OF_MEMORY)
        throw std::bad_alloc();
    if (error != RTC_ERROR_NONE)
        throw Failure({}, "renderer", "Embree refused the scene (error " + std::to_string(error) + ")");
}

namespace {

static_assert(packetSize == 16, "Embree's widest packet");

struct CastPrimitive {
    const CastShape* shape;
    PlacedPrimitive placed;
    RTCBounds bounds;
};

} // namespace

struct EmbreeCaster::State {
    /// Indexed by Embree's geometry id. All the primitives share the next id.
    std::vector<const CastShape*> meshes;
    std::vector<CastPrimitive> primitives;
    SceneHandle scene;
};

namespace {

/// Embree hands callbacks a pointer to the first member.
struct Query {
    EmbreeContext context;
    const EmbreeCaster::State* caster;
    float heading;

    static const Query& of(const EmbreeContext* context) { return *reinterpret_cast<const Query*>(context); }
};

using Validity = std::array<int, packetSize>;

// Shadow packets are never marked coherent: in Embree 3 that can hang on instanced scenes.
#if RTC_VERSION_MAJOR >= 4
void intersectPacket(const Validity& valid, Query query, RTCRayHit16& packet) {
    rtcInitRayQueryContext(&query.context);
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    arguments.context = &query.context;
    rtcIntersect16(valid.data(), query.caster->scene.get(), &packet, &arguments);
}

void occludePacket(const Validity& valid, Query query, RTCRay16& packet) {
    rtcInitRayQueryContext(&query.context);
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &query.context;
    rtcOccluded16(valid.data(), query.caster->scene.get(), &packet, &arguments);
}
#else
void intersectPacket(const Validity& valid, Query query, RTCRayHit16& packet) {
    rtcInitIntersectContext(&query.context);
    query.context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid.data(), query.caster->scene.get(), &query.context, &packet);
}

void occludePacket(const Validity& valid, Query query, RTCRay16& packet) {
    rtcInitIntersectContext(&query.context);
    rtcOccluded16(valid.data(), query.caster->scene.get(), &query.context, &packet);
}
#endif

/// The ray and the normal are both in the mesh's frame, so a mirroring scale does not swap front and back
/// faces.
void cullBackFaces(const RTCFilterFunctionNArguments* args, float heading) {
    const size_t n = args->N;
    const float* direction = &RTCRayN_dir_x(args->ray, n, 0); // each of y and z follows n values on
    const float* normal = &RTCHitN_Ng_x(args->hit, n, 0);
    int* valid = args->valid;
#pragma omp simd
    for (size_t i = 0; i < n; ++i) {
        const float along = direction[i] * normal[i] + direction[n + i] * normal[n + i] +
                            direction[2 * n + i] * normal[2 * n + i];
        valid[i] &= along * heading > 0 ? 0 : -1;
    }
}

void filterTriangles(const RTCFilterFunctionNArguments* args) {
    const Query& query = Query::of(args->context);
    const CastShape& mesh = *query.caster->meshes[query.context.instID[0]];
    if (!mesh.doubleSided)
        cullBackFaces(args, query.heading);
    for (unsigned i = 0, n = args->N; mesh.isHole && i < n; ++i)
        if (args->valid[i] != 0 && mesh.isHole({RTCHitN_primID(args->hit, n, i), RTCHitN_u(args->hit, n, i),
                                                RTCHitN_v(args->hit, n, i)},
                                               Vec3f::Zero()))
            args->valid[i] = 0;
}

/// Calls `onHit(lane, distance, face)` for each valid ray that hits the primitive within its range.
template <typename OnHit>
void meetInPacket(const Query& query, unsigned index, const int* valid, RTCRayN* rays, unsigned n,
                  OnHit onHit) {
    Packet<float> far;
    std::array<uint32_t, packetSize> met;
    std::array<uint32_t, packetSize> face;
    far.fill(-1);
    met.fill(noInstance);
    for (unsigned i = 0; i < n; ++i)
        far[i] = valid[i] != 0 ? RTCRayN_tfar(rays, n, i) : -1;
    // Embree's fields follow one another: origin, near limit, direction.
    std::array<const float*, 7> fields;
    std::array<Packet<float>, 7> padded; // Embree also passes single rays and narrower packets.
    for (size_t field = 0; field < fields.size(); ++field) {
        fields[field] = &RTCRayN_org_x(rays, n, 0) + field * n;
        if (n < packetSize) {
            padded[field] = {};
            for (unsigned i = 0; i < n; ++i)
                padded[field][i] = fields[field][i];
            fields[field] = padded[field].data();
        }
    }
    const CastPrimitive& primitive = query.caster->primitives[index];
    meetPrimitive(*primitive.shape, primitive.placed,
                  {{fields[0], fields[1], fields[2]},
                   {fields[4], fields[5], fields[6]},
                   fields[3],
                   far.data(),
                   far.data(),
                   met.data(),
                   face.data()},
                  1, query.heading);
    for (unsigned i = 0; i < n; ++i)
        if (met[i] != noInstance)
            onHit(i, far[i], static_cast<float>(face[i]));
}

void intersectPrimitive(const RTCIntersectFunctionNArguments* args) {
    const unsigned n = args->N;
    RTCRayN* rays = RTCRayHitN_RayN(args->rayhit, n);
    RTCHitN* hits = RTCRayHitN_HitN(args->rayhit, n);
    meetInPacket(Query::of(args->context), args->primID, args->valid, rays, n,
                 [&](unsigned i, float distance, float face) {
                     RTCRayN_tfar(rays, n, i) = distance;
                     RTCHitN_u(hits, n, i) = face;
                     RTCHitN_primID(hits, n, i) = args->primID;
                     RTCHitN_geomID(hits, n, i) = args->geomID;
                     RTCHitN_instID(hits, n, i, 0) = RTC_INVALID_GEOMETRY_ID;
                 });
}

void occludePrimitive(const RTCOccludedFunctionNArguments* args) {
    meetInPacket(Query::of(args->context), args->primID, args->valid, args->ray, args->N,
                 [&](unsigned i, float, float) { RTCRayN_tfar(args->ray, args->N, i) = -infinity; });
}

CastPrimitive castPrimitive(const CastShape& shape) {
    const Box3f box = safeBounds(shape.worldFromShape, boundsOf(shape.primitive));
    return {&shape,
            {shape.primitive, shape.worldFromShape.inverse()},
            {box.min().x(), box.min().y(), box.min().z(), 0, box.max().x(), box.max().y(), box.max().z(), 0}};
}

void attachPrimitives(EmbreeCaster::State& state) {
    const GeometryHandle geometry(rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_USER));
    rtcSetGeometryUserPrimitiveCount(geometry.get(), static_cast<unsigned>(state.primitives.size()));
    rtcSetGeometryUserData(geometry.get(), state.primitives.data());
    rtcSetGeometryBoundsFunction(
        geometry.get(),
        [](const RTCBoundsFunctionArguments* args) {
            *args->bounds_o = static_cast<const CastPrimitive*>(args->geometryUserPtr)[args->primID].bounds;
        },
        nullptr);
    rtcSetGeometryIntersectFunction(geometry.get(), intersectPrimitive);
    rtcSetGeometryOccludedFunction(geometry.get(), occludePrimitive);
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometryByID(state.scene.get(), geometry.get(), static_cast<unsigned>(state.meshes.size()));
}

/// Copies one packet's rays out of a batch. Returns false if all of them are skipped.
bool fillPacket(const RayBatch& rays, size_t first, RTCRay16& packet, Validity& valid) {
    const size_t count = std::min(packetSize, rays.count - first);
    int any = 0;
    for (size_t i = 0; i < packetSize; ++i)
        any |= valid[i] = i < count && !rays.isSkipped(first + i) ? -1 : 0;
    if (any == 0)
        return false;
    const auto copy = [&](float* lanes, const PerRay<float>& values) {
        std::memcpy(lanes, &values[first], sizeof(Packet<float>));
        if (count < packetSize)
            std::fill(lanes + count, lanes + packetSize, values[first]);
    };
    copy(packet.org_x, rays.origin[0]);
    copy(packet.org_y, rays.origin[1]);
    copy(packet.org_z, rays.origin[2]);
    copy(packet.dir_x, rays.direction[0]);
    copy(packet.dir_y, rays.direction[1]);
    copy(packet.dir_z, rays.direction[2]);
    copy(packet.tnear, rays.near);
    copy(packet.tfar, rays.far);
    std::ranges::fill(packet.time, 0.0F);
    std::ranges::fill(packet.mask, ~0U);
    std::ranges::fill(packet.flags, 0U);
    return true;
}

GeometryHandle geometryOf(const TriangleMesh& mesh) {
    GeometryHandle geometry(rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_TRIANGLE));
    const auto upload = [&](RTCBufferType type, RTCFormat format, const auto& items) {
        void* buffer =
            rtcSetNewGeometryBuffer(geometry.get(), type, 0, format, sizeof(items[0]), items.size());
        if (!buffer)
            throw std::bad_alloc();
        std::memcpy(buffer, items.front().data(), items.size() * sizeof(items[0]));
    };
    upload(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    upload(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcSetGeometryIntersectFilterFunction(geometry.get(), filterTriangles);
    rtcSetGeometryOccludedFilterFunction(geometry.get(), filterTriangles);
    rtcCommitGeometry(geometry.get());
    return geometry;
}

} // namespace

struct EmbreeMesh::State {
    SceneHandle scene;
};

EmbreeMesh::EmbreeMesh(std::span<const TriangleMesh* const> parts) : state_(std::make_unique<State>()) {
    SceneHandle& scene = state_->scene;
    scene.reset(rtcNewScene(embreeDevice()));
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST); // no ray slips between two triangles
    for (unsigned part = 0; part < parts.size(); ++part)
        rtcAttachGeometryByID(scene.get(), geometryOf(*parts[part]).get(), part);
    commitEmbreeScene(scene.get());
}

EmbreeMesh::~EmbreeMesh() = default;

EmbreeCaster::EmbreeCaster(std::span<const CastShape> shapes) : state_(std::make_unique<State>()) {
    state_->scene.reset(rtcNewScene(embreeDevice()));
    rtcSetSceneFlags(state_->scene.get(), RTC_SCENE_FLAG_ROBUST);
    for (const CastShape& shape : shapes) {
        if (!shape.trees) {
            state_->primitives.push_back(castPrimitive(shape));
            continue;
        }
        const GeometryHandle geometry(rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_INSTANCE));
        const Eigen::Matrix<float, 3, 4> transform = shape.worldFromShape.affine().cast<float>();
        rtcSetGeometryInstancedScene(geometry.get(), shape.trees->forEmbree().state_->scene.get());
        rtcSetGeometryTransform(geometry.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, transform.data());
        rtcCommitGeometry(geometry.get());
        rtcAttachGeometryByID(state_->scene.get(), geometry.get(),
                              static_cast<unsigned>(state_->meshes.size()));
        state_->meshes.push_back(&shape);
    }
    if (!state_->primitives.empty())
        attachPrimitives(*state_);
    commitEmbreeScene(state_->scene.get());
}

EmbreeCaster::~EmbreeCaster() = default;

void EmbreeCaster::intersect(const RayBatch& rays, HitBatch& hits) const {
    for (size_t first = 0; first < rays.count; first += packetSize) {
        RTCRayHit16 packet;
        alignas(64) Validity valid;
        const RTCHit16& hit = packet.hit;
        std::ranges::fill(packet.hit.geomID, RTC_INVALID_GEOMETRY_ID);
        std::ranges::fill(packet.hit.instID[0], RTC_INVALID_GEOMETRY_ID);
        if (fillPacket(rays, first, packet.ray, valid))
            intersectPacket(valid, {.caster = state_.get(), .heading = sightHeading}, packet);
        for (size_t i = 0, ray = first; i < packetSize; ++i, ++ray) {
            if (hit.geomID[i] == RTC_INVALID_GEOMETRY_ID) {
                hits.set(ray, infinity, noInstance, {});
            } else if (const unsigned mesh = hit.instID[0][i]; mesh != RTC_INVALID_GEOMETRY_ID) {
                hits.set(ray, packet.ray.tfar[i], state_->meshes[mesh]->instanceOf(hit.geomID[i]),
                         {hit.primID[i], hit.u[i], hit.v[i]});
            } else {
                hits.set(ray, packet.ray.tfar[i], state_->primitives[hit.primID[i]].shape->instance,
                         {static_cast<uint32_t>(hit.u[i])});
            }
        }
    }
}

void EmbreeCaster::findOccluded(const RayBatch& rays, PerRay<bool>& blocked) const {
    blocked.fill(false);
    for (size_t first = 0; first < rays.count; first += packetSize) {
        RTCRay16 packet;
        alignas(64) Validity valid;
        if (!fillPacket(rays, first, packet, valid))
            continue;
        occludePacket(valid, {.caster = state_.get(), .heading = lightHeading}, packet);
        for (size_t i = 0; i < packetSize; ++i)
            blocked[first + i] = valid[i] != 0 && packet.tfar[i] < 0;
    }
}

} // namespace rigsight
