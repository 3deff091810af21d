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

Eigen::Matrix4f matrixOf(const aiMatrix4x4& transform) {
    return Eigen::Map<const Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(&transform.a1);
}

/// For each vertex of a skin, where its bones hold it when they are at rest; zero for one with no bone.
std::vector<Eigen::Matrix4f> restPoseOf(const aiScene& scene, const aiMesh& skin) {
    std::vector<Eigen::Matrix4f> fileFromVertex(skin.HasBones() ? skin.mNumVertices : 0,
                                                Eigen::Matrix4f::Zero());
    for (const aiBone* bone : std::span(skin.mBones, skin.mNumBones)) {
        const aiNode* node = scene.mRootNode->FindNode(bone->mName);
        const std::span weights(bone->mWeights, node ? bone->mNumWeights : 0);
        aiMatrix4x4 fileFromSkin = bone->mOffsetMatrix;
        for (; node; node = node->mParent)
            fileFromSkin = node->mTransformation * fileFromSkin;
        for (const aiVertexWeight& weight : weights)
            fileFromVertex.at(weight.mVertexId) += weight.mWeight * matrixOf(fileFromSkin);
    }
    return fileFromVertex;
}

TriangleMesh trianglesOf(const aiScene& scene, const aiMesh& source, const aiMatrix4x4& transform,
                         bool flat) {
    const Eigen::Affine3f fileFromNode(matrixOf(transform));
    const Eigen::Matrix3f forNormals = fileFromNode.linear().inverse().transpose();
    const bool mirrored = fileFromNode.linear().determinant() < 0;
    const std::vector<Eigen::Matrix4f> skinning = restPoseOf(scene, source);
    TriangleMesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const bool skinned = !skinning.empty() && skinning[i](3, 3) > 0;
        const Eigen::Affine3f place =
            skinned ? Eigen::Affine3f(skinning[i] / skinning[i](3, 3)) : fileFromNode;
        mesh.positions.push_back(place * vectorOf(source.mVertices[i]));
        if (source.HasNormals() && !flat)
            mesh.normals.push_back(
                ((skinned ? Eigen::Matrix3f(place.linear()) : forNormals) * vectorOf(source.mNormals[i]))
                    .normalized());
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
    const fs::path decoded = percentDecoded(path.string());
    for (const fs::path& folder : {meshFolder, meshFolder / "../materials/textures", meshFolder / "textures"})
        for (const fs::path& candidate : {folder / path, folder / path.filename(), folder / decoded})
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
            if (TriangleMesh mesh = trianglesOf(scene_, source, fileFromNode, isStl_);
                !mesh.triangles.empty())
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
        if (toLower(file_).ends_with(".dae")) {
            // Assimp fills in these greys for what a COLLADA effect leaves out.
            readColour(material.ambient, AI_MATKEY_COLOR_AMBIENT);
            if ((material.ambient == 0.1F).all())
                material.ambient = Colour::Zero();
            if ((material.diffuse == 0.6F).all() && material.ambient.maxCoeff() > material.ambient.minCoeff())
                material.diffuse = material.ambient;
            if (material.diffuse.maxCoeff() > 0 || source.GetTextureCount(aiTextureType_DIFFUSE) > 0)
                material.ambient = Colour::Zero();
        }
        if (int twoSided = 0; source.Get(AI_MATKEY_TWOSIDED, twoSided) == AI_SUCCESS)
            material.doubleSided = twoSided != 0;
        // Exporters disagree on whether 0 means clear or solid, and nobody models what cannot be seen.
        if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0)
            material.opacity = std::min(opacity, 1.0F);

        // Only glTF multiplies a texture by the colour; elsewhere the texture stands in for it.
        aiColor4D factor;
        const bool multiplies = source.Get(AI_MATKEY_BASE_COLOR, factor) == AI_SUCCESS;
        if (part.mesh.uvs.empty())
            return;
        if (aiString mode; source.Get("$mat.gltf.alphaMode", 0, 0, mode) == AI_SUCCESS)
            material.cutsOut = std::string_view(mode.C_Str()) != "OPAQUE";
        if (readMap(source, aiTextureType_DIFFUSE, material.albedoMap, part.embeddedAlbedo) && !multiplies)
            material.diffuse = Colour::Ones();
        if (multiplies) // Gazebo passes over the emission textures of other formats
            readMap(source, aiTextureType_EMISSIVE, material.emissiveMap, part.embeddedGlow);
    }

    bool readMap(const aiMaterial& source, aiTextureType type, std::string& file, int& embeddedImage) {
        aiString written;
        if (source.GetTexture(type, 0, &written) != AI_SUCCESS)
            return false;
        const aiTexture* embedded = scene_.GetEmbeddedTexture(written.C_Str());
        if (embedded && embedded->mHeight == 0)
            embeddedImage = numberOf(*embedded);
        else
            file = findTexture(fs::path(file_).parent_path(), written.C_Str()).string();
        return true;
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
