#include "core/render/assets/terrain.h"

#include "core/base/files/files.h"
#include "core/render/assets/image_decoding.h"

namespace rigsight {
namespace {

class HeightField {
public:
    HeightField(const HeightmapShape& shape, const Vec3& origin)
        : heights_(decodeHeights(readFile(shape.file), shape.file, maxTerrainSide)),
          size_(shape.size.cast<float>()),
          middle_((shape.position - origin).cast<float>()) {}

    int cellsAcross() const { return std::max(1, heights_.width() - 1); }
    int cellsDown() const { return std::max(1, heights_.height() - 1); }

    Vec3f pointAt(int x, int y) const {
        x = std::clamp(x, 0, cellsAcross());
        y = std::clamp(y, 0, cellsDown());
        const Vec3f unit(static_cast<float>(x) / static_cast<float>(cellsAcross()) - 0.5F,
                         0.5F - static_cast<float>(y) / static_cast<float>(cellsDown()),
                         heights_.at(std::min(x, heights_.width() - 1), std::min(y, heights_.height() - 1)));
        return middle_ + unit.cwiseProduct(size_);
    }

    /// Returns a mesh of the cells for which `wanted(height of the cell's centre)` is true.
    TriangleMesh meshOf(double tileSize, const auto& wanted) const {
        TriangleMesh mesh;
        // The mesh index plus 1 of each grid point; 0 until the point is added.
        Image<int> vertices(cellsAcross() + 1, cellsDown() + 1);
        std::fill_n(vertices.data(), vertices.size(), 0);
        const auto vertexAt = [&](int x, int y) {
            if (vertices.at(x, y) == 0) {
                const Vec3f point = mesh.positions.emplace_back(pointAt(x, y));
                const Vec3f fromCorner = point - pointAt(0, 0);
                mesh.normals.push_back((pointAt(x + 1, y) - pointAt(x - 1, y))
                                           .cross(pointAt(x, y - 1) - pointAt(x, y + 1))
                                           .normalized());
                mesh.uvs.emplace_back(fromCorner.x() / tileSize, -fromCorner.y() / tileSize);
                vertices.at(x, y) = static_cast<int>(mesh.positions.size());
            }
            return static_cast<uint32_t>(vertices.at(x, y) - 1);
        };
        for (int y = 0; y < cellsDown(); ++y) {
            for (int x = 0; x < cellsAcross(); ++x) {
                if (!wanted((pointAt(x, y).z() + pointAt(x + 1, y + 1).z()) / 2))
                    continue;
                mesh.triangles.push_back({vertexAt(x, y), vertexAt(x, y + 1), vertexAt(x + 1, y + 1)});
                mesh.triangles.push_back({vertexAt(x, y), vertexAt(x + 1, y + 1), vertexAt(x + 1, y)});
            }
        }
        return mesh;
    }

private:
    Image<float> heights_;
    Vec3f size_;
    Vec3f middle_;
};

} // namespace

std::shared_ptr<const MeshAsset> loadTerrain(const HeightmapShape& shape) {
    auto asset = std::make_shared<MeshAsset>();
    asset->origin = localOriginNear({shape.position.x(), shape.position.y(), 0});
    const HeightField ground(shape, asset->origin);
    const auto layers = shape.layers.empty() ? std::vector<HeightmapShape::Layer>(1) : shape.layers;
    const auto layerAt = [&](float height) {
        size_t layer = layers.size() - 1;
        while (layer > 0 && height < layers[layer].from)
            --layer;
        return layer;
    };
    for (size_t i = 0; i < layers.size(); ++i) {
        TriangleMesh mesh =
            ground.meshOf(layers[i].tileSize, [&](float height) { return layerAt(height) == i; });
        if (mesh.triangles.empty())
            continue;
        Material& material = asset->parts.emplace_back(std::move(mesh)).material;
        if (!layers[i].texture.empty())
            material = {.diffuse = Colour::Ones(), .albedoMap = layers[i].texture};
    }
    return asset;
}

} // namespace rigsight
