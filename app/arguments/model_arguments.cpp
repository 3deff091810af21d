#include "app/arguments/model_arguments.h"

#include "core/api/api.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {

std::vector<Option> ModelArguments::around(std::vector<Option> own, bool fileRequired) {
    own.insert(own.begin(),
               {"FILE", "", &file_, "An SDF, URDF or xacro file, a model's folder, or a project file",
                fileRequired});
    own.push_back({"--path", "DIR", &paths_,
                   "A folder that holds models or packages, or NAME=DIR for the folder of one; repeatable"});
    own.push_back({"--arg", "NAME=VALUE", &arguments_,
                   "A xacro argument, or a value that a fragment or macro needs; repeatable"});
    own.push_back({"--macro", "NAME", &macro_, "The macro to call in a file that only defines some"});
    own.push_back(
        {"--world", "FILE|none", &world_, "What a standalone model stands in, instead of the bundled stage"});
    return own;
}

ReadOptions ModelArguments::readOptions() const {
    ReadOptions options{.macro = macro_};
    for (const std::string& path : paths_) {
        if (const size_t equals = path.find('=');
            equals != std::string::npos && !isFolder(path) && isFolder(path.substr(equals + 1)))
            options.folders[path.substr(0, equals)] = path.substr(equals + 1);
        else
            options.searchPaths.emplace_back(path);
    }
    for (const std::string& argument : arguments_) {
        auto [name, value] = splitAssignment(argument, "NAME=VALUE");
        if (name.ends_with(':')) // accepts xacro's own NAME:=VALUE
            name.pop_back();
        options.arguments[name] = std::move(value);
    }
    if (!world_.empty())
        options.surroundings =
            world_ == "none" ? ReadOptions::Surroundings::Nothing : ReadOptions::Surroundings::WorldFile;
    options.worldFile = world_;
    return options;
}

Document ModelArguments::openText() const {
    return openModel(file_, readOptions(), Loading::TextOnly);
}

Document ModelArguments::openToRender() const {
    return openModel(file_, readOptions(), Loading::ToRender);
}

std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view form) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0)
        throw UsageError{fmt::format("{} is not of the form {}", inQuotes(text), form)};
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Diagnostic withFlags(Diagnostic problem) {
    if (problem.message.find(" (--") != std::string::npos) // it already has its hint
        return problem;
    if (problem.code == "value-undefined")
        problem.message += " (--arg NAME=VALUE)";
    else if (problem.code == "server-unconfirmed")
        problem.message += " (--server URL allows it)";
    else if (problem.message.find("name one to call") != std::string::npos)
        problem.message += " (--macro NAME, with --arg for its parameters)";
    else if (problem.message.ends_with("give it a world first"))
        problem.message += " (rigsight new --empty world --target T, then --world world.sdf)";
    else if (problem.message.ends_with("until it is fetched"))
        problem.message += " (rigsight fetch FILE)";
    else if (problem.message.ends_with("can be resumed") ||
             problem.message.ends_with("recording that it holds"))
        problem.message += " (record --resume)";
    return problem;
}

Option targetOption(std::string& name) {
    return {"--target", "T", &name, "By default guessed from the file. One of", false, targetNames()};
}

const Target& targetOf(const std::string& name, const Document& document) {
    return *findTarget(name.empty() ? document.world().target : name);
}

ExitStatus report(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems)
        fmt::print(stderr, "{}\n", withFlags(problem).text());
    return problems.hasErrors() ? BadInput : Done;
}

} // namespace rigsight
