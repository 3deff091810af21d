#include "app/model_arguments.h"

#include "core/base/text.h"
#include "core/render/assets.h"

#include <fmt/core.h>

namespace rigsight {

std::vector<Option> ModelArguments::around(std::vector<Option> own, bool fileRequired) {
    own.insert(own.begin(),
               {"FILE", "", &file_, "An SDF, URDF or xacro file, or a model's folder", fileRequired});
    own.push_back({"--path", "DIR", &paths_, "A folder that holds models or packages; repeatable"});
    own.push_back({"--arg", "NAME=VALUE", &arguments_, "A xacro argument; repeatable"});
    own.push_back(
        {"--world", "FILE|none", &world_, "What a lone model stands in, instead of the bundled stage"});
    return own;
}

ReadOptions ModelArguments::readOptions() const {
    ReadOptions options{.searchPaths = {paths_.begin(), paths_.end()}};
    for (const std::string& argument : arguments_) {
        auto [name, value] = splitAssignment(argument, "NAME=VALUE");
        if (name.ends_with(':')) // as xacro's own command line has it
            name.pop_back();
        options.arguments[name] = std::move(value);
    }
    if (!world_.empty())
        options.surroundings =
            world_ == "none" ? ReadOptions::Surroundings::Nothing : ReadOptions::Surroundings::WorldFile;
    options.worldFile = world_;
    return options;
}

Document ModelArguments::openToRender() const {
    return {file_, readOptions(), std::make_shared<Assets>()};
}

std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view form) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0)
        throw UsageError{fmt::format("{} is not of the form {}", inQuotes(text), form)};
    return {text.substr(0, equals), text.substr(equals + 1)};
}

ExitStatus report(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems)
        fmt::print(stderr, "{}\n", problem.text());
    return problems.hasErrors() ? BadInput : Done;
}

} // namespace rigsight
