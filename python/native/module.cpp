// The entry point of the module `rigsight._native.core`.

#include "core/api/samples.h"
#include "core/base/frame_buffers.h"
#include "core/base/installation.h"
#include "core/sensors/presets/presets.h"
#include "python/native/bindings.h"
#include "python/native/frames.h"

namespace rigsight {
namespace {

void bindAll(py::module_& module) {
    setUpCalls(module);
    bindFrames(module);
    bindPreviews(module);
    bindScene(module);
    py::class_<OpenModel> model = bindModel(module);
    bindEdits(model);
    bindOutputs(model);
    bindDataset(module);
    module.attr("version") = programVersion();
    module.def("copy_samples", [](const std::string& folder) { copySamples(folder); }, py::arg("folder"));
    module.def("presets", [] {
        Diagnostics problems;
        const py::dict titles;
        for (const Preset& preset : allPresets(problems))
            titles[pythonText(preset.name)] = pythonText(preset.title);
        warnOf(problems);
        return titles;
    });
}

} // namespace
} // namespace rigsight

PYBIND11_MODULE(core, module) { // NOLINT: the macro is pybind11's
    rigsight::keepFrameBuffers();
    rigsight::bindAll(module);
}
