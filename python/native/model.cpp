// Binds opening, listing and checking a model.

#include "core/api/summaries.h"
#include "core/base/text.h"
#include "core/document/journal.h"
#include "core/io/stated_topics.h"
#include "core/render/assets/assets.h"
#include "core/sensors/kinds.h"
#include "python/native/bindings.h"

namespace rigsight {
namespace {

OpenModel openFile(const std::string& file, const std::vector<std::string>& paths,
                   const std::map<std::string, std::string>& folders,
                   const std::map<std::string, std::string>& arguments, const std::string& macro,
                   const std::string& world) {
    ReadOptions options{.searchPaths = {paths.begin(), paths.end()},
                        .arguments = arguments,
                        .macro = macro,
                        .folders = {folders.begin(), folders.end()},
                        .worldFile = world};
    if (!world.empty())
        options.surroundings =
            world == "none" ? ReadOptions::Surroundings::Nothing : ReadOptions::Surroundings::WorldFile;
    warnOf(undoInterruptedSaves());
    return OpenModel(withoutGil([&] { return openModel(file, options, Loading::ToRender); }));
}

OpenModel restore(const std::string& journal) {
    return OpenModel(
        withoutGil([&] { return documentOf(parseJournal(journal, {}), std::make_shared<Assets>()); }));
}

py::object summaryOf(const OpenModel& model) {
    const World& world = model.document->world();
    Json links = Json::array();
    for (const Link& link : world.links)
        if (!world.models[link.model].onStage)
            links.push_back(link.id);
    return pythonOf({{"sensors", sensorsJsonOf(world)},
                     {"devices", devicesJsonOf(world)},
                     {"links", links},
                     {"problems", jsonOf(model.document->snapshot().problems)}});
}

py::object settingsOf(const OpenModel& model, const std::string& name) {
    const Sensor& sensor = model.document->world().sensorNamed(name, model.document->file());
    const Config config(kindOf(sensor), sensor.settings);
    Json values = Json::object();
    for (const Param& param : kindOf(sensor).params) {
        if (param.appliesWhen && !param.appliesWhen(config))
            continue;
        if (param.type == ParamType::Integer)
            values[param.key] = std::llround(config.number(param.key));
        else
            std::visit([&](const auto& value) { values[param.key] = value; }, config.value(param.key));
    }
    return pythonOf(values);
}

py::object check(const OpenModel& model, const std::string& targetName) {
    const std::shared_ptr<const Document> document = model.document;
    const Target* target = targetNamed(targetName);
    Json list = Json::array();
    for (const Problem& problem :
         withoutGil([&] { return checkModel(*document, target ? *target : targetOf(document->world())); }))
        list.push_back(jsonOf(problem));
    return pythonOf(list);
}

} // namespace

const Target* targetNamed(const std::string& name) {
    const Target* target = findTarget(name);
    if (!target && !name.empty())
        throw Failure({}, "value-invalid",
                      inQuotes(name) + " is not a target; there are " + listed(targetNames()));
    return target;
}

OpenModel::OpenModel(Document opened)
    : document(std::make_shared<const Document>(std::move(opened))),
      scene({document->snapshot().world, document->assets()}, document->file()) {}

py::class_<OpenModel> bindModel(py::module_& module) {
    using py::arg;
    return py::class_<OpenModel>(module, "Model")
        .def(py::init(&openFile), arg("file"), arg("paths"), arg("folders"), arg("arguments"), arg("macro"),
             arg("world"))
        .def_static("restore", restore, arg("journal"))
        .def("journal",
             [](const OpenModel& model) { return journalOf(*model.document, model.document->sources()); })
        .def("file", [](const OpenModel& model) { return pythonText(model.document->file().native()); })
        .def(
            "scene", [](OpenModel& model) { return &model.scene; },
            py::return_value_policy::reference_internal)
        .def("summary", summaryOf)
        .def("settings", settingsOf, arg("sensor"))
        .def("check", check, arg("target"));
}

} // namespace rigsight
