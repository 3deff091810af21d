#include "core/perception/markers/ground_truth_markers.h"

#include "core/base/diagnostic.h"
#include "core/optics/pinhole.h"
#include "core/perception/markers/quad_pose.h"
#include "core/render/object_extents.h"
#include "core/render/scene.h"

namespace rigsight {
namespace {

struct PrintedMarker {
    Dictionary dictionary;
    int id;
    Quad uv;
};

/// A quick test that rejects most textures, which hold no marker.
bool hasBlackAndWhite(const Texture& texture) {
    const Image<Texture::Texel>& small = texture.levelWithin(128);
    const auto shareWhere = [&](auto holds) {
        return static_cast<double>(std::ranges::count_if(small.pixels(),
                                                         [&](Texture::Texel t) {
                                                             return holds(t & 255U) &&
                                                                    holds(t >> 8U & 255U) &&
                                                                    holds(t >> 16U & 255U);
                                                         })) /
               static_cast<double>(small.size());
    };
    return shareWhere([](uint32_t level) { return level < 50; }) > 0.08 &&
           shareWhere([](uint32_t level) { return level > 200; }) > 0.08;
}

/// Decodes a texture's markers. The texture is padded with white, since it may have no margin, and enlarged
/// if it has only a pixel or so for each cell.
std::vector<PrintedMarker> markersPrintedOn(const Texture& texture,
                                            const std::vector<Dictionary>& dictionaries, bool flipped) {
    const Image<Texture::Texel>& level = texture.levelWithin(2048);
    const int scale = std::max(1, 128 / std::max(level.width(), level.height()));
    const Eigen::Vector2i size = Eigen::Vector2i(level.width(), level.height()) * scale;
    const int margin = size.maxCoeff() / 8;
    Image<uint8_t> grey(size.x() + 2 * margin, size.y() + 2 * margin, 255);
    for (int y = 0; y < size.y(); ++y)
        for (int x = 0; x < size.x(); ++x)
            grey.at(margin + (flipped ? size.x() - 1 - x : x), margin + y) =
                static_cast<uint8_t>(level.at(x / scale, y / scale) >> 8U);
    const Pinhole flat({grey.width(), grey.height(), 2.0 * grey.width(), 2.0 * grey.width(),
                        grey.width() / 2.0, grey.height() / 2.0});
    std::vector<PrintedMarker> printed;
    for (const Dictionary& dictionary : dictionaries) {
        for (auto [id, corners] : findQuads(grey, dictionary, true)) {
            corners = dictionary.isChessboard() ? corners : refineQuad(grey, corners, dictionary.cells, flat);
            for (Vec2& corner : corners) {
                corner = (corner + Vec2::Constant(0.5 - margin)).cwiseQuotient(size.cast<double>());
                corner.x() = flipped ? 1 - corner.x() : corner.x();
            }
            const auto isSame = [&, middle = Vec2(corners[0] + corners[2])](const PrintedMarker& other) {
                return !other.dictionary.isChessboard() &&
                       (other.uv[0] + other.uv[2] - middle).norm() < (other.uv[0] - other.uv[2]).norm() / 2;
            };
            if (dictionary.isChessboard() || std::ranges::none_of(printed, isSame))
                printed.push_back({dictionary, id, corners});
        }
    }
    return printed;
}

std::vector<PrintedMarker> decodedFrom(const Texture& texture, const std::string& board) {
    if (!hasBlackAndWhite(texture))
        return {};
    std::vector<Dictionary> dictionaries;
    std::ranges::copy_if(markerDictionaries(), std::back_inserter(dictionaries),
                         [](const Dictionary& each) { return each.name[1] != 'x' || each.ids == 1000; });
    if (!board.empty())
        dictionaries.push_back(Dictionary::named(board));
    std::vector<PrintedMarker> printed = markersPrintedOn(texture, dictionaries, false);
    return printed.empty() ? markersPrintedOn(texture, dictionaries, true) : printed;
}

/// Caches the result, since decoding takes tens of milliseconds and every frame of a preview needs it.
std::vector<PrintedMarker> printedMarkersOf(const std::shared_ptr<const Texture>& texture,
                                            const std::string& board) {
    struct Known {
        std::weak_ptr<const Texture> texture;
        std::vector<PrintedMarker> printed;
    };
    static std::mutex mutex;
    static std::map<std::pair<const Texture*, std::string>, Known> known;
    std::unique_lock lock(mutex);
    if (const auto found = known.find({texture.get(), board});
        found != known.end() && !found->second.texture.expired())
        return found->second.printed;
    lock.unlock();
    std::vector<PrintedMarker> printed = decodedFrom(*texture, board);
    lock.lock();
    std::erase_if(known, [](const auto& entry) { return entry.second.texture.expired(); });
    known[{texture.get(), board}] = {texture, printed};
    return printed;
}

/// Returns the chessboard that a file name such as `chessboard_9x6_25mm.png` names, or an empty string.
std::string boardNamedBy(std::string_view file) try {
    file.remove_prefix(file.rfind('/') + 1);
    return file.starts_with("chessboard_")
               ? Dictionary::named(std::string(file.substr(0, file.find_first_of("_.", 11)))).name
               : "";
} catch (const Failure&) {
    return "";
}

/// Adds a ground-truth marker for each face of the mesh that shows the printed marker roughly square.
void placePrinted(const PrintedMarker& printed, const Instance& instance, const TriangleMesh& mesh,
                  std::vector<GroundTruthMarker>& markers) {
    const size_t first = markers.size();
    for (const auto& [i, j, k] : mesh.triangles) {
        Eigen::Matrix2d uvFromWeights;
        uvFromWeights << (mesh.uvs[j] - mesh.uvs[i]).cast<double>(),
            (mesh.uvs[k] - mesh.uvs[i]).cast<double>();
        const auto weightsOf = [&](const Vec2& uv) -> Vec2 {
            return uvFromWeights.inverse() * (uv - mesh.uvs[i].cast<double>());
        };
        const Vec2 middle = weightsOf((printed.uv[0] + printed.uv[2]) / 2);
        if (const bool inside = middle.minCoeff() > -1e-4 && middle.sum() < 1 + 1e-4; !inside)
            continue;
        Eigen::Matrix<double, 3, 2> sides;
        sides << (mesh.positions[j] - mesh.positions[i]).cast<double>(),
            (mesh.positions[k] - mesh.positions[i]).cast<double>();
        std::array<Vec3, 4> corners;
        std::ranges::transform(printed.uv, corners.begin(), [&](const Vec2& uv) -> Vec3 {
            return mesh.positions[i].cast<double>() + sides * weightsOf(uv);
        });
        const Vec2 size = Vec2((corners[1] + corners[2] - corners[0] - corners[3]).norm(),
                               (corners[0] + corners[1] - corners[2] - corners[3]).norm())
                              .cwiseQuotient(2 * printed.dictionary.extent());
        const Pose pose = poseFromCorners(corners);
        const bool faces = pose.linear().col(2).dot(sides.col(0).cross(sides.col(1))) > 0;
        if (size.minCoeff() > 0.8 * size.maxCoeff() &&
            std::none_of(
                markers.begin() + static_cast<ptrdiff_t>(first), markers.end(),
                [&](const GroundTruthMarker& other) { return other.worldFromMarker.isApprox(pose, 1e-4); }))
            markers.push_back({printed.dictionary, printed.id, pose, size.mean(),
                               !faces && !instance.material.doubleSided, instance.link});
    }
}

} // namespace

std::vector<GroundTruthMarker> groundTruthMarkersIn(const Scene& scene, const Dictionary* alsoSought) {
    std::vector<GroundTruthMarker> markers;
    for (const Instance& instance : scene.instances()) {
        const std::shared_ptr<const Texture>& texture = instance.albedo ? instance.albedo : instance.glow;
        if (!texture || texture->isDeferred() || instance.material.mapSize > 0 ||
            (instance.part && instance.part->mesh.uvs.empty()))
            continue;
        const std::string board = alsoSought && alsoSought->isChessboard()
                                      ? alsoSought->name
                                      : boardNamedBy(instance.material.albedoMap);
        const std::vector<PrintedMarker> printed = printedMarkersOf(texture, board);
        const Vec3 origin = localOriginNear(instance.worldFromShape.translation()); // vertices are floats
        const TriangleMesh mesh = printed.empty() ? TriangleMesh() : trianglesOf(instance, poseAt(-origin));
        const size_t first = markers.size();
        for (const PrintedMarker& each : printed)
            placePrinted(each, instance, mesh, markers);
        for (GroundTruthMarker& marker : std::span(markers).subspan(first))
            marker.worldFromMarker.pretranslate(origin);
    }
    return markers;
}

} // namespace rigsight
