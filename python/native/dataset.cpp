// Binds the dataset whose frames are made on demand.

#include "core/api/on_demand_dataset.h"
#include "python/native/bindings.h"
#include "python/native/frames.h"

namespace rigsight {
namespace {

/// Runs `work` without the GIL, and then warns of the problems that it found.
template <typename Work>
auto withWarnings(const Work& work) {
    Diagnostics problems;
    auto result = withoutGil([&] { return work(problems); });
    warnOf(problems);
    return result;
}

std::unique_ptr<OnDemandDataset> newDataset(const OpenModel& model, const Changes& changes,
                                            const std::string& sensor, const std::string& split) {
    const std::shared_ptr<const Document> document = model.document;
    return withWarnings([&](Diagnostics& problems) {
        return std::make_unique<OnDemandDataset>(*document, changes, sensor, split, problems);
    });
}

py::list measureItem(const OnDemandDataset& dataset, size_t index, const ScriptedScene& shared,
                     bool allSensors) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): another thread may change it
    const ScriptedScene scene = shared;
    py::list frames;
    for (const SensorOutput& output : withoutGil([&] { return dataset.measure(index, scene, allSensors); }))
        frames.append(fieldsOf(output));
    return frames;
}

} // namespace

void bindDataset(py::module_& module) {
    using py::arg;
    py::class_<OnDemandDataset>(module, "Dataset")
        .def(py::init(&newDataset), arg("model"), arg("changes"), arg("sensor"), arg("split"))
        .def("size", &OnDemandDataset::size)
        .def("classes", &OnDemandDataset::classes)
        .def(
            "scene_of",
            [](const OnDemandDataset& dataset, size_t index) {
                return withWarnings([&](Diagnostics& problems) { return dataset.sceneOf(index, problems); });
            },
            arg("index"))
        .def("measure", measureItem, arg("index"), arg("scene"), arg("all_sensors"));
}

} // namespace rigsight
