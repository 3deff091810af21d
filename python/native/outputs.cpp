// Binds what a model gives: renderings, recordings, exports and results.

#include "core/api/requirement_results.h"
#include "core/api/summaries.h"
#include "core/base/files/new_files.h"
#include "core/edits/project/requirement_edits.h"
#include "core/sensors/photo_settings.h"
#include "python/native/bindings.h"

namespace rigsight {
namespace {

std::shared_ptr<Rendering> startRendering(OpenModel& model, double time, uint64_t seed, bool noise,
                                          const std::string& imitated, const Changes& changes) {
    if (const std::shared_ptr<Rendering> previous = model.latest.lock())
        previous->releaseBuffers();
    ScriptedScene scene = model.scene;
    scene.setTime(time);
    Diagnostics notes;
    FrameOptions options{.seed = seed,
                         .measure = {.noise = noise,
                                     .as = targetNamed(imitated),
                                     .photo = photoOptionsOf(*scene.scene().world, changes, notes)}};
    warnOf(notes);
    auto rendering = std::make_shared<Rendering>(std::move(scene), std::move(options));
    model.latest = rendering;
    return rendering;
}

/// Ctrl-C, or an exception from `progress`, stops after the current frame, which leaves a dataset that can be
/// resumed.
uint64_t recordInto(const OpenModel& model, const std::string& folder, const Changes& changes,
                    const std::vector<std::string>& sensors, bool resume, const py::object& progress) {
    const std::shared_ptr<const Document> document = model.document;
    Diagnostics notes;
    const PreparedRecording recording =
        withoutGil([&] { return prepareRecording(*document, {{folder, resume}, changes, sensors}, notes); });
    warnOf(notes);
    std::exception_ptr raised;
    const PythonJob job;
    const auto goesOn = [&](const RecordingState& state) {
        const py::gil_scoped_acquire acquired;
        try {
            if (!raised && PyErr_CheckSignals() != 0)
                throw py::error_already_set();
            if (!raised && !progress.is_none() && !state.assembling)
                progress(state.done, state.total);
        } catch (const py::error_already_set&) {
            raised = std::current_exception();
        }
        return !raised && !job.cancelled;
    };
    Diagnostics problems;
    const RecordingState state = [&] {
        const py::gil_scoped_release released;
        return recordModel(recording, goesOn, problems);
    }();
    if (raised)
        std::rethrow_exception(raised);
    warnOf(problems);
    return state.done;
}

py::object exportInto(const OpenModel& model, const std::string& target, const std::string& format,
                      bool whole, const std::vector<std::string>& sensors, const std::string& folder,
                      bool overwrite) {
    const Document document = model.document->textOnly();
    const Export result =
        withoutGil([&] { return exportModel(document, {targetNamed(target), format, whole, sensors}); });
    warnOf(result.notes);
    for (const FileContent& file : result.files)
        if (!folder.empty() && document.sources().idOf(folder / file.path) != noFile)
            throw Failure({(folder / file.path).string()}, "output-is-input",
                          "this is one of the model's own files; nothing was written");
    if (!folder.empty())
        writeNewFiles(result.files, folder, overwrite);
    return pythonText(result.text);
}

/// With no `stated` requirement, checks the project's.
py::object coverageOf(const OpenModel& model, const std::map<std::string, std::string>& stated,
                      const std::vector<std::string>& sensors) {
    const std::shared_ptr<const Document> opened = model.document;
    const Overrides overrides = model.scene.scene().overrides;
    return pythonOf(withoutGil([&] {
        const Document document = stated.empty() ? withProjectsRequirements(*opened) : *opened;
        Json list = Json::array();
        for (const CoverageResult& result :
             coverageResultsOf(document,
                               stated.empty() ? requirementsOf(document.world())
                                              : std::vector{statedRequirement(stated, document)},
                               sensors, overrides))
            list.push_back(jsonOf(result));
        return list;
    }));
}

} // namespace

void bindOutputs(py::class_<OpenModel>& model) {
    using py::arg;
    model
        .def("start_rendering", startRendering, arg("time"), arg("seed"), arg("noise"), arg("imitated"),
             arg("changes"))
        .def("record", recordInto, arg("folder"), arg("changes"), arg("sensors"), arg("resume"),
             arg("progress"))
        .def("export", exportInto, arg("target"), arg("format"), arg("whole"), arg("sensors"), arg("folder"),
             arg("overwrite"))
        .def("coverage", coverageOf, arg("stated"), arg("sensors"));
}

} // namespace rigsight
