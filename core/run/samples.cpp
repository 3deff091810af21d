#include "core/run/samples.h"

#include "core/base/installation.h"
#include "core/document/document.h"
#include "core/render/assets.h"
#include "core/run/frame.h"
#include "core/run/overview.h"
#include "core/run/preview.h"

namespace rigsight {

std::vector<Sample> bundledSamples() {
    return {{"Rover", "Colour, depth, thermal and label cameras, in SDF", sampleRover()},
            {"Inspection arm", "Joints, an RGB-D camera, a lidar and an IMU, in xacro",
             bundledModels() / "arm/arm.urdf.xacro"},
            {"Rubble search", "A drone circles warm people and decoys",
             bundledModels() / "rubble/search.rigsight.yaml"},
            {"Workshop parts", "A randomised dataset, ready to record",
             bundledModels() / "parts/parts.rigsight.yaml"},
            {"Chess", "Two cameras triangulate six markers", bundledModels() / "chess/world.sdf"},
            {"Markers", "A cube and a pawn, each found by its marker", bundledModels() / "markers/world.sdf"},
            {"Road circuit", "A model car labels a lap of every kind of section",
             bundledModels() / "roads/lap.rigsight.yaml"},
            {"Harbour", "An underwater vehicle with eight devices, as a UWSim scene",
             bundledModels() / "underwater/harbour.xml"}};
}

std::shared_ptr<const Image<Rgb8>> thumbnailOf(const fs::path& file, int width, int height) {
    const Document document(file, {}, std::make_shared<Assets>());
    std::shared_ptr<const World> world = document.snapshot().world;
    const bool ownCamera = world->declared && std::ranges::any_of(world->sensors, isCamera);
    if (!ownCamera)
        world = std::make_shared<const World>(withOverviewCamera(world, *document.assets(), file));
    const Sensor& camera =
        ownCamera ? *std::ranges::find_if(world->sensors, isCamera) : world->sensors.back();
    const Settings size{{"camera/image/width", static_cast<double>(width)},
                        {"camera/image/height", static_cast<double>(height)}};
    Frame frame(world, *document.assets(), {.sensorSettings = {{camera.id, size}}},
                {.measure = {.noise = false, .clouds = false}});
    return previewOf(frame, camera, "").panes.at(0).picture.image;
}

} // namespace rigsight
