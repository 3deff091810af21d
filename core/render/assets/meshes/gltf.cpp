// Rewrites glTF and GLB files into the form that Assimp reads correctly (see normalised_file.h).

#include "core/render/assets/meshes/normalised_file.h"

#include "core/base/diagnostic.h"
#include "core/base/files/digest.h"
#include "core/base/text.h"
#include "core/resources/mesh_references.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace rigsight {
namespace {

using nlohmann::json;

size_t componentsOf(const std::string& type) {
    if (type == "VEC2" || type == "VEC3" || type == "VEC4")
        return type.back() - '0';
    if (type != "SCALAR")
        throw Failure({}, "mesh-unreadable", "a vertex attribute has the type " + inQuotes(type));
    return 1;
}

template <typename Whole>
float componentAt(std::string_view bytes, size_t offset, bool normalised) {
    Whole value = 0;
    if (offset > bytes.size() || sizeof(value) > bytes.size() - offset)
        throw Failure({}, "mesh-unreadable", "an accessor reaches past the end of its buffer");
    std::memcpy(&value, bytes.data() + offset, sizeof(value));
    return normalised ? std::max(static_cast<float>(value) / std::numeric_limits<Whole>::max(), -1.0F)
                      : static_cast<float>(value);
}

class GltfNormaliser {
public:
    explicit GltfNormaliser(const fs::path& file)
        : file_(file), bytes_(readFile(file)), parts_(splitGltf(bytes_)), root_(json::parse(parts_.json)) {}

    NormalisedMesh run() {
        refuseUnknownExtensions();
        for (json& texture : listOf("textures"))
            for (const char* extension :
                 {"EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds"})
                if (const json::json_pointer source(std::string("/extensions/") + extension + "/source");
                    !texture.contains("source") && texture.contains(source))
                    texture["source"] = json(texture[source]);
        // A material's own name may be empty, or shared with another.
        for (int number = 0; json & material : listOf("materials"))
            normaliseMaterial(material, std::to_string(number++));
        for (json& mesh : listOf("meshes"))
            for (json& primitive : mesh.at("primitives"))
                normalisePrimitive(primitive);
        if (!floats_.empty()) {
            root_["buffers"].push_back(
                {{"uri", "floats.bin"}, {"byteLength", floats_.size() * sizeof(float)}});
            mesh_.sideFiles["floats.bin"].assign(reinterpret_cast<const char*>(floats_.data()),
                                                 floats_.size() * sizeof(float));
        }
        for (json& buffer : listOf("buffers"))
            if (buffer.contains("uri") && !buffer["uri"].get_ref<const std::string&>().starts_with("data:"))
                buffer["uri"] = percentDecoded(buffer["uri"].get<std::string>());
        mesh_.bytes = joinGltf(parts_, root_.dump());
        return std::move(mesh_);
    }

private:
    json& listOf(const char* name) { return root_.contains(name) ? root_[name] : nothing_; }

    /// Refuses required extensions that change how geometry is stored. Other extensions only change
    /// appearance.
    void refuseUnknownExtensions() {
        for (const json& name : listOf("extensionsRequired"))
            if (name.get<std::string>().ends_with("_meshopt_compression") ||
                name == "EXT_mesh_gpu_instancing")
                throw Failure({}, "mesh-unreadable",
                              "it needs the glTF extension " + name.get<std::string>() +
                                  "; export it without that");
    }

    void normaliseMaterial(json& material, const std::string& name) {
        material["name"] = name;

        const double strength =
            material.value("/extensions/KHR_materials_emissive_strength/emissiveStrength"_json_pointer, 1.0);
        if (material.contains("emissiveFactor"))
            for (json& channel : material["emissiveFactor"])
                channel = channel.get<double>() * strength;
        // glTF's default is a rough metal, which an exporter that states nothing never means.
        if (const json pbr = material.value("pbrMetallicRoughness", json::object());
            !pbr.contains("metallicFactor") && !pbr.contains("roughnessFactor") &&
            !pbr.contains("metallicRoughnessTexture"))
            material["pbrMetallicRoughness"]["metallicFactor"] = 0.0;
        // A part has only one main set of texture coordinates. The last of these maps that is present decides
        // which.
        for (const char* map : {"/pbrMetallicRoughness/metallicRoughnessTexture", "/normalTexture",
                                "/emissiveTexture", "/pbrMetallicRoughness/baseColorTexture",
                                "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"}) {
            if (!material.contains(json::json_pointer(map)))
                continue;
            json& texture = material[json::json_pointer(map)];
            const json transform =
                texture.value("/extensions/KHR_texture_transform"_json_pointer, json::object());
            const auto offset = transform.value("offset", std::array<float, 2>{0, 0});
            const auto scale = transform.value("scale", std::array<float, 2>{1, 1});
            mesh_.uvTransforms[name] = Eigen::Translation2f(offset[0], offset[1]) *
                                       Eigen::Rotation2Df(-transform.value("rotation", 0.0F)) *
                                       Eigen::Scaling(scale[0], scale[1]);
            texture["texCoord"] = transform.value("texCoord", texture.value("texCoord", 0));
        }
    }

    void normalisePrimitive(json& primitive) {
        if (primitive.contains("/extensions/KHR_draco_mesh_compression"_json_pointer))
            return;
        std::vector<const json*> sets{&primitive.at("attributes")};
        if (primitive.contains("targets"))
            for (const json& target : primitive["targets"])
                sets.push_back(&target);
        for (const json* attributes : sets)
            for (const auto& [name, accessor] : attributes->items())
                if (!name.starts_with("JOINTS") && !name.starts_with('_'))
                    makeFloats(root_.at("accessors").at(accessor.get<size_t>()), name.starts_with("COLOR"));
    }

    /// Converts an integer accessor to floats, because Assimp would copy the integers' bits unconverted.
    void makeFloats(json& accessor, bool isColour) {
        enum ComponentType {
            Byte = 5120,
            UnsignedByte = 5121,
            Short = 5122,
            UnsignedShort = 5123,
            Float = 5126
        };
        const int type = accessor.at("componentType");
        if (type == Float || !accessor.contains("bufferView"))
            return;
        if (accessor.contains("sparse") || type > UnsignedShort)
            throw Failure(
                {}, "mesh-unreadable",
                "it has a vertex attribute of sparse or 32-bit whole numbers; export it with floats");
        if (type < Byte)
            throw Failure({}, "mesh-unreadable",
                          "an accessor has the unknown componentType " + std::to_string(type));
        const json view = root_.at("bufferViews").at(accessor["bufferView"].get<size_t>());
        const std::string_view data = bufferAt(view.at("buffer"));
        const size_t size = type < Short ? 1 : 2;
        const size_t components = componentsOf(accessor.at("type"));
        // Some exporters write a stride of 0 for values that are packed tightly.
        const size_t stride = std::max(view.value("byteStride", size_t{0}), size * components);
        if (const size_t count = accessor.at("count"); count > 1 && count - 1 > data.size() / stride)
            throw Failure({}, "mesh-unreadable", "an accessor reaches past the end of its buffer");
        const size_t start = view.value("byteOffset", size_t{0}) + accessor.value("byteOffset", size_t{0});
        const auto read = std::array{&componentAt<int8_t>, &componentAt<uint8_t>, &componentAt<int16_t>,
                                     &componentAt<uint16_t>}
                              .at(type - Byte);
        const bool normalised = accessor.value("normalized", isColour);
        const size_t first = floats_.size();
        for (size_t i = 0, count = accessor.at("count"); i < count * components; ++i)
            floats_.push_back(
                read(data, start + i / components * stride + i % components * size, normalised));
        accessor = {{"bufferView", root_["bufferViews"].size()},
                    {"componentType", Float},
                    {"count", accessor["count"]},
                    {"type", accessor["type"]}};
        root_["bufferViews"].push_back({{"buffer", root_["buffers"].size()},
                                        {"byteOffset", first * sizeof(float)},
                                        {"byteLength", (floats_.size() - first) * sizeof(float)}});
    }

    std::string_view bufferAt(size_t index) {
        const json& buffer = root_.at("buffers").at(index);
        if (!buffer.contains("uri"))
            return parts_.binary;
        const auto [entry, isNew] = buffers_.try_emplace(index);
        if (const auto& uri = buffer["uri"].get_ref<const std::string&>(); isNew)
            entry->second = uri.starts_with("data:")
                                ? fromBase64(std::string_view(uri).substr(uri.find(',') + 1))
                                : readFile(file_.parent_path() / percentDecoded(uri));
        return entry->second;
    }

    const fs::path& file_;
    std::string bytes_;
    GltfParts parts_;
    json root_;
    json nothing_ = json::array();
    std::map<size_t, std::string> buffers_;
    std::vector<float> floats_; ///< A new buffer, for the accessors that have been converted.
    NormalisedMesh mesh_;
};

} // namespace

NormalisedMesh normalisedGltf(const fs::path& file) try {
    return GltfNormaliser(file).run();
} catch (const json::exception& error) {
    const std::string_view cause = error.what();
    throw Failure({file.string()}, "mesh-unreadable",
                  "it is not valid glTF 2: " + std::string(cause.substr(cause.find("] ") + 2, 200)));
}

} // namespace rigsight
