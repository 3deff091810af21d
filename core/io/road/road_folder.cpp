#include "core/io/road/road_folder.h"

#include "core/base/files/file_streams.h"
#include "core/base/files/folders.h"
#include "core/base/threads/parallel.h"
#include "core/io/road/road_json.h"
#include "core/io/road/road_world.h"
#include "core/render/assets/vector_rasteriser.h"
#include "core/roads/road.h"

namespace rigsight {
namespace {

bool isWholePng(const fs::path& file) {
    constexpr uint64_t lastChunk = 8;
    if (!isFile(file))
        return false;
    const FileReader reader(file);
    return reader.size() > lastChunk && reader.read(reader.size() - lastChunk, lastChunk).starts_with("IEND");
}

/// Whether the file is named like a generated texture: a prefix such as `tile-` or `sign-stop-`, then a hash.
bool isGeneratedTexture(const fs::path& file) {
    const std::string stem = file.stem();
    const size_t digits = stem.size() - 1 - stem.find_last_not_of("0123456789abcdef");
    return file.extension() == ".png" &&
           ((stem.starts_with("tile-") && digits == 24) || (stem.starts_with("sign-") && digits == 8));
}

} // namespace

RoadFolder writeRoadFolder(const Road& road, const Target& target, const fs::path& folder) {
    if (const fs::path world = folder / "world.sdf";
        isFile(world) && readFile(world).find(roadWorldMark) == std::string::npos)
        throw Failure(
            {world.string()}, "file-exists",
            "this world was not made from a road file, and would be written over; choose another folder");
    if (const fs::path truth = folder / "groundtruth.json";
        isFile(truth) && !isFile(folder / "world.sdf") &&
        readFile(truth).find("\"sections\"") == std::string::npos)
        throw Failure(
            {truth.string()}, "file-exists",
            "this file was not made from a road file, and would be written over; choose another folder");
    createFolder(folder / "textures");
    RoadFolder result;
    std::vector<std::string> due;
    for (const auto& [path, vectorImage] : road.images) {
        const bool kept = isWholePng(folder / path);
        (kept ? result.kept : result.painted) += vectorImage.ground ? 1 : 0;
        if (!kept)
            due.push_back(path);
    }
    parallelFor(due.size(), [&](size_t i) { writeFile(folder / due[i], pngOf(road.images.at(due[i]))); });
    std::vector<FileContent> files = roadWorldFiles(road, target);
    files.push_back({"groundtruth.json", textOf(groundTruthOf(road)) + "\n"});
    for (const auto& [path, bytes] : files)
        if (!isFile(folder / path) || readFile(folder / path) != bytes)
            writeFile(folder / path, bytes);
    for (const fs::path& file : entriesOf(folder / "textures"))
        if (std::error_code ignored;
            isGeneratedTexture(file) && !road.images.contains("textures/" + file.filename().string()))
            result.removed += fs::remove(file, ignored) ? 1 : 0;
    return result;
}

} // namespace rigsight
