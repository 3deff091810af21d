#include "core/api/api.h"

#include "core/api/overview.h"
#include "core/api/sensor_files.h"
#include "core/base/files/folders.h"
#include "core/datasets/readers/playback.h"
#include "core/document/branches.h"
#include "core/edits/migration/fixes.h"
#include "core/render/assets/assets.h"

namespace rigsight {

Document openModel(const fs::path& file, ReadOptions options, Loading loading) {
    if (looksLikeDataset(file) &&
        (isFile(file) ? !isImageFile(file)
                      : isFile(file / "manifest.json") || isFile(file / "metadata.yaml")))
        throw Failure({file.string()}, "format-unknown",
                      "this is a recording, and not a model; 'rigsight play' and 'rigsight detect' read it");
    return {file, std::move(options), loading == Loading::ToRender ? std::make_shared<Assets>() : nullptr};
}

std::vector<Problem> checkModel(const Document& document, const Target& target) {
    std::vector<Problem> problems = problemsOf(document, target);
    for (const HiddenSensors& hidden : hiddenSensorsOf(document))
        problems.push_back({{Severity::Note, "sensors-hidden", {document.file().string()}, hidden.text()}});
    return problems;
}

std::vector<fs::path> renderModel(const Document& document, const RenderRequest& request,
                                  Diagnostics& notes) {
    std::shared_ptr<const World> world = document.snapshot().world;
    std::vector<std::string> names = request.sensors;
    if (request.overview) {
        world = std::make_shared<const World>(withOverviewCamera(world, *document.assets(), document.file()));
        names.push_back(world->sensors.back().id);
    }
    const std::vector<const Sensor*> sensors = chooseSensors(*world, names, document.file());
    const bool merges = !request.mergeFrame.empty();
    Frame frame(world, *document.assets(), {.time = request.time},
                {.seed = request.seed,
                 .measure = {.noise = request.noise,
                             .rectified = true,
                             .amodal = true,
                             .inspected = merges,
                             .as = request.imitated}});
    if (!merges)
        return writeSensorReadings(frame, sensors, request.folder, request.cloudFormat, notes);
    const fs::path file = request.folder / (request.cloudFormat == CloudFormat::Ply ? "merged_points.ply"
                                                                                    : "merged_points.pcd");
    writeMergedCloud(frame, sensors, request.mergeFrame, request.voxel, file);
    return {file};
}

} // namespace rigsight
