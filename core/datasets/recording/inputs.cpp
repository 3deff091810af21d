#include "core/datasets/recording/inputs.h"

#include "core/base/files/digest.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/recording/plan.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"
#include "core/sensors/kinds.h"

namespace rigsight {
namespace {

std::vector<std::string> digestsOf(const std::vector<fs::path>& files) {
    std::vector<std::string> digests(files.size());
    parallelFor(files.size(), [&](size_t i) { digests[i] = Digest().addFile(files[i]).text(); });
    return digests;
}

std::vector<fs::path> assetFilesOf(const Document& document) {
    const World& world = document.world();
    std::set<fs::path> files;
    for (const Reference& reference : world.references)
        files.insert(reference.file);
    for (const Sensor& sensor : world.sensors)
        files.insert(libraryOfKind(sensor.kind));
    for (const Link& link : world.links)
        for (const Visual& visual :
             world.models[link.model].onStage ? std::span<const Visual>() : link.visuals)
            for (const std::string& texture : document.assets()->texturesOf(visual))
                files.insert(texture);
    std::set<fs::path> distinct;
    for (const fs::path& file : files)
        if (isFile(file) && document.sources().idOf(file) == noFile)
            distinct.insert(canonicalPath(file));
    return {distinct.begin(), distinct.end()};
}

} // namespace

Json inputsOf(const RecordingPlan& plan) {
    const Document& document = plan.document();
    const fs::path home =
        canonicalPath(isFolder(document.file()) ? document.file() / "model" : document.file()).parent_path();
    std::map<std::string, Json> inputs;
    const auto add = [&](const fs::path& file, const std::string& digest) -> Json& {
        const std::string name = canonicalPath(file).lexically_relative(home);
        return inputs[name] = {{"file", name}, {"sha256", digest}};
    };
    for (FileId id = 0; id < document.sources().size(); ++id)
        if (const SourceFile& source = document.sources().file(id); !source.text().empty())
            add(source.path(), Digest().add(encodeText(source.text(), source.encoding())).text());
    const std::vector<fs::path> assets = assetFilesOf(document);
    for (size_t i = 0; const std::string& digest : digestsOf(assets))
        add(assets[i++], digest);
    if (plan.randomiser()) {
        for (const auto& [key, photos] : plan.randomiser()->photoFiles()) {
            Digest all;
            for (const std::string& digest : digestsOf(photos))
                all.add(digest + "\n");
            add(plan.datasetConfig().folder(key), all.text())["photos"] = photos.size();
        }
    }
    Json list = Json::array();
    for (auto& entry : inputs)
        list.push_back(std::move(entry.second));
    return list;
}

std::string sceneDigestOf(const RecordingPlan& plan) {
    Digest digest;
    std::set<const void*> seen;
    for (const Instance& instance : plan.setup().scene->instances()) {
        const Material& material = instance.material;
        for (const Colour& colour :
             {material.diffuse, material.specular, material.emissive, material.ambient})
            digest.addValues(colour.data(), 3);
        digest.addValues(&material.opacity, 1);
        if (!instance.part || !seen.insert(instance.part.get()).second)
            continue;
        const TriangleMesh& mesh = instance.part->mesh;
        digest.addValues(mesh.positions.data(), mesh.positions.size())
            .addValues(mesh.uvs.data(), mesh.uvs.size())
            .addValues(mesh.triangles.data(), mesh.triangles.size())
            .addValues(mesh.colours.data(), mesh.colours.size());
    }
    return digest.text();
}

} // namespace rigsight
