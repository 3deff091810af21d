#include "core/render/mesh_import.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/base/text.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <map>

namespace rigsight {
namespace {

Vec3f vectorOf(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

TriangleMesh trianglesOf(const aiMesh& source, const aiMatrix4x4& transform, bool flat) {
    const Eigen::Affine3f fileFromNode(
        Eigen::Map<const Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(&transform.a1).eval());
    const Eigen::Matrix3f forNormals = fileFromNode.linear().inverse().transpose();
    const bool mirrored = fileFromNode.linear().determinant() < 0;
    TriangleMesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.positions.push_back(fileFromNode * vectorOf(source.mVertices[i]));
        if (source.HasNormals() && !flat)
            mesh.normals.push_back((forNormals * vectorOf(source.mNormals[i])).normalized());
        if (source.HasTextureCoords(0))
            mesh.uvs.emplace_back(source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y);
    }
    const auto usable = [&](unsigned index) {
        return index < source.mNumVertices && mesh.positions[index].allFinite();
    };
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        const unsigned* corner = face.mIndices;
        if (face.mNumIndices == 3 && std::all_of(corner, corner + 3, usable))
            mesh.triangles.push_back({corner[0], corner[mirrored ? 2 : 1], corner[mirrored ? 1 : 2]});
    }
    for (Vec3f& position : mesh.positions)
        if (!position.allFinite() && !mesh.triangles.empty())
            position = mesh.positions[mesh.triangles[0][0]];
    return mesh;
}

/// Exporters write the path of the artist's own machine, so the bare name is tried too,
/// in the places where Gazebo models keep their textures.
fs::path findTexture(const fs::path& meshFolder, const std::string& written) {
    const fs::path path = replaceAll(replaceAll(written, "\\", "/"), "file://", "");
    for (const fs::path& folder : {meshFolder, meshFolder / "../materials/textures", meshFolder / "textures"})
        for (const fs::path& candidate : {folder / path, folder / path.filename()})
            if (isFile(candidate))
                return candidate;
    return meshFolder / path;
}

class MeshReader {
public:
    MeshReader(const aiScene& scene, std::string file) : scene_(scene), file_(std::move(file)) {}

    ImportedMesh read() {
        addNode(*scene_.mRootNode, {});
        if (result_.parts.empty())
            throw Failure({file_}, "mesh-unreadable", "it holds no triangles");
        return std::move(result_);
    }

private:
    void addNode(const aiNode& node, const aiMatrix4x4& fileFromParent) {
        const aiMatrix4x4 fileFromNode = fileFromParent * node.mTransformation;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& source = *scene_.mMeshes[index];
            triangles_ += source.mNumFaces;
            if (triangles_ > maxMeshTriangles)
                throw Failure({file_}, "limit-exceeded",
                              fmt::format("it has more than the limit of {} triangles", maxMeshTriangles));
            if (TriangleMesh mesh = trianglesOf(source, fileFromNode, isStl_); !mesh.triangles.empty())
                readMaterial(*scene_.mMaterials[source.mMaterialIndex],
                             result_.parts.emplace_back(ImportedMesh::Part{
                                 node.mName.C_Str(), source.mName.C_Str(), std::move(mesh)}));
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            addNode(*child, fileFromNode);
    }

    void readMaterial(const aiMaterial& source, ImportedMesh::Part& part) {
        if (isStl_)
            return;
        Material& material = part.material;
        const auto readColour = [&](Colour& colour, const char* key, unsigned type, unsigned index) {
            if (aiColor3D value; source.Get(key, type, index, value) == AI_SUCCESS)
                colour = {value.r, value.g, value.b};
        };
        readColour(material.diffuse, AI_MATKEY_COLOR_DIFFUSE);
        readColour(material.specular, AI_MATKEY_COLOR_SPECULAR);
        readColour(material.emissive, AI_MATKEY_COLOR_EMISSIVE);
        if (int twoSided = 0; source.Get(AI_MATKEY_TWOSIDED, twoSided) == AI_SUCCESS)
            material.doubleSided = twoSided != 0;
        // Exporters disagree on whether 0 means clear or solid, and nobody models what cannot be seen.
        if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0)
            material.opacity = std::min(opacity, 1.0F);

        aiString written;
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &written) != AI_SUCCESS || part.mesh.uvs.empty())
            return;
        // Only glTF multiplies a texture by the colour; elsewhere the texture stands in for it.
        if (aiColor4D factor; source.Get(AI_MATKEY_BASE_COLOR, factor) != AI_SUCCESS)
            material.diffuse = Colour::Ones();
        const aiTexture* embedded = scene_.GetEmbeddedTexture(written.C_Str());
        if (embedded && embedded->mHeight == 0)
            part.embeddedImage = numberOf(*embedded);
        else
            material.albedoMap = findTexture(fs::path(file_).parent_path(), written.C_Str()).string();
    }

    int numberOf(const aiTexture& embedded) {
        const auto [entry, isNew] = embedded_.try_emplace(&embedded, static_cast<int>(embedded_.size()));
        if (isNew)
            result_.embeddedImages.emplace_back(reinterpret_cast<const char*>(embedded.pcData),
                                                embedded.mWidth);
        return entry->second;
    }

    const aiScene& scene_;
    std::string file_;
    /// STL has no materials, and its normals are often zero or wrong.
    bool isStl_ = toLower(file_).ends_with(".stl");
    size_t triangles_ = 0;
    ImportedMesh result_;
    std::map<const aiTexture*, int> embedded_;
};

} // namespace

ImportedMesh importMesh(const std::string& file) {
    Assimp::Importer importer;
    // Gazebo applies COLLADA's unit but never turns its up axis.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(file, aiProcess_Triangulate);
    if (!scene || !scene->mRootNode)
        throw Failure({file}, "mesh-unreadable",
                      std::string(trim(replaceAll(importer.GetErrorString(), "\n", " "))));
    return MeshReader(*scene, file).read();
}

} // namespace rigsight
