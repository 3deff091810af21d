#include "core/render/assets.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

std::shared_ptr<const Texture> loadTexture(const std::string& file) {
    return std::make_shared<const Texture>(Texture::decode(readFile(file), file));
}

fs::file_time_type modifiedTime(const std::string& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

std::string meshFileOf(const Visual& visual) {
    const auto* mesh = std::get_if<MeshShape>(&visual.shape);
    return mesh ? mesh->file : "";
}

} // namespace

template <typename Asset>
void Assets::Shelf<Asset>::stock(std::vector<std::string> files, Loader loader) {
    std::ranges::sort(files);
    files.erase(std::ranges::unique(files).begin(), files.end());
    std::erase_if(files, [&](const std::string& file) {
        const Slot slot = find(file);
        return file.empty() || ((slot.asset || slot.failure) && slot.modified == modifiedTime(file));
    });
    parallelFor(files.size(), [&](size_t i) {
        Slot slot{.modified = modifiedTime(files[i])};
        try {
            slot.asset = loader(files[i]);
        } catch (const std::exception& error) {
            slot.failure = diagnosticOf(error);
        }
        const std::scoped_lock lock(mutex_);
        slots_[files[i]] = std::move(slot);
    });
}

template <typename Asset>
auto Assets::Shelf<Asset>::find(const std::string& file) const -> Slot {
    const std::scoped_lock lock(mutex_);
    const auto found = slots_.find(file);
    return found == slots_.end() ? Slot{} : found->second;
}

std::vector<std::string> Assets::texturesOf(const Visual& visual) const {
    std::vector<std::string> files;
    if (visual.heat)
        files.push_back(visual.heat->signature);
    if (visual.material)
        files.push_back(visual.material->albedoMap);
    else if (const auto asset = mesh(meshFileOf(visual)))
        for (const MeshPart& part : asset->parts)
            files.push_back(part.material.albedoMap);
    return files;
}

void Assets::load(const World& world, Diagnostics& problems) {
    std::vector<const Visual*> visuals;
    std::vector<std::string> meshFiles;
    for (const Link& link : world.links) {
        for (const Visual& visual : link.visuals) {
            visuals.push_back(&visual);
            meshFiles.push_back(meshFileOf(visual));
        }
    }
    meshes_.stock(meshFiles, loadMesh);

    std::vector<std::pair<std::string, const SourceLocation*>> textureUses;
    for (const Visual* visual : visuals)
        for (std::string& file : texturesOf(*visual))
            textureUses.emplace_back(std::move(file), &visual->where);
    for (const Model& model : world.models)
        if (model.heat)
            textureUses.emplace_back(model.heat->signature, &model.where);
    std::vector<std::string> textureFiles(textureUses.size());
    std::ranges::transform(textureUses, textureFiles.begin(), [](const auto& use) { return use.first; });
    textures_.stock(std::move(textureFiles), loadTexture);

    const auto report = [&](const std::optional<Diagnostic>& failure, std::string_view what,
                            const std::string& file, const SourceLocation& where) {
        if (failure)
            problems.warning(
                where, failure->code,
                fmt::format("the {} {} is left out: {}", what, inQuotes(file), failure->message));
    };
    for (size_t i = 0; i < visuals.size(); ++i) {
        const auto slot = meshes_.find(meshFiles[i]);
        report(slot.failure, "mesh", meshFiles[i], visuals[i]->where);
        if (const auto* shape = std::get_if<MeshShape>(&visuals[i]->shape);
            slot.asset && slot.asset->partsNamed(shape->submesh).empty())
            problems.warning(visuals[i]->where, "resource-not-found",
                             fmt::format("the mesh {} has no submesh named {}", inQuotes(shape->uri),
                                         inQuotes(shape->submesh)));
    }
    for (const auto& [file, where] : textureUses)
        report(textures_.find(file).failure, "texture", file, *where);
}

std::shared_ptr<const MeshAsset> Assets::mesh(const std::string& file) const {
    return meshes_.find(file).asset;
}

std::shared_ptr<const Texture> Assets::texture(const std::string& file) const {
    return textures_.find(file).asset;
}

} // namespace rigsight
