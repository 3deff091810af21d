#include "core/scenes/clutter.h"

#include "core/render/assets/srgb.h"
#include "core/scenes/patterns.h"

namespace rigsight {
namespace {

Visual capsuleBetween(const Vec3& from, const Vec3& to, double radius, const Material& material) {
    return {.linkFromVisual =
                Eigen::Translation3d((from + to) / 2) * Quaternion::FromTwoVectors(Vec3::UnitZ(), to - from),
            .shape = CapsuleShape{radius, (to - from).norm()},
            .material = material};
}

class DistractorBuilder {
public:
    DistractorBuilder(double size, std::span<const Colour> palette, Variation& frame, Rng& rng)
        : size_(size), palette_(palette), frame_(frame), rng_(rng), main_(newPaint()), trim_(newPaint()) {}

    std::vector<Visual> build() {
        switch (rng_.below(palette_.empty() ? 4 : 3)) {
        case 0: addFigure(); break;
        case 1: addMachine(); break;
        case 2: addVessel(); break;
        default: parts_.push_back({.shape = BoxShape{sides(0.2, 1)}, .material = print()});
        }
        return std::move(parts_);
    }

private:
    Material newPaint() {
        Material paint = randomPaint(rng_);
        if (!palette_.empty())
            paint.diffuse = palette_[rng_.below(palette_.size())];
        else if (rng_.chance(0.3))
            paint.diffuse = Colour::Constant(rng_.chance(0.5) ? 0.02F : 0.75F);
        // A faint print breaks up the colour, as wear and markings do on real things.
        if (rng_.chance(0.25))
            paint.albedoMap = frame_.somePrint(rng_);
        return paint;
    }
    Material print() {
        Material paint = randomPaint(rng_);
        paint.diffuse = Colour::Ones();
        paint.albedoMap = frame_.somePrint(rng_);
        return paint;
    }
    const Material& paint() { return rng_.chance(0.75) ? main_ : trim_; }
    Vec3 sides(double least, double most) {
        return Vec3{rng_.between(least, most), rng_.between(least, most), rng_.between(least, most)} * size_;
    }

    /// Rounded lumps and limbs, each grown from an earlier one, as in a toy or a fruit.
    void addFigure() {
        std::vector<std::pair<Vec3, Vec3>> lumps{{Vec3::Zero(), sides(0.18, 0.4)}}; // centres and radii
        for (size_t left = rng_.countWithin({2, 9}); left > 0; --left) {
            const auto [centre, radii] = lumps[rng_.below(lumps.size())];
            const Vec3 direction = rng_.inCube().normalized();
            const Vec3 root = centre + direction.cwiseProduct(radii) * 0.85;
            if (rng_.chance(0.55)) {
                lumps.emplace_back(root, sides(0.07, 0.22));
                continue;
            }
            const Vec3 tip = root + direction * rng_.between(0.1, 0.35) * size_;
            const double radius = rng_.between(0.025, 0.08) * size_;
            parts_.push_back(capsuleBetween(root, tip, radius, paint()));
        }
        for (const auto& [centre, radii] : lumps)
            parts_.push_back(
                {.linkFromVisual = poseAt(centre), .shape = EllipsoidShape{radii}, .material = paint()});
    }

    /// Blocks, knobs and shafts at right angles, as in a tool or an appliance.
    void addMachine() {
        const Vec3 body = sides(0.2, 0.75);
        parts_.push_back({.shape = BoxShape{body}, .material = main_});
        for (size_t left = rng_.countWithin({2, 10}); left > 0; --left) {
            const auto axis = static_cast<int>(rng_.below(3));
            Vec3 place = rng_.inCube().cwiseProduct(body) / 2;
            place[axis] = std::copysign(body[axis] / 2, place[axis]);
            const Vec3 own = sides(0.06, 0.45);
            const std::array<Shape, 4> shapes{BoxShape{own}, CylinderShape{own.x() / 2, own.z()},
                                              CapsuleShape{own.x() / 4, own.z() * 1.5},
                                              ConeShape{own.x() / 2, own.z()}};
            parts_.push_back({.linkFromVisual = Eigen::Translation3d(place) *
                                                Quaternion::FromTwoVectors(Vec3::UnitZ(), Vec3::Unit(axis)),
                              .shape = shapes[rng_.below(shapes.size())],
                              .material = paint()});
        }
    }

    /// Round sections on top of each other, as in a bottle, a tin or a mug.
    void addVessel() {
        const double widest = rng_.between(0.14, 0.4) * size_;
        const size_t sections = rng_.countWithin({1, 4});
        double radius = widest;
        double top = 0;
        for (size_t section = 0; section < sections; ++section) {
            const double length = rng_.between(0.4, 1.3) * size_ / static_cast<double>(sections);
            parts_.push_back({.linkFromVisual = poseAt({0, 0, top + length / 2}),
                              .shape = CylinderShape{radius, length},
                              .material = palette_.empty() && rng_.chance(0.35) ? print() : paint()});
            top += length;
            if (rng_.chance(0.5))
                parts_.push_back({.linkFromVisual = poseAt({0, 0, top}),
                                  .shape = EllipsoidShape{{radius, radius, std::min(radius, length) * 0.6}},
                                  .material = paint()});
            radius *= rng_.between(0.4, 1.05);
        }
        constexpr int handleSteps = 5;
        const auto onHandle = [&](int step) {
            const double angle = pi * step / handleSteps;
            return Vec3(widest * 0.8 + top * 0.4 * std::sin(angle), 0, top * (0.45 - 0.3 * std::cos(angle)));
        };
        for (int step = rng_.chance(0.35) ? 0 : handleSteps; step < handleSteps; ++step)
            parts_.push_back(capsuleBetween(onHandle(step), onHandle(step + 1), size_ * 0.035, main_));
    }

    double size_;
    std::span<const Colour> palette_;
    Variation& frame_;
    Rng& rng_;
    Material main_, trim_;
    std::vector<Visual> parts_;
};

Colour colourAtSomeVertex(const Instance& instance, Rng& rng) {
    if (!instance.part)
        return instance.material.diffuse;
    const TriangleMesh& mesh = instance.part->mesh;
    const size_t vertex = rng.below(mesh.positions.size());
    Colour colour = instance.hasVertexColours ? Colour(mesh.colours[vertex]) : instance.material.diffuse;
    if (instance.albedo && !mesh.uvs.empty())
        colour *= SrgbTables::get().decodeTexel(instance.albedo->sample(mesh.uvs[vertex], 0));
    return colour;
}

} // namespace

std::vector<std::pair<int, std::vector<Colour>>> palettesOf(const SceneRoles& roles,
                                                            const std::set<int>& models) {
    constexpr int coloursOfAPart = 16;
    std::map<int, std::vector<Colour>> byModel;
    Rng rng(0);
    for (const Instance& instance : roles.scene->instances())
        for (int i = 0; i < coloursOfAPart && models.contains(roles.modelOf(instance)); ++i)
            byModel[roles.modelOf(instance)].push_back(colourAtSomeVertex(instance, rng));
    return {byModel.begin(), byModel.end()};
}

std::vector<Visual> randomDistractor(double size, std::span<const Colour> palette, Variation& frame,
                                     Rng& rng) {
    return DistractorBuilder(size, palette, frame, rng).build();
}

void addWear(std::vector<Visual>& parts, double size, Variation& frame, Rng& rng) {
    const std::string map = frame.addTexture(someWear(rng));
    const auto mapSize = static_cast<float>(size * rng.between(0.6, 1.6));
    const Colour tint = randomTint({0.6, 2}, {0.78, 1.28}, rng);
    for (Visual& part : parts)
        if (std::optional<Material>& paint = part.material; paint && paint->albedoMap.empty()) {
            paint->albedoMap = map;
            paint->mapSize = mapSize;
            paint->diffuse = (paint->diffuse * tint).min(0.85F) / unwornLevel;
        }
}

std::vector<Visual> randomLitter(double size, Variation& frame, Rng& rng) {
    if (rng.chance(0.7)) {
        const Vec2 sides{size, size * rng.between(0.5, 1)};
        Material paper = randomPaint(rng);
        if (rng.chance(0.8))
            paper = {.diffuse = Colour::Ones(), .albedoMap = frame.somePrint(rng)};
        return {{.shape = PlaneShape{Vec3::UnitZ(), sides}, .material = paper, .castsShadows = false}};
    }
    constexpr int steps = 14;
    Material sheath = randomPaint(rng);
    sheath.diffuse *= rng.chance(0.5) ? 0.1F : 1;
    const double radius = size * rng.between(0.005, 0.014);
    std::vector<Visual> parts;
    Vec3 at = Vec3::Zero();
    for (double heading = 0, bend = 0; parts.size() < steps; heading += bend) {
        const Vec3 next = at + Vec3(std::cos(heading), std::sin(heading), 0) * size * 1.5 / steps;
        parts.push_back(capsuleBetween(std::exchange(at, next), next, radius, sheath));
        bend = 0.8 * bend + rng.between(-0.35, 0.35);
    }
    return parts;
}

Material printedMaterial(double size, Variation& frame, Rng& rng) {
    return {
        .diffuse = Colour::Ones(), .albedoMap = frame.somePrint(rng), .mapSize = static_cast<float>(size)};
}

Visual boxOver(const Bounds& bounds, const Material& material) {
    return {
        .linkFromVisual = poseAt(bounds.center()), .shape = BoxShape{bounds.sizes()}, .material = material};
}

std::vector<Visual> randomFurniture(double size, Variation& frame, Rng& rng) {
    const Material material = rng.chance(0.3) ? printedMaterial(size, frame, rng) : randomPaint(rng);
    const Vec3 top = Vec3{rng.between(0.25, 0.5), rng.between(0.15, 0.35), rng.between(0.4, 1)} * size;
    if (rng.chance(0.3))
        return {boxOver({Vec3(-top.x(), -top.y(), 0), top}, material)};
    const double thickness = size * rng.between(0.015, 0.05);
    std::vector<Visual> parts;
    for (const double x : {-top.x(), top.x() - thickness})
        for (const double y : {-top.y(), top.y() - thickness})
            parts.push_back(
                boxOver({Vec3(x, y, 0), Vec3(x + thickness, y + thickness, top.z() - thickness)}, material));
    const size_t boards = rng.countWithin({1, 4});
    for (size_t board = 1; board <= boards; ++board) {
        const double height = top.z() * static_cast<double>(board) / static_cast<double>(boards);
        parts.push_back(boxOver(
            {Vec3(-top.x(), -top.y(), height - thickness), Vec3(top.x(), top.y(), height)}, material));
        // Boxes stand in a row under each board.
        for (double x = -top.x() + thickness; x < top.x() * 0.6; x += size * 0.03) {
            const double floor = height - top.z() / static_cast<double>(boards);
            const Vec3 from(x, -top.y() * 0.8, floor);
            x += size * rng.between(0.03, 0.12);
            const Vec3 to(x, top.y() * 0.8, std::lerp(floor, height, rng.between(0.3, 0.75)));
            parts.push_back(boxOver({from, to}, rng.chance(0.4) ? printedMaterial(size / 4, frame, rng)
                                                                : randomPaint(rng)));
        }
    }
    return parts;
}

std::vector<Vec3> cornersOf(const std::vector<Visual>& visuals) {
    std::vector<Vec3> corners;
    for (const Visual& visual : visuals) {
        const SizedPrimitive sized = primitiveOf(visual.shape).value();
        for (const Vec3f& corner : tessellate(sized.primitive, visuals.size() > 1 ? 8 : 16).positions)
            corners.emplace_back(visual.linkFromVisual * sized.shapeFromUnit * corner.cast<double>());
    }
    return corners;
}

} // namespace rigsight
