#include "core/render/path_tracing/triangle_scene.h"

#include "core/render/raycast/embree_handles.h"

#include <cstring>
#include <tbb/task_arena.h>

namespace rigsight {

struct TriangleScene::State {
    const Scene& scene;
    SurfaceTransmittance transmittance;
    std::map<Primitive, TriangleMesh> primitives;
    std::map<const TriangleMesh*, SceneHandle> shared; ///< Meshes that are instanced, and not copied.
    std::vector<bool> passesLight;
    SceneHandle tree;

    /// Returns the instance that Embree's ids stand for, and takes `normal` into the scene frame.
    uint32_t resolve(unsigned geometry, unsigned holder, Vec3f& normal) const {
        if (holder == RTC_INVALID_GEOMETRY_ID)
            return geometry;
        normal = scene.instances()[holder].shapeFromScene.linear().transpose() * normal;
        return holder;
    }
};

namespace {

/// Embree hands a filter a pointer to the first member.
struct ShadowQuery {
    EmbreeContext context;
    const TriangleScene::State* state;
    const RayBatch* rays;
    const PerRay<bool>* isToWorldLight;
    PerRay<Colour>* shares;
};

void filterShadowHits(const RTCFilterFunctionNArguments* args) {
    const auto& query = *reinterpret_cast<const ShadowQuery*>(args->context);
    for (unsigned lane = 0, n = args->N; lane < n; ++lane) {
        if (args->valid[lane] == 0)
            continue;
        const unsigned ray = RTCRayN_id(args->ray, n, lane);
        Vec3f normal(RTCHitN_Ng_x(args->hit, n, lane), RTCHitN_Ng_y(args->hit, n, lane),
                     RTCHitN_Ng_z(args->hit, n, lane));
        const uint32_t number =
            query.state->resolve(RTCHitN_geomID(args->hit, n, lane), query.context.instID[0], normal);
        const bool isToWorldLight = (*query.isToWorldLight)[ray];
        const bool passesLight = query.state->passesLight[number];
        if (!isToWorldLight && !passesLight)
            continue;
        const Instance& instance = query.state->scene.instances()[number];
        const Vec3f direction = query.rays->directionOf(ray);
        const bool isLitFromBehind = normal.dot(direction) < 0 && !instance.material.doubleSided;
        if (isToWorldLight
                ? isLitFromBehind || (!instance.castsShadows && !passesLight)
                : !isLitFromBehind && !instance.material.doubleSided && !instance.material.pbr.isSolid) {
            args->valid[lane] = 0;
        } else if (passesLight) {
            // Light that a solid bends is left to scattered rays, which cannot find a light of the world's.
            const Material& material = instance.material;
            if (!isToWorldLight && material.pbr.transmission > 0 &&
                (material.pbr.isSolid || material.roughness > 0.1F))
                continue;
            Colour& share = (*query.shares)[ray];
            share *= query.state->transmittance(
                number,
                {RTCHitN_primID(args->hit, n, lane), RTCHitN_u(args->hit, n, lane),
                 RTCHitN_v(args->hit, n, lane)},
                query.rays->originOf(ray) + direction * RTCRayN_tfar(args->ray, n, lane),
                std::abs(normal.normalized().dot(direction)));
            args->valid[lane] = share.maxCoeff() > 0 ? 0 : -1;
        }
    }
}

bool isCurved(const Primitive& primitive) {
    return primitive.kind != Primitive::Kind::Box && primitive.kind != Primitive::Kind::Plane;
}

TriangleMesh trianglesOfPrimitive(const Primitive& primitive, int segments) {
    TriangleMesh mesh = tessellate(primitive, segments);
    if (!isCurved(primitive))
        mesh.normals.clear(); // which saves interpolating them
    return mesh;
}

GeometryHandle geometryOf(const TriangleMesh& mesh, const Eigen::Affine3f& place) {
    GeometryHandle geometry(rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_TRIANGLE));
    auto* positions = static_cast<Vec3f*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3f), mesh.positions.size()));
    if (!positions)
        throw std::bad_alloc();
    std::ranges::transform(mesh.positions, positions,
                           [&](const Vec3f& position) -> Vec3f { return place * position; });
    rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh.triangles.data(), 0, sizeof(mesh.triangles[0]), mesh.triangles.size());
    rtcSetGeometryOccludedFilterFunction(geometry.get(), filterShadowHits);
    rtcCommitGeometry(geometry.get());
    return geometry;
}

GeometryHandle instanceOf(const TriangleMesh& mesh, const Eigen::Affine3f& place, SceneHandle& shared) {
    if (!shared) {
        shared.reset(rtcNewScene(embreeDevice()));
        rtcAttachGeometry(shared.get(), geometryOf(mesh, Eigen::Affine3f::Identity()).get());
        commitEmbreeScene(shared.get());
    }
    GeometryHandle geometry(rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryInstancedScene(geometry.get(), shared.get());
    rtcSetGeometryTransform(geometry.get(), 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, place.data());
    rtcCommitGeometry(geometry.get());
    return geometry;
}

/// Fills a packet from a batch, and marks its rays that are not skipped.
void fillPacket(const RayBatch& rays, size_t first, RTCRay16& packet, std::array<int, packetSize>& valid) {
    const std::array<float*, 8> fields{packet.org_x, packet.org_y, packet.org_z, packet.dir_x,
                                       packet.dir_y, packet.dir_z, packet.tnear, packet.tfar};
    const std::array sources{rays.origin.data(), &rays.origin[1],    &rays.origin[2], rays.direction.data(),
                             &rays.direction[1], &rays.direction[2], &rays.near,      &rays.far};
    for (size_t field = 0; field < fields.size(); ++field)
        std::memcpy(fields[field], &(*sources[field])[first], packetSize * sizeof(float));
    for (size_t lane = 0; lane < packetSize; ++lane) {
        valid[lane] = first + lane < rays.count && !rays.isSkipped(first + lane) ? -1 : 0;
        packet.time[lane] = 0;
        packet.mask[lane] = ~0U;
        packet.flags[lane] = 0;
        packet.id[lane] = static_cast<unsigned>(first + lane);
    }
}

#if RTC_VERSION_MAJOR >= 4
void intersectRay(RTCScene tree, RTCRayHit& ray) {
    rtcIntersect1(tree, &ray);
}
void intersectRays(RTCScene tree, const int* valid, RTCRayHit16& packet, bool isCoherent) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = isCoherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
    rtcIntersect16(valid, tree, &packet, &arguments);
}
void occludeRays(RTCScene tree, const int* valid, RTCRay16& packet, EmbreeContext& context) {
    rtcInitRayQueryContext(&context);
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &context;
    rtcOccluded16(valid, tree, &packet, &arguments);
}
#else
void intersectRay(RTCScene tree, RTCRayHit& ray) {
    EmbreeContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(tree, &context, &ray);
}
void intersectRays(RTCScene tree, const int* valid, RTCRayHit16& packet, bool isCoherent) {
    EmbreeContext context;
    rtcInitIntersectContext(&context);
    context.flags = isCoherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    rtcIntersect16(valid, tree, &context, &packet);
}
void occludeRays(RTCScene tree, const int* valid, RTCRay16& packet, EmbreeContext& context) {
    rtcInitIntersectContext(&context);
    rtcOccluded16(valid, tree, &context, &packet);
}
#endif

} // namespace

bool TriangleScene::mayPassLight(const Instance& instance) {
    return instance.alpha < 1 || instance.material.pbr.transmission > 0 || instance.blends() ||
           instance.hasHoles();
}

TriangleScene::TriangleScene(const Scene& scene, uint32_t visibilityMask, SurfaceTransmittance transmittance)
    : meshes_(scene.instances().size()), state_(new State{scene, std::move(transmittance)}) {
    constexpr size_t mostCopiedTriangles = 2'000'000; // about 200 MB
    const auto primitives = std::ranges::count_if(
        scene.instances(), [](const Instance& each) { return !each.part && isCurved(each.primitive); });
    const int segments = primitives > 50 ? 48 : 96;
    state_->tree.reset(rtcNewScene(embreeDevice()));
    tbb::this_task_arena::isolate([&] {
        size_t copied = 0;
        for (uint32_t number = 0; number < meshes_.size(); ++number) {
            const Instance& instance = scene.instances()[number];
            state_->passesLight.push_back(mayPassLight(instance));
            if ((instance.visibilityFlags & visibilityMask) == 0 || instance.isPaint)
                continue;
            if (!instance.part && !state_->primitives.contains(instance.primitive))
                state_->primitives[instance.primitive] = trianglesOfPrimitive(instance.primitive, segments);
            const TriangleMesh& mesh =
                *(meshes_[number] =
                      instance.part ? &instance.part->mesh : &state_->primitives[instance.primitive]);
            const Eigen::Affine3f place =
                (Eigen::Translation3d(-scene.origin()) * instance.worldFromShape).cast<float>();
            // A mirrored copy would swap its fronts and backs.
            const bool isCopied =
                copied + mesh.triangles.size() <= mostCopiedTriangles && place.linear().determinant() > 0;
            copied += isCopied ? mesh.triangles.size() : 0;
            rtcAttachGeometryByID(
                state_->tree.get(),
                (isCopied ? geometryOf(mesh, place) : instanceOf(mesh, place, state_->shared[&mesh])).get(),
                number);
        }
        commitEmbreeScene(state_->tree.get());
    });
}

TriangleScene::~TriangleScene() = default;

TriangleScene::Hit TriangleScene::intersect(const Vec3f& origin, const Vec3f& direction, float near,
                                            float far) const {
    RTCRayHit ray{{origin.x(), origin.y(), origin.z(), near, direction.x(), direction.y(), direction.z(), 0,
                   far, ~0U, 0, 0},
                  {}};
    ray.hit.geomID = ray.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    intersectRay(state_->tree.get(), ray);
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return {infinity, noInstance};
    Hit hit{
        ray.ray.tfar, 0, {ray.hit.primID, ray.hit.u, ray.hit.v}, {ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z}};
    hit.instance = state_->resolve(ray.hit.geomID, ray.hit.instID[0], hit.normal);
    return hit;
}

void TriangleScene::intersect(const RayBatch& rays, bool isCoherent, PerRay<Hit>& hits) const {
    for (size_t first = 0; first < rays.count; first += packetSize) {
        RTCRayHit16 packet;
        alignas(64) std::array<int, packetSize> valid;
        const RTCHit16& met = packet.hit;
        fillPacket(rays, first, packet.ray, valid);
        std::ranges::fill(packet.hit.geomID, RTC_INVALID_GEOMETRY_ID);
        std::ranges::fill(packet.hit.instID[0], RTC_INVALID_GEOMETRY_ID);
        intersectRays(state_->tree.get(), valid.data(), packet, isCoherent);
        for (size_t lane = 0; lane < packetSize; ++lane) {
            Hit& hit = hits[first + lane];
            if (met.geomID[lane] == RTC_INVALID_GEOMETRY_ID) {
                hit.distance = infinity;
                hit.instance = noInstance;
                continue;
            }
            hit = {packet.ray.tfar[lane],
                   0,
                   {met.primID[lane], met.u[lane], met.v[lane]},
                   {met.Ng_x[lane], met.Ng_y[lane], met.Ng_z[lane]}};
            hit.instance = state_->resolve(met.geomID[lane], met.instID[0][lane], hit.normal);
        }
    }
}

void TriangleScene::transmit(const RayBatch& rays, const PerRay<bool>& isToWorldLight,
                             PerRay<Colour>& shares) const {
    std::fill_n(shares.begin(), rays.count, Colour::Ones());
    for (size_t first = 0; first < rays.count; first += packetSize) {
        RTCRay16 packet;
        alignas(64) std::array<int, packetSize> valid;
        fillPacket(rays, first, packet, valid);
        ShadowQuery query{
            .state = state_.get(), .rays = &rays, .isToWorldLight = &isToWorldLight, .shares = &shares};
        occludeRays(state_->tree.get(), valid.data(), packet, query.context);
        for (size_t lane = 0; lane < packetSize; ++lane)
            if (packet.tfar[lane] < 0)
                shares[first + lane] = Colour::Zero();
    }
}

} // namespace rigsight
